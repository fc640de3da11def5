"""The terminal table: the chat commands at a keyboard, through the same dispatcher and store."""
