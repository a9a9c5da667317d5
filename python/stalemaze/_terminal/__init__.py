"""Games in a terminal: drawing them, watching them and playing them."""
