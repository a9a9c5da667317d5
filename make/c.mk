# The C and C++ kit: libraries, header, installing, tests and the benchmark.

TEST_TARGETS += test-c
LINT_TARGETS += lint-c
BENCH_TARGETS += bench-c

.PHONY: c-library c-header install sdl test-c lint-c bench-c

C_PROFILE ?= release
C_BUILD := build/c/$(C_PROFILE)
C_CARGO_OUTPUT := target/$(C_PROFILE:dev=debug)
C_SHARED := libstalemaze.$(if $(filter Darwin,$(shell uname)),dylib,so)
# The dev profile is for tests, and shares the build of `make test-rust`.
C_CARGO_BUILD := cargo build --target-dir target --profile $(C_PROFILE) --features stalemaze-ffi/c \
	--lib --bins $(if $(filter dev,$(C_PROFILE)),--workspace --tests,-p stalemaze-ffi -p stalemaze-engine)
C_SOURCES := Cargo.toml Cargo.lock include/stalemaze.h $(shell find engine ffi -type f)

# Unoptimised, it builds soonest and is fast enough.
CBINDGEN_VERSION := 0.29.4
CBINDGEN_ROOT := target/tools/cbindgen-$(CBINDGEN_VERSION)
CBINDGEN ?= $(CBINDGEN_ROOT)/bin/cbindgen
C_GENERATE := $(CBINDGEN) --quiet --config ffi/cbindgen.toml ffi/src/c/mod.rs

$(CBINDGEN_ROOT)/bin/cbindgen:
	CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --locked --debug \
		--root $(CBINDGEN_ROOT) cbindgen@$(CBINDGEN_VERSION)

c-header: $(CBINDGEN)
	$(C_GENERATE) --output include/stalemaze.h

lint-c: $(CBINDGEN)
	@$(C_GENERATE) | diff -u include/stalemaze.h - \
		|| { echo "include/stalemaze.h is out of date: run make c-header"; exit 1; }

# A file target, so that `sudo make install` needs no cargo after `make c-library`.
c-library: $(C_BUILD)/libstalemaze.a
$(C_BUILD)/libstalemaze.a: $(C_SOURCES)
	$(C_CARGO_BUILD)
	mkdir -p $(C_BUILD)
	cp $(C_CARGO_OUTPUT)/$(C_SHARED) $(C_CARGO_OUTPUT)/stalemaze-ugi $(C_BUILD)
	sh ffi/install/hide-internals.sh $(C_CARGO_OUTPUT)/libstalemaze.a $@

# make passes on PREFIX, LIBDIR and DESTDIR from its command line.
install: c-library
	@sh ffi/install/install.sh $(C_BUILD)

C_LINK := -Iinclude $(C_BUILD)/libstalemaze.a -lpthread -lm -ldl

sdl: c-library
	$(CXX) -std=c++17 -O2 examples/sdl/main.cpp $(C_LINK) \
		$$(pkg-config --cflags --libs SDL2_image SDL2_ttf) -o build/c/shell
	build/c/shell

test-c: python-dev
	$(MAKE) c-library C_PROFILE=dev
	C_PROFILE=dev $(PYTHON) -m pytest tests/c

bench-c: c-library
	$(CC) -std=c99 -O2 benches/c/playout.c $(C_LINK) -o build/c/playout
	cargo bench --quiet -p stalemaze-ffi --bench c_playout -- $(abspath build/c/playout)
