"""What an operator may ration."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    commands_per_minute: int = 60
    """For each person."""
    games_per_server: int = 100
    packs_per_server: int = 10
