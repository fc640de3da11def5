"""Sections 12 and 13: going by air and by sea."""
