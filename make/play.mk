.PHONY: play pictures puzzles bench-review

# For example: make play ARGS="cardmaze --level 3"
play: python
	$(PYTHON) -m stalemaze play $(ARGS)

# Draws the README's pictures again from the records beside them.
pictures: python
	$(PYTHON) -m stalemaze render docs/img/trails.smz --targets -o docs/img/trails.svg
	$(PYTHON) -m stalemaze render docs/img/cardmaze.smz -o docs/img/cardmaze.svg

# The graded set that the notebook and the web page offer.
puzzles: python
	$(PYTHON) -m stalemaze puzzles --count 4 --difficulty 1 2 3 4 5 6 7 --seed 1 --force \
		-o python/stalemaze/_board/puzzles.smz

# It takes a quarter of an hour, and fails at 2% of false marks.
bench-review: python
	$(PYTHON) benches/review.py
