# `make test-windows` builds for x86_64-pc-windows-msvc on Linux, and runs the tests under Wine.
# It needs micromamba, and Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32.

.PHONY: test-windows test-windows-rust test-windows-c

WINDOWS_RUST := 1.95
WINDOWS_TARGET := x86_64-pc-windows-msvc
WINDOWS_ROOT := $(abspath target/windows)
WINDOWS_OUTPUT := $(WINDOWS_ROOT)/$(WINDOWS_TARGET)/debug
MINGW := x86_64-w64-mingw32

# What a program links beside the static library. docs/limits.md lists them too.
WINDOWS_LIBS := kernel32.lib ntdll.lib userenv.lib ws2_32.lib dbghelp.lib

WINDOWS_ENV := WINDOWS_ROOT=$(WINDOWS_ROOT) RUSTC=$(WINDOWS_ROOT)/rust/bin/rustc \
	CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUNNER=wine \
	CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_LINKER=$(abspath tests/windows/link.sh) \
	WINEPREFIX=$(WINDOWS_ROOT)/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= \
	WINEPATH='$(WINDOWS_ROOT)/lib;$(WINDOWS_OUTPUT)'
WINDOWS_CARGO := $(WINDOWS_ENV) $(WINDOWS_ROOT)/rust/bin/cargo
WINDOWS_FLAGS := --target $(WINDOWS_TARGET) --target-dir $(WINDOWS_ROOT)
WINDOWS_TOOLS := $(WINDOWS_ROOT)/rust/bin/rustc $(WINDOWS_ROOT)/lib/vcruntime.lib

test-windows: test-windows-rust test-windows-c

test-windows-rust: $(WINDOWS_TOOLS)
	$(WINDOWS_CARGO) test $(WINDOWS_FLAGS) --no-fail-fast --test rust

# The example program, with the static library and then with the DLL.
test-windows-c: $(WINDOWS_TOOLS)
	$(WINDOWS_CARGO) build $(WINDOWS_FLAGS) -p stalemaze-ffi --features c
	$(MINGW)-gcc -std=c99 -Wall -Werror -Iinclude -c examples/c/play.c -o $(WINDOWS_OUTPUT)/play.o
	set -e; cd $(WINDOWS_OUTPUT); export $(WINDOWS_ENV); \
	for libraries in "stalemaze.lib $(WINDOWS_LIBS)" stalemaze.dll.lib; do \
		$(abspath tests/windows/link.sh) play.o $$libraries /out:play.exe; \
		wine play.exe >play.smz; \
		test "$$(grep -c '^\[Result "[^*]' play.smz)" = 2; \
		echo "played both games with $$libraries"; \
	done

$(WINDOWS_ROOT)/rust/bin/rustc:
	micromamba create --yes --quiet --prefix $(WINDOWS_ROOT)/rust --channel conda-forge --no-deps \
		rust=$(WINDOWS_RUST) rust-std-x86_64-unknown-linux-gnu=$(WINDOWS_RUST) \
		rust-std-$(WINDOWS_TARGET)=$(WINDOWS_RUST)

$(WINDOWS_ROOT)/lib/vcruntime.lib: tests/windows/vcruntime.def tests/windows/prng.c
	mkdir -p $(@D)
	for name in $(WINDOWS_LIBS:.lib=) mingw32 mingwex msvcrt; do \
		ln -sf "$$($(MINGW)-gcc -print-file-name=lib$$name.a)" $(@D)/$$name.lib; \
	done
	$(MINGW)-gcc -shared tests/windows/prng.c -o $(@D)/bcryptprimitives.dll
	$(MINGW)-dlltool --input-def tests/windows/vcruntime.def --output-lib $@
