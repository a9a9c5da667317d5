"""Thousands of games stepped together."""
