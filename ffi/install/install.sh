#!/bin/sh
# Installs the libraries in the directory $1, with the headers and the files for pkg-config and
# CMake. `make install` runs it from the root, with PREFIX, LIBDIR and DESTDIR in the environment.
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
    system_libs='-liconv'
else
    link=libstalemaze.so soname=libstalemaze.so.$abi shared=libstalemaze.so.$version
    system_libs='-lpthread -lm -ldl'
fi

lib=${DESTDIR:-}$libdir
include=${DESTDIR:-}$prefix/include
install -d "$include" "$lib/pkgconfig" "$lib/cmake/stalemaze"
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

pkg_config() {
    put "pkgconfig/$1.pc" <<END
prefix=$(printf '%s\n' "$prefix" | sed 's/[ #]/\\&/g')
libdir=$(printf '%s\n' "$libdir" | sed 's/[ #]/\\&/g')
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

# CMake finds the headers from the libraries if it can, so that the whole prefix may be moved.
case $libdir in
    "$prefix"/*) root="\${_stalemaze_lib}/$(printf '%s\n' "${libdir#"$prefix"/}" | sed 's|[^/][^/]*|..|g')" ;;
    *) root=$prefix ;;
esac
for name in stalemaze-config stalemaze-config-version; do
    sed -e "s|@VERSION@|$version|" -e "s|@SHARED@|$shared|" -e "s|@SONAME@|$soname|" \
        -e "s|@SYSTEM_LIBS@|$(echo "$system_libs" | tr ' ' ';')|" \
        -e "s/@PREFIX@/$(printf '%s\n' "$root" | sed 's|[&/\]|\\&|g')/" \
        "ffi/install/$name.cmake.in" | put "cmake/stalemaze/$name.cmake"
done
echo "Installed stalemaze $version in ${DESTDIR:-}$prefix"
