"""Zones, routes, moves, stacking and what entering a hex sets off (3.4-3.9, 7.4)."""
