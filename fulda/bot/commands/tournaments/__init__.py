"""Commands for tournaments and ratings."""
