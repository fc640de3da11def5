"""The terminal table: the chat commands at a keyboard, through the same desk and store."""
