# Each target does its own set-up. It needs Rust, a C and C++ compiler, and Python 3.10 or later.

SYSTEM_PYTHON ?= python3
VENV ?= .venv
PYTHON := $(abspath $(VENV))/bin/python

.DEFAULT_GOAL := help
TEST_TARGETS := test-rust test-python
LINT_TARGETS := lint-rust lint-python
BENCH_TARGETS :=

include $(wildcard make/*.mk)

.PHONY: help demo test lint bench python python-dev test-rust test-python lint-rust lint-python

help:
	@echo "make demo      build, then watch the engine play both games"
	@echo "make test      run every test"
	@echo "make lint      check format, lints, types and docs"
	@echo "make bench     measure speed beside other libraries"

demo: python
	$(PYTHON) -m stalemaze demo

test: $(TEST_TARGETS)
lint: $(LINT_TARGETS)
bench: $(BENCH_TARGETS)

$(PYTHON):
	$(SYSTEM_PYTHON) -m venv $(VENV)
	$(PYTHON) -m pip install --quiet "pip>=25.1"

# One stamp for each of pyproject.toml's dependency groups.
$(VENV)/group-%: pyproject.toml | $(PYTHON)
	$(PYTHON) -m pip install --quiet --group $*
	touch $@

python: $(VENV)/group-build
	VIRTUAL_ENV=$(abspath $(VENV)) $(PYTHON) -m maturin develop --release --quiet

python-dev: $(VENV)/group-test python

test-rust:
	cargo test --workspace

test-python: python-dev
	$(PYTHON) -m pytest

lint-rust: | $(PYTHON)
	cargo fmt --all --check
	PYO3_PYTHON=$(PYTHON) cargo clippy --workspace --all-targets --all-features -- -D warnings
	RUSTDOCFLAGS="-D warnings" cargo doc --no-deps -p stalemaze-engine

lint-python: python-dev
	$(PYTHON) -m ruff check
	$(PYTHON) -m ruff format --check
	$(PYTHON) -m mypy
	$(PYTHON) -m mypy.stubtest stalemaze._native
