"""Commands about who plays a game, and on what terms."""
