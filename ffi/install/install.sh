#!/bin/sh
# Installs the libraries and the program in the directory $1, with the headers, the licences and the
# files for pkg-config and CMake. `make install` runs it from the root, with PREFIX, LIBDIR and
# DESTDIR in the environment. cargo-c would write no CMake package, nor hide Rust's own symbols.
set -eu

absolute() {
    case $1 in
        /*) printf '%s\n' "$1" ;;
        \~ | \~/*) printf '%s\n' "$HOME${1#\~}" ;;
        *) printf '%s\n' "$PWD/$1" ;;
    esac
}

built=$1
prefix=$(absolute "${PREFIX:-/usr/local}")
libdir=$(absolute "${LIBDIR:-$prefix/lib}")
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
abi=$(sed -n 's/^const ABI_VERSION: u32 = \(.*\);/\1/p' ffi/build.rs)

if [ "$(uname)" = Darwin ]; then
    link=libstalemaze.dylib soname=libstalemaze.$abi.dylib shared=libstalemaze.$version.dylib
    load_name=@rpath/$soname system_libs='-liconv'
else
    link=libstalemaze.so soname=libstalemaze.so.$abi shared=libstalemaze.so.$version
    load_name=$soname system_libs='-lpthread -lm -ldl'
fi

lib=${DESTDIR:-}$libdir
include=${DESTDIR:-}$prefix/include
bin=${DESTDIR:-}$prefix/bin
licences=${DESTDIR:-}$prefix/share/doc/stalemaze
install -d "$include" "$bin" "$licences" "$lib/pkgconfig" "$lib/cmake/stalemaze"
install -m 755 "$built/stalemaze-ugi" "$bin"
install -m 644 LICENSE-APACHE LICENSE-MIT THIRD-PARTY-NOTICES "$licences"
install -m 644 include/stalemaze.h include/stalemaze.hpp "$include"
install -m 644 "$built/libstalemaze.a" "$lib"
install -m 755 "$built/$link" "$lib/$shared"
ln -sf "$shared" "$lib/$soname"
ln -sf "$soname" "$lib/$link"

# Copies the standard input to a file below the library directory.
put() {
    cat >"$lib/$1"
    chmod 644 "$lib/$1"
}

escaped() {
    printf '%s\n' "$1" | sed 's/[ #]/\\&/g'
}

# Both packages find the prefix from their own place if they can, so that it may be moved. Under
# /usr it stays spelled out, since pkg-config must know the system's folders to leave them out.
pc_prefix=$(escaped "$prefix") pc_libdir=$(escaped "$libdir") root=$prefix
case $libdir in
    "$prefix"/*)
        up=$(printf '%s\n' "${libdir#"$prefix"/}" | sed 's|[^/][^/]*|..|g')
        root="\${_stalemaze_lib}/$up"
        [ "$prefix" = /usr ] || pc_prefix="\${pcfiledir}/../$up"
        pc_libdir="\${prefix}/$(escaped "${libdir#"$prefix"/}")"
        ;;
esac

pkg_config() {
    put "pkgconfig/$1.pc" <<END
prefix=$pc_prefix
libdir=$pc_libdir
includedir=\${prefix}/include

Name: $1
Description: An engine for Karl Scherer's board games Trails and Cardmaze
Version: $version
Cflags: -I\${includedir}
Libs: $2
Libs.private: $system_libs
END
}

pkg_config stalemaze '-L${libdir} -lstalemaze'
pkg_config stalemaze-static "\${libdir}/libstalemaze.a $system_libs"

for name in stalemaze-config stalemaze-config-version; do
    sed -e "s|@VERSION@|$version|" -e "s|@SHARED@|$shared|" -e "s|@SONAME@|$load_name|" \
        -e "s|@SYSTEM_LIBS@|$(echo "$system_libs" | tr ' ' ';')|" \
        -e "s/@PREFIX@/$(printf '%s\n' "$root" | sed 's|[&/\]|\\&|g')/" \
        "ffi/install/$name.cmake.in" | put "cmake/stalemaze/$name.cmake"
done
echo "Installed stalemaze $version in ${DESTDIR:-}$prefix"
