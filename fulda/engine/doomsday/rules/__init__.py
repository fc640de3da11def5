"""The rulebook, by chapter."""
