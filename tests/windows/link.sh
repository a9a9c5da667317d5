#!/bin/sh
# Stands in for Microsoft's linker: LLD, with MinGW's start-up code and import libraries in place of
# the Windows SDK's. make/windows.mk sets WINDOWS_ROOT, and makes the libraries in it.
set -eu

mingw() { x86_64-w64-mingw32-gcc -print-file-name="$1"; }

[ "$1" != -flavor ] || shift 2
case " $* " in
    *" /DLL "*) start="$(mingw dllcrt2.o) /entry:DllMainCRTStartup" ;;
    *) start=$(mingw crt2.o) ;;
esac

# Microsoft's runtime defines the last two names, but nothing here reads what they point to.
# shellcheck disable=SC2086
exec "$WINDOWS_ROOT"/rust/lib/rustlib/*-linux-gnu/bin/rust-lld -flavor link "$@" \
    -lldmingw /nodefaultlib "/libpath:$WINDOWS_ROOT/lib" vcruntime.lib $start \
    mingw32.lib mingwex.lib msvcrt.lib kernel32.lib "$(mingw libgcc.a)" \
    /alternatename:__chkstk=___chkstk_ms /alternatename:__image_base__=__ImageBase \
    /alternatename:_fltused=__ImageBase '/alternatename:??_7type_info@@6B@=__ImageBase'
