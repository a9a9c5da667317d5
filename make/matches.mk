.PHONY: sprt bench-clock

# Without BASE it plays the last release. For example: make sprt BASE=main ARGS="--game cardmaze --nodes 3000"
sprt: python
	$(PYTHON) benches/sprt.py $(BASE) $(ARGS)

# Not part of `make bench`: it plays over a thousand games on real clocks.
bench-clock: python
	cargo build --release -p stalemaze-engine --bins
	$(PYTHON) benches/clock.py target/release/stalemaze-ugi $(ARGS)
