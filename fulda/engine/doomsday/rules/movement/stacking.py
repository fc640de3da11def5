"""3.5 and 7.9: stacking."""

from collections.abc import Iterable, Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side

from ...game import Game
from .. import topics
from ..questions import Choice

LIMIT = 6


def fits(
    game: Game, side: Side, at: Hex, arriving: Iterable[str] = (), rallied: bool = False
) -> bool:
    """Whether the hex's Spent units are within the limit, with these added as Spent."""
    sizes = {h: game.size(h) for h in game.stacks[side].get(at, ()) if game.units[h].spent}
    size = game.steps_left if rallied else game.size
    sizes.update((h, size(h)) for h in arriving if game.stacked(h))  # 3.5.2: Cadres, but not HQs.
    if sum(sizes.values()) <= LIMIT:
        return True
    divisions = {game.counters[handle].division for handle in sizes if sizes[handle]}
    return side == "west" and len(divisions) == 1 and "" not in divisions


def overstacked(game: Game, side: Side) -> list[Hex]:
    stacks = game.stacks[side]
    return sorted(at for at in stacks if len(stacks[at]) > 1 and not fits(game, side, at))


class StackingCheck(Choice):
    name = "doomsday-stacking"
    topic = topics.LOSSES
    cites = "7.9"

    def scopes(self, game: Game) -> list[str]:
        return game.scopes(list(self.options(game)))

    def focus(self, game: Game) -> Hex | None:
        return next(iter(overstacked(game, self.side)), None)

    def asks(self, game: Game) -> str:
        return f"{self.focus(game)} is overstacked. Which Spent unit is removed?"

    def options(self, game: Game) -> Mapping[str, str]:
        stack = game.stacks[self.side].get(self.focus(game) or "", ())
        return {h: f"{h}, size {game.size(h)}" for h in stack if game.units[h].spent}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        def cost(handle: str) -> tuple[bool, bool, int]:
            size = game.size(handle)
            return not size, game.counters[handle].kind == "cadre", size

        return min(options, key=cost)

    def take(self, game: Game, answer: str) -> None:
        game.report("stacking", "3.5.1", self.side, at=game.at(answer))
        game.eliminate(answer, "7.9")
        game.push(StackingCheck(side=self.side))
