# The JavaScript package and the site. They need Node 20.19 or later, and rustup for the target.

.PHONY: web web-site web-dist web-package test-web lint-web format-web bench-web

PORT ?= 8000
WEB_PROFILE ?= web
WEB_TOOLS := web/node_modules/.package-lock.json
WEB_TARGET := wasm32-unknown-unknown
# The searches are written for the 8 MB of stack that native threads get. The package resets the
# stack pointer after a panic.
WEB_RUSTFLAGS := -C target-feature=+simd128 -C link-arg=-zstack-size=8388608 \
	-C link-arg=--export=__stack_pointer --remap-path-prefix=$(HOME)=~
BIOME := web/node_modules/.bin/biome check --error-on-warnings

ifneq ($(or $(CI),$(and $(shell command -v npm),$(shell command -v rustup))),)
TEST_TARGETS += test-web
LINT_TARGETS += lint-web
else
TEST_TARGETS += skip-web
LINT_TARGETS += skip-web
endif

.PHONY: skip-web
skip-web:
	@echo "Skipped tests/web and the JavaScript lints, which need npm and rustup on PATH."

web: web-site
	cd web && npx vite preview --port $(PORT)

web-site: web-package
	cd web && npx vite build --logLevel warn

web-dist: web-package
	mkdir -p dist
	cd web && mv "$$(npm pack --silent)" ../dist/stalemaze-npm.tgz

$(WEB_TOOLS): web/package-lock.json
	cd web && npm ci

web-package: $(WEB_TOOLS)
	test -d "$$(rustc --print target-libdir --target $(WEB_TARGET))" || rustup target add $(WEB_TARGET)
	RUSTFLAGS="$(WEB_RUSTFLAGS)" cargo rustc -p stalemaze-ffi --features js --crate-type cdylib \
		--target $(WEB_TARGET) --profile $(WEB_PROFILE) --target-dir target/wasm
	cargo build --locked --manifest-path web/tools/Cargo.toml --target-dir target/web-tools
	target/web-tools/debug/bindgen target/wasm/$(WEB_TARGET)/$(WEB_PROFILE:dev=debug)/stalemaze.wasm web/src/native
	rm -rf web/dist
	cd web && npx tsc
	cp -R web/src/native LICENSE-APACHE LICENSE-MIT THIRD-PARTY-NOTICES web/dist
	for file in engine/weights/*.nnue; do gzip -9n <$$file >web/dist/$${file##*/}.gz; done

test-web: web-dist web-site python-dev
	$(PYTHON) -m pytest tests/web

lint-web: web-package
	cd web && npx tsc --project site
	$(BIOME)
	cargo fmt --manifest-path web/tools/Cargo.toml --check

format-web: $(WEB_TOOLS)
	$(BIOME) --write

bench-web: web-package python
	$(PYTHON) benches/web.py
