"""Who meets whom, on which side, and what their games come to."""

from collections import Counter, defaultdict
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
        self._sides: defaultdict[int, list[int]] = defaultdict(list)
        self._lately: defaultdict[int, list[int]] = defaultdict(list)
        """The sides of the last two rounds alone."""
        numbered = ((n, pairing) for n, pairings in enumerate(rounds) for pairing in pairings)
        for number, pairing in numbered:
            for player, points in zip(pairing.players, pairing.points or (), strict=False):
                self.points[player] = self.points.get(player, 0) + points
            if len(pairing.players) == 1:
                self.byes.update(pairing.players)
            elif pairing.players:
                self._met[frozenset(pairing.players)] += 1
                for player, side in zip(pairing.players, (1, -1), strict=True):
                    self.easts[player] += side
                    self._sides[player].append(side)
                    if number >= len(rounds) - 2:
                        self._lately[player].append(side)

    def met(self, one: int, other: int) -> int:
        return self._met[frozenset((one, other))]

    def unfairness(self, east: int, west: int) -> tuple[int, int, int, int]:
        """Gravest first: third rounds running on a side, third games with a bye between, players
        left more than two games out of balance, and how uneven the sides are."""
        rounds, games = (
            (sides[east][-2:] == [1, 1]) + (sides[west][-2:] == [-1, -1])
            for sides in (self._lately, self._sides)
        )
        lopsided = (self.easts[east] >= 2) + (self.easts[west] <= -2)
        return rounds, games, lopsided, (self.easts[east] + 1) ** 2 + (self.easts[west] - 1) ** 2

    def seat(self, one: int, other: int, table: int) -> Pairing:
        """The fairer way round; then east to whoever had it less lately, then by turns."""
        east, west = sorted((one, other), reverse=bool(table % 2))
        ways = [east, west], [west, east]
        last = {player: sum(self._sides[player][-1:]) for player in (one, other)}
        return Pairing(players=min(ways, key=lambda way: (self.unfairness(*way), last[way[0]])))
