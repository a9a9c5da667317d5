.PHONY: play pictures

# For example: make play ARGS="cardmaze --level 3"
play: python
	$(PYTHON) -m stalemaze play $(ARGS)

# Draws the README's pictures again from the records beside them.
pictures: python
	$(PYTHON) -m stalemaze render docs/img/trails.smz --targets -o docs/img/trails.svg
	$(PYTHON) -m stalemaze render docs/img/cardmaze.smz -o docs/img/cardmaze.svg
