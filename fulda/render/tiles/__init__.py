"""The map in pieces, for a page to put together: terrain tiles, sprites and their plan."""
