# Each target does its own set-up. It needs Rust, a C and C++ compiler, and Python 3.10 or later.

SYSTEM_PYTHON ?= python3
VENV ?= .venv
PYTHON := $(abspath $(VENV))/bin/python

# Packages are installed uncompiled, and compiled as they are first used. If that were not kept,
# each new process would start slowly, and Ray gives its agents only 15 seconds.
unexport PYTHONDONTWRITEBYTECODE

.DEFAULT_GOAL := help
TEST_TARGETS := test-rust test-python
LINT_TARGETS := lint-rust lint-python
BENCH_TARGETS := bench-speed

include $(wildcard make/*.mk)

.PHONY: help demo test lint bench strength soak api format python python-dev test-rust test-python \
	test-install lint-rust lint-python bench-speed

help:
	@echo "make demo          build, then watch the engine play both games"
	@echo "make play          play against the engine in the terminal (ARGS=cardmaze)"
	@echo "make web           build the web page and serve it (PORT=8000); make web-dist packs the npm package"
	@echo "make sdl           play in the C++ example's window"
	@echo "make python        install the Python package into $(VENV)"
	@echo "make install       install the C library, its headers and stalemaze-ugi (PREFIX=dir)"
	@echo "make dist          pack those as dist/stalemaze-c.tar.gz"
	@echo "make test          run the tests of Rust, Python, C and JavaScript"
	@echo "make lint          check format, lints, types and docs; make format mends the first"
	@echo "make api           record the Python API after adding to it"
	@echo "make notices       gather the licence notices after changing a dependency"
	@echo "make bench         measure speed beside other libraries"
	@echo "make sprt          play the working tree against a commit (BASE=commit ARGS=--help)"
	@echo "make bench-clock   measure time management and the protocol's cost, on a quiet machine"
	@echo "make bench-levels  play the levels against those of the last release"
	@echo "make strength      measure strength, for over an hour (ROWS= GAMES= SEED= THREADS=)"
	@echo "make bench-solver  measure the solver beside the last release (ARGS=--help)"
	@echo "make bench-review  check the marks of reviews against the solver"
	@echo "make bench-web     measure WebAssembly beside the native engine"
	@echo "make puzzles       make the graded set of puzzles again"
	@echo "make train         train the built-in networks from nothing (ARGS=--help)"
	@echo "make test-install  install from a wheel, the sdist and git, and play"
	@echo "make test-arm      run the Rust tests for Arm64 under QEMU; see also make check-apple"
	@echo "make test-windows  run the Rust tests and a C program under Wine"
	@echo "make soak          a million games and 10,000 searches, with invariants checked"
	@echo "make fuzz          fuzz the parsers and the C calls"

demo: python
	$(PYTHON) -m stalemaze demo

test: $(TEST_TARGETS)
lint: $(LINT_TARGETS)
bench: $(BENCH_TARGETS)

# Set-up

$(VENV)/ready:
	$(SYSTEM_PYTHON) -m venv $(VENV)
	$(PYTHON) -m pip install --quiet "pip>=25.1"
	touch $@

# One stamp for each of pyproject.toml's dependency groups.
$(VENV)/group-%: pyproject.toml $(VENV)/ready
	$(PYTHON) -m pip install --quiet --no-compile --group $*
	touch $@

python: $(VENV)/group-build
	VIRTUAL_ENV=$(abspath $(VENV)) $(PYTHON) -m maturin develop --release

python-dev: $(VENV)/group-test python

# Tests and lints

test-rust:
	cargo test --workspace --features stalemaze-ffi/c

test-python: python-dev
	$(PYTHON) -m pytest

# INSTALLS=sdist tries that one alone.
test-install: $(VENV)/group-test
	$(PYTHON) -m pytest tests/install -k "$(INSTALLS)"

SOAK_GAMES ?= 1000000
SOAK_SEARCHES ?= 10000
SOAK_RECORDS ?= 100000

soak: python
	cargo test --release --test soak -- $(SOAK_GAMES)
	cargo test --release --test rust -- --ignored
	$(PYTHON) tests/soak/load.py --searches $(SOAK_SEARCHES) --records $(SOAK_RECORDS)

api: python-dev
	$(PYTHON) tests/python/test_api.py

format: $(VENV)/group-test format-web
	cargo fmt --all
	$(PYTHON) -m ruff format

lint-rust: $(VENV)/ready
	cargo fmt --all --check
	PYO3_PYTHON=$(PYTHON) cargo clippy --workspace --all-targets --all-features -- -D warnings
	cargo clippy -p stalemaze-engine --no-default-features -- -D warnings
	RUSTDOCFLAGS="-D warnings" cargo doc --no-deps -p stalemaze-engine

lint-python: python-dev
	$(PYTHON) -m ruff check
	$(PYTHON) -m ruff format --check
	$(PYTHON) -m mypy
	$(PYTHON) -m mypy.stubtest stalemaze._native --mypy-config-file pyproject.toml

# Benchmarks

PEER_BENCH := cargo bench --quiet --profile peers --features peers --bench

bench-speed: python-dev
	$(PYTHON) benches/speed.py $(PEER_BENCH) speed

strength:
	$(PEER_BENCH) strength -- $(ROWS) $(GAMES:%=games=%) $(SEED:%=seed=%) $(THREADS:%=threads=%)
