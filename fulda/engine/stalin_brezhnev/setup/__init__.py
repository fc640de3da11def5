"""What a scenario is read from."""
