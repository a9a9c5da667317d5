.PHONY: play

# For example: make play ARGS="cardmaze --level 3"
play: python
	$(PYTHON) -m stalemaze play $(ARGS)
