"""The staff in Brezhnev's War."""
