"""How the system answers the core: its views, displays, checks and corrections."""
