"""How the system answers the core."""
