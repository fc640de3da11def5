"""Sections 15 to 19 and 21: nations, their new units, and victory."""
