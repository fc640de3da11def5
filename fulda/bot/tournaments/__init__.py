"""Tournaments and ratings.

`pairings`, `swiss`, `round_robin`, `knockout`, `standings` and `ratings` are pure. In them an
entrant is a number: its seed, from 0.
"""
