"""Declaring, fighting and paying for a combat (7.4.3, 7.7, 7.8)."""
