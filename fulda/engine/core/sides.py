"""The two sides of every game."""

from typing import Literal

Side = Literal["east", "west"]
SIDES: tuple[Side, Side] = ("east", "west")


def enemy_of(side: Side) -> Side:
    return "west" if side == "east" else "east"
