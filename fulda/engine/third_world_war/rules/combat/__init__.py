"""Section 6: ground combat."""
