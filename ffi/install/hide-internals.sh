#!/bin/sh
# Turns Rust's static library $1 into $2, in which only the smz_ symbols are global. It can then
# be linked beside another Rust library. This needs GNU binutils; without them $1 is copied.
set -eu

if ! ld --version 2>/dev/null | grep -q '^GNU ld' || ! command -v objcopy >/dev/null; then
    exec cp "$1" "$2"
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
roots=$(sed -n 's/^[a-z].*[ *]\(smz_[a-z_]*\)(.*/-u \1/p' include/stalemaze.h)
# shellcheck disable=SC2086
ld --relocatable --gc-sections --force-group-allocation $roots "$1" -o "$work/stalemaze.o"
# The embedded bitcode goes first: an older LLVM plug-in of nm or ar would abort on it.
objcopy --strip-debug --remove-section .llvmbc --remove-section .llvmcmd "$work/stalemaze.o"
# ld keeps the imports of the code that it dropped, and makes the weak ones among them strong.
nm --undefined-only "$work/stalemaze.o" | awk '{ print $2 }' >"$work/imports"
objcopy --strip-unneeded-symbols "$work/imports" --wildcard --keep-global-symbol 'smz_*' \
    "$work/stalemaze.o"
ar rcs "$work/libstalemaze.a" "$work/stalemaze.o"
mv "$work/libstalemaze.a" "$2"
