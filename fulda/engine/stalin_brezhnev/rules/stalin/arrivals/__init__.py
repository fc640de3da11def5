"""Section 10: forces that enter play."""
