"""The `fulda` command."""
