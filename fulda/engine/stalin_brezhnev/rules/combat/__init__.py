"""Combat: section 13 of Brezhnev's War, and 12 of Pincher and Sandown."""
