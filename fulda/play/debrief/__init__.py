"""Looking back on a finished game: what is kept for it, and what is made of that."""
