"""What the help for people costs, through chat and without pictures."""

from contextlib import suppress

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Refusal
from fulda.engine.core.game import Game
from fulda.engine.core.sides import enemy_of
from fulda.engine.wargame.position import Position

from .figure import Figure, medians
from .orders import ready
from .rig import rigged

_TARGETS = 5


def targets(game: Game) -> list[Hex]:
    """The enemy stacks nearest the front that some unit could attack."""
    assert isinstance(game, Position) and game.waiting
    side, found = game.waiting, list[Hex]()
    for at in sorted(game.enemy_hexes(side), key=lambda at: (game.gap(enemy_of(side), at), at)):
        with suppress(Refusal):
            if len(found) < _TARGETS and game.title.odds(game.sandbox(side), side, ["take", at]):
                found.append(at)
    return found


async def helping(scenario: str, rounds: int = 3) -> list[Figure]:
    """Of each command, the slowest target. `status` is there for the warning that it carries."""
    async with rigged() as rig:
        sitting, _ = await ready(rig, scenario, 1)
        hexes, figures = targets(sitting.match.game), []
        for name, commands in {
            "status": ["status"],
            "odds take": [f"odds take {at}" for at in hexes],
            "take": [f"orders take {at}" for at in hexes],
        }.items():
            start = sitting.bookmark()
            if times := await medians([sitting.trial(each, start) for each in commands], rounds):
                figures.append(Figure(f"{scenario}: `{name}`", max(times), "ms"))
    return figures
