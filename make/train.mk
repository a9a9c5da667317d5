.PHONY: train bench-trainer bench-solver

# See docs/training.md. ARGS=--help lists the options.
train: python
	$(PYTHON) make/train.py $(ARGS)

bench-trainer: python-dev
	$(PYTHON) benches/trainer.py

# See docs/solver.md. It takes half an hour, most of it for the release that it is compared with.
bench-solver: python
	$(PYTHON) benches/solver.py $(or $(ARGS),speed)
