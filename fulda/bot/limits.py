"""What an operator may ration."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    commands_per_minute: int = 30
    """For each person."""
    games_per_server: int = 100
