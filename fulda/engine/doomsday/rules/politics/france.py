"""19: France's entry into the war."""

from collections.abc import Mapping, Sequence
from typing import Literal

from ...game import Game
from ...state import Plane
from .. import topics, victory_points
from ..air import planes
from ..questions import Choice, amounts

Cause = Literal["border", "contact", "hq", "raid", "blast", "roll"]

MOST_GIVEN = 5


def waiting(game: Game) -> bool:
    return game.scenario.outline.french_entry and game.state.france is None


def provoke(
    game: Game, cause: Cause, unit: str = "", roll: Mapping[str, int] | None = None
) -> None:
    if not waiting(game):
        return
    game.state.france = game.state.turn
    for turn in range(game.state.turn + 1):
        for handle in planes.roster(game, turn):
            game.state.aircraft.setdefault(handle, Plane())
    units = [unit] if unit else []
    game.report("politics.france", "19.1", "west", nation="FR", units=units, cause=cause, roll=roll)


class Appeal(Choice):
    name = "doomsday-france"
    topic = topics.POLITICS
    cites = "19.1"

    def asks(self, game: Game) -> str:
        return "How many VPs does NATO give the Pact, each taking 1 from France's die?"

    def options(self, game: Game) -> Mapping[str, str]:
        return {str(n): f"{n} VP" for n in range(MOST_GIVEN + 1) if waiting(game)}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        return str(min(MOST_GIVEN, amounts(self.policy(game).arguments).get("france", 0)))

    def take(self, game: Game, answer: str) -> None:
        lead, turn = game.stores["east"].victory - game.stores["west"].victory, game.state.turn
        victory_points.gain(game, "east", given := int(answer))
        die = game.roll(10)
        total = die - turn + lead - given
        roll = {"die": die, "turn": turn, "lead": lead, "given": given, "total": total}
        if total <= 1:
            provoke(game, "roll", roll=roll)
        else:
            game.report("politics.france", "19.1", "west", nation="FR", cause=None, roll=roll)
