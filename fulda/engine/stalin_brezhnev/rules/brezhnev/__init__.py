"""What Brezhnev's War adds. Numbers here are its own."""
