"""Section 24: the disruptions of a battle in which some units have no chemical ability."""

from collections.abc import Sequence

from fulda.engine.core.sides import Side, enemy_of

from ...game import Game
from .. import advantage

OPTION = "chemical"
SPARED_UP_TO = 3


def gassed(game: Game, fighting: Sequence[str]) -> list[Side]:
    """The sides that face an enemy with the ability (24.1). Ask before the battle's losses."""
    return sorted({enemy_of(game.side_of(h)) for h in fighting if game.has(h, "chemical")})


def outlook(game: Game, sides: Sequence[Sequence[str]]) -> list[str]:
    """What the rule will add to the table's results, for a forecast."""
    if OPTION not in game.state.options:
        return []
    exposed, notes = gassed(game, [handle for units in sides for handle in units]), []
    for units in filter(None, sides):
        if game.side_of(units[0]) not in exposed:
            notes.append(f"{' '.join(units)}: up to one disruption less (24.2)")
        elif bare := [handle for handle in units if not game.has(handle, "chemical")]:
            notes.append(f"{' '.join(bare)}: one more disruption, from chemical weapons (24.2)")
    return notes


class Exposure:
    """One battle's. Its die for a single disruption is rolled once, whichever side needs it."""

    def __init__(self, game: Game, gassed: Sequence[Side]) -> None:
        self.game, self.gassed = game, gassed
        self._die = 0

    def disrupt(self, handles: Sequence[str], count: int, rule: str) -> None:
        game, handles = self.game, self.game.alive(handles)
        if OPTION not in game.state.options or not handles:
            game.disrupt(handles, count, rule)
        elif game.side_of(handles[0]) in self.gassed:
            game.disrupt(handles, count, rule)
            bare = [handle for handle in handles if not game.has(handle, "chemical")]
            game.disrupt(bare, 1, "24.2")
        elif count:
            game.disrupt(handles, count - 1 if self._relief(handles, count) else count, rule)

    def _relief(self, handles: Sequence[str], count: int) -> bool:
        game = self.game
        if count == 1:
            self._die = self._die or advantage.die(game, "chemical")
        relieved = count > 1 or self._die <= SPARED_UP_TO
        game.report(
            "chemical",
            "24.2",
            game.side_of(handles[0]),
            units=list(handles),
            die=self._die if count == 1 else None,
            relieved=relieved,
        )
        return relieved
