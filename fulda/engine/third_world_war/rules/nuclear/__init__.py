"""Section 23: nuclear warfare."""
