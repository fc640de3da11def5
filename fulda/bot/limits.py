"""What an operator may ration."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    commands_per_minute: int = 60
    """For each person."""
    games_per_server: int = 100
    packs_per_server: int = 10
    games_per_person: int = 10
    """In one server, outside tournaments. Past it they can open no more."""
