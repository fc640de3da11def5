"""What Brezhnev's War adds to the shared system. Comments cite its rule numbers."""
