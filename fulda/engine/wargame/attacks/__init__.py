"""Attacks that are ordered by the odds wanted, and not unit by unit."""
