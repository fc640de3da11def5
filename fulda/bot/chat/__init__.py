"""What Fulda says, in no platform's terms: messages, buttons, and posts about a game."""
