"""Maps: the terrain, and the layers that a game puts over it."""
