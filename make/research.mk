BENCH_TARGETS += bench-research

.PHONY: bench-research bench-openspiel

bench-research: python-dev $(VENV)/group-bench
	$(PYTHON) benches/research.py

# Not part of `make bench`: OpenSpiel thinks for a second at each move of 100 games.
bench-openspiel: python-dev
	$(PYTHON) benches/research_openspiel.py
