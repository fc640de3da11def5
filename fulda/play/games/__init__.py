"""A game as the bot keeps it: seats, drafts, clock and log around the engine's state."""
