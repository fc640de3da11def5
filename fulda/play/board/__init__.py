"""What a board that is played by touch asks of a game. The answers go out as JSON, as they are."""
