"""Commands for playing a turn, and for looking at the game."""
