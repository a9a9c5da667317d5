# What the C kit ships beside its libraries: the licence notices and a tarball.

LINT_TARGETS += lint-notices

.PHONY: dist notices lint-notices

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
