"""What commands and jobs may use besides the store."""

from dataclasses import dataclass

from .staff import Staff


@dataclass(frozen=True)
class Limits:
    """What an operator may ration."""

    commands_per_minute: int = 60
    """For each person."""
    games_per_server: int = 100
    packs_per_server: int = 10
    games_per_person: int = 10
    """In one server, outside tournaments. Past it they can open no more."""


@dataclass(frozen=True)
class Services:
    staff: Staff
    limits: Limits
    seed: int | None
    """Fixes every dice secret, for scripts. Never set on a server."""
