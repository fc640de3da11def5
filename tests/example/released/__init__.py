"""Mill Race, the smallest title that the bot can referee. docs/titles.md walks through it."""
