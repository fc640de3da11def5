"""What players talk to: commands, games and seats, the store, and the platforms."""
