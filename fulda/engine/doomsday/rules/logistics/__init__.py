"""Supply, reinforcements, replacements and support assets (9, 15, 16)."""
