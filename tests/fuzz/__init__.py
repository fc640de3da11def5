"""Seeded fuzzing of the parsers. `make fuzz` goes a hundred times as far."""
