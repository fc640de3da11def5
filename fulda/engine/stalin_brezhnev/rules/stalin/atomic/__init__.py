"""Section 13: atomic strikes."""
