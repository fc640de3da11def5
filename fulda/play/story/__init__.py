"""What mattered in a game: found in its public events and views, weighed, and kept to be told."""
