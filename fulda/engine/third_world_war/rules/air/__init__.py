"""Sections 9 and 10: the air war."""
