# `make fuzz` runs each target of fuzz/ for FUZZ_SECONDS, and `make fuzz-record` runs one.
# An input that fails is kept in fuzz/artifacts/.

LINT_TARGETS += lint-fuzz

FUZZ_SECONDS ?= 600
FUZZ_RUNS := $(patsubst fuzz/fuzz_targets/%.rs,fuzz-%,$(wildcard fuzz/fuzz_targets/*.rs))
CARGO_FUZZ_VERSION := 0.13.2
CARGO_FUZZ_ROOT := target/tools/cargo-fuzz-$(CARGO_FUZZ_VERSION)
# The sanitizer's flags are unstable, and this lets a stable compiler take them.
CARGO_FUZZ := RUSTC_BOOTSTRAP=1 $(CARGO_FUZZ_ROOT)/bin/cargo-fuzz
FUZZ_BUILD_FLAGS := --debug-assertions --release --codegen-units 16

.PHONY: fuzz build-fuzz lint-fuzz $(FUZZ_RUNS)

fuzz: $(FUZZ_RUNS)

$(FUZZ_RUNS): fuzz-%: build-fuzz
	$(CARGO_FUZZ) run $(FUZZ_BUILD_FLAGS) $* -- \
		-max_total_time=$(FUZZ_SECONDS) -max_len=4096 -len_control=0 -timeout=60 -print_final_stats=1

build-fuzz: $(CARGO_FUZZ_ROOT)/bin/cargo-fuzz fuzz/Cargo.lock
	$(SYSTEM_PYTHON) fuzz/seed.py
	$(CARGO_FUZZ) build $(FUZZ_BUILD_FLAGS)

$(CARGO_FUZZ_ROOT)/bin/cargo-fuzz:
	cargo install --quiet --locked --debug --root $(CARGO_FUZZ_ROOT) cargo-fuzz@$(CARGO_FUZZ_VERSION)

# The targets get the versions that the library is built with.
fuzz/Cargo.lock: Cargo.lock
	cp $< $@

lint-fuzz: fuzz/Cargo.lock
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target --no-default-features \
		-- -D warnings
