"""How the system answers the core: views, charts, cases and corrections."""
