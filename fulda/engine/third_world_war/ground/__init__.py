"""Sections 3 to 5, 7 and 8: where ground units may stand and go."""
