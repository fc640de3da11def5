"""Who has turned up to a game."""

from fulda.engine.core.sides import SIDES, Side

from . import log
from .match import Match

CLOCK = "The clock"
"""Leads the log entry of orders given for an absent side. Stored logs have no other sign."""


def gave_orders(match: Match) -> set[Side]:
    return {
        entry["side"]
        for entry in log.entries(match.tx, match.record)
        if entry["kind"] == "orders" and not entry["text"].startswith(CLOCK)
    }


def seen(match: Match) -> set[Side]:
    """Sides that have given an order or been briefed at the table."""
    briefed = {each.partition(":")[0] for each in match.record.briefed}
    return gave_orders(match) | {side for side in SIDES if side in briefed}
