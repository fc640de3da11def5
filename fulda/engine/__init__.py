"""The rules: pure, deterministic, and free of network, clock and global randomness."""
