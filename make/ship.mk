# What the C kit ships beside its libraries: the native program, the licence notices, a tarball.

LINT_TARGETS += lint-notices

.PHONY: dist notices lint-notices

c-library: $(C_BUILD)/stalemaze-ugi
$(C_BUILD)/stalemaze-ugi: Cargo.toml Cargo.lock $(shell find engine -type f)
	cargo build --target-dir target --profile $(C_PROFILE) -p stalemaze-engine --bin stalemaze-ugi
	mkdir -p $(C_BUILD)
	cp $(C_CARGO_OUTPUT)/stalemaze-ugi $@

DIST ?= dist

# The kit works wherever it is unpacked.
dist: c-library
	rm -rf build/dist
	PREFIX=/stalemaze LIBDIR= DESTDIR=build/dist sh ffi/install/install.sh $(C_BUILD)
	mkdir -p "$(DIST)"
	tar -czf "$(DIST)/stalemaze-c.tar.gz" -C build/dist stalemaze

NOTICES := $(SYSTEM_PYTHON) ffi/notices/generate.py

notices:
	mkdir -p build
	$(NOTICES) >build/notices
	mv build/notices THIRD-PARTY-NOTICES

lint-notices:
	@$(NOTICES) | cmp -s THIRD-PARTY-NOTICES - \
		|| { echo "THIRD-PARTY-NOTICES is out of date: run make notices"; exit 1; }
