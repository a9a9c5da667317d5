"""Matches and round robins: their players and their results."""
