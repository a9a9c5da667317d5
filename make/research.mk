BENCH_TARGETS += bench-research

.PHONY: bench-research bench-levels bench-openspiel

bench-research: python-dev $(VENV)/group-bench
	$(PYTHON) benches/research.py
	$(PYTHON) benches/research_steps.py

# Not part of `make bench`: it plays for some minutes. It needs an earlier engine to play, as in
# ARGS="--against 'OLD/bin/stalemaze ugi'".
bench-levels: python
	$(PYTHON) benches/levels.py $(ARGS)

# Not part of `make bench`: OpenSpiel thinks for a second at each move of 100 games.
bench-openspiel: python-dev
	$(PYTHON) benches/research_openspiel.py
