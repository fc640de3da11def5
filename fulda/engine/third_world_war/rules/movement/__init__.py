"""Section 5: movement, and the ground that is open to it."""
