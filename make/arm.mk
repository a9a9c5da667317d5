# `make test-arm` runs the Rust tests for Linux on Arm64 under QEMU, and needs Debian's qemu-user and
# gcc-aarch64-linux-gnu. `make check-apple` checks that the code compiles for Apple's Arm.

.PHONY: test-arm check-apple

ARM_TARGET := aarch64-unknown-linux-gnu
ARM_ENV := CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
	CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"

# TESTS=signature runs only the tests with that in their names.
test-arm:
	rustup target add $(ARM_TARGET)
	$(ARM_ENV) cargo test --target $(ARM_TARGET) --test rust -- $(TESTS)

check-apple:
	rustup target add aarch64-apple-darwin
	cargo check --target aarch64-apple-darwin -p stalemaze-ffi --features c
