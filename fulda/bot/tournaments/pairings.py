"""Who meets whom, on which side, and what their games come to."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from fulda.engine.core.sides import Side


class Pairing(BaseModel):
    players: list[int]
    """East first. One alone has a bye; a knockout tie that nobody reached has none."""
    points: list[float] | None = None
    """Each player's, once it is decided."""
    forfeit: bool = False


Rounds = Sequence[Sequence[Pairing]]


class Played(BaseModel):
    """How one game ended."""

    winner: Side | Literal["draw"] | None
    margin: int = 0
    forfeit: bool = False


_POINTS = {"east": (1.0, 0.0), "west": (0.0, 1.0), "draw": (0.5, 0.5), None: (0.0, 0.0)}


def decide(games: Sequence[Played]) -> list[float]:
    """A pairing's points from its game, or from its two, the second with the sides changed."""
    if len(games) == 1:
        return list(_POINTS[games[0].winner])
    out, back = games
    (first, second), (second_back, first_back) = _POINTS[out.winner], _POINTS[back.winner]
    if not (out.winner or back.winner):
        return [0.0, 0.0]
    lead = first + first_back - second - second_back
    if not lead and out.forfeit != back.forfeit:
        # A game won on the map outweighs one won by default.
        lead = first_back - second_back if out.forfeit else first - second
    lead = lead or out.margin - back.margin
    return list(_POINTS["east" if lead > 0 else "west" if lead < 0 else "draw"])


class History:
    """What earlier rounds mean for the next."""

    def __init__(self, rounds: Rounds) -> None:
        self.points: dict[int, float] = {}
        self.byes: Counter[int] = Counter()
        self.easts: Counter[int] = Counter()
        """Games as east, less games as west."""
        self._met: Counter[frozenset[int]] = Counter()
        self._last: Counter[int] = Counter()
        for pairing in (pairing for pairings in rounds for pairing in pairings):
            for player, points in zip(pairing.players, pairing.points or (), strict=False):
                self.points[player] = self.points.get(player, 0) + points
            if len(pairing.players) == 1:
                self.byes.update(pairing.players)
            elif pairing.players:
                self._met[frozenset(pairing.players)] += 1
                for player, side in zip(pairing.players, (1, -1), strict=True):
                    self.easts[player] += side
                    self._last[player] = side

    def met(self, one: int, other: int) -> int:
        return self._met[frozenset((one, other))]

    def seat(self, one: int, other: int, table: int) -> Pairing:
        """East goes to whoever has had it less, then less lately, then by turns down the tables."""
        players = sorted((one, other), reverse=bool(table % 2))
        return Pairing(players=sorted(players, key=lambda p: (self.easts[p], self._last[p])))
