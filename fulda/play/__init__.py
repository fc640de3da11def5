"""What a player can ask of a stored game, answered as data. `gate` is the way in."""
