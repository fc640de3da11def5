"""Section 20: the diplomacy game, and the turns before the war."""
