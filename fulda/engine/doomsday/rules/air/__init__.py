"""The air game and missiles (4.4, 10, 16.2, 18)."""
