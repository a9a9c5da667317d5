"""Games, the engine, reviews and pictures."""
