"""Movement: section 12 of Brezhnev's War, and 11 of Pincher and Sandown."""
