"""15.7: the Soviet strategic reserve."""

from dataclasses import dataclass

from fulda.engine.core.standing import Ruling
from fulda.engine.core.steps import Offer, Prompt

from ...game import Game, Order, Phrase, Step, Verb
from ..air import picks, upkeep
from ..questions import Opportunity, after, senior_only
from . import neutrals

COMMITTED_FROM = 8
_OFFENSIVE = {"FI": 1, "SE": 3}
"""The turn by which each must be invaded outright (15.7.1)."""


class RollForReserve(Step):
    name = "tww-reserve-dice"

    def run(self, game: Game) -> None:
        dice = [game.roll(), game.roll()]
        if sum(dice) >= COMMITTED_FROM:
            game.state.reserve = game.scenario.main_theatre
            upkeep.receive(game)
        game.report("reserve.dice", "15.7.1", "east", dice=dice, committed=bool(game.state.reserve))


def press_the_offensive(game: Game) -> None:
    state = game.state
    if game.scenario.outline.reserve == "dice" and state.reserve:
        for nation, turn in _OFFENSIVE.items():
            spared = game.neutral(nation) or nation in state.passage
            if spared and turn <= game.war_turn:
                neutrals.violate(game, nation, rule="15.7.1")


class Commitment(Opportunity):
    name = "tww-reserve"
    senior = True
    takes = frozenset({"commit"})
    precedes = after("commit")
    cites = "15.7.2"

    def forced(self, game: Game) -> list[str] | None:
        due = game.scenario.outline.reserve == "choice" and game.war_turn == 1  # 20.5.3.3
        return None if due and not game.state.reserve else []

    def default(self, game: Game, standing: Ruling) -> list[str]:
        return [f"commit {game.scenario.main_theatre}"]

    def prompt(self, game: Game) -> Prompt:
        text = "Choose the theatre in which the strategic reserve arrives. It need not stay there."
        return Prompt(text, game.defaults(self)[0])

    def buttons(self, game: Game) -> list[Offer]:
        return [Offer(t.name, f"commit {key}") for key, t in game.scenario.theatres.items()]


@dataclass
class Commit(Order):
    kind = "commit"
    theatre: str

    def __str__(self) -> str:
        return f"commit {self.theatre}"

    def apply(self, game: Game) -> None:
        senior_only(game, "commits the reserve")
        game.answered()
        game.state.reserve = self.theatre
        game.report("reserve", "15.7.2", "east", theatre=self.theatre)


def _parse(phrase: Phrase) -> Order:
    phrase.skip("reserve", "to")
    if not (theatre := picks.read_theatre(phrase)):
        raise phrase.malformed("Name the theatre")
    return Commit(theatre)


COMMIT = Verb(("commit",), "commit THEATRE", "Send the strategic reserve to a theatre", _parse)
