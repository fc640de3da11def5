"""Victory, commanders, allies and France (8, 14.4, 17, 19)."""
