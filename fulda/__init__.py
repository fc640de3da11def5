"""Fulda referees Cold War hex wargames by post."""
