"""What the computer players of all systems share."""
