.PHONY: train

# Trains both networks from nothing, one on each of two cores. See docs/search.md.
# The weights are replaced only once both have finished.
train:
	cargo build --release -p stalemaze-trainer
	mkdir -p build/weights
	target/release/stalemaze-trainer cardmaze build/weights/cardmaze.bin & \
		target/release/stalemaze-trainer trails build/weights/trails.bin && wait $$!
	cp build/weights/trails.bin build/weights/cardmaze.bin engine/weights/
