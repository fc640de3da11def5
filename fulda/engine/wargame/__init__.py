"""What hex wargames share: the position, paths, supply lines and the common questions."""
