"""16.3.5 and 16.3.7: the forces that Iraq and Sweden may send while they stay neutral."""

from collections.abc import Sequence

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Prompt, asked
from fulda.engine.core.text import counted
from fulda.engine.wargame.questions.advance import as_many_as_fit
from fulda.engine.wargame.questions.orders import OnUnits

from ...game import Game, Step, Verb
from ..questions import Opportunity, after
from . import allegiance, neutrals

EXPEDITION = Topic(
    "expedition",
    "Which units make up a neutral's expeditionary force",
    {
        "strongest": Option("the strongest for their size, and the best air unit"),
        "units": Option("the named units first", "units"),
    },
)
IRAQ, SWEDEN = "IQ", "SE"
IRAQI_POINTS = 10
SWEDISH_TURN = 3


class Muster(Step):
    name = "tww-muster"

    def run(self, game: Game) -> None:
        if game.war_turn == SWEDISH_TURN:
            self._turn_over(game, SWEDEN, "west", 0)
        if game.outbreak:
            self._turn_over(game, IRAQ, game.state.invader, IRAQI_POINTS)

    def _turn_over(self, game: Game, nation: str, side: Side | None, points: int) -> None:
        if nation not in game.scenario.chits or not game.neutral(nation):
            return
        question = Expedition(side=side or "west", nation=nation, points=points)
        if not side or neutrals.chit(game, nation).effect != "expedition":
            neutrals.reveal(game, nation, question.rule(game), "stays-neutral")
            return
        allegiance.lean(game, nation, side)
        neutrals.reveal(game, nation, question.rule(game), "expedition")
        own = game.alive(game.scenario.armies.get(nation, ()))
        allegiance.enlist_units(game, [h for h in own if game.has(h, "norrland")], side)
        game.push(question)


class Expedition(Opportunity):
    name = "tww-expedition"
    nation: str
    points: int
    """The stacking points still to be chosen."""
    planes: int = 1

    takes = frozenset({"send"})
    precedes = after("send")
    topic = EXPEDITION

    def rule(self, game: Game) -> str:
        return "16.3.5" if self.nation == IRAQ else "16.3.7"

    def worth_a_pause(self, game: Game) -> bool:
        """The chit was face down when the sheet was written."""
        return True

    def able(self, game: Game) -> list[str]:
        """Best first. Territorials cannot leave home."""
        own = [h for h in game.units if game.nation(h) == self.nation and not game.units[h].side]
        air = {h: game.aircraft[h] for h in own if game.units[h].box and self.planes}
        ground = {
            h: game.counters[h]
            for h in game.alive(own)
            if game.size([h]) <= self.points and not game.has(h, "territorial")
        }
        return [
            *sorted(air, key=lambda h: -air[h].superiority - air[h].ground_attack - air[h].strike),
            *sorted(
                ground, key=lambda h: -(ground[h].attack + ground[h].defence) / ground[h].stacking
            ),
        ]

    def fits(self, game: Game, handles: Sequence[str]) -> bool:
        ground = [handle for handle in handles if handle in game.counters]
        return game.size(ground) <= self.points and len(handles) - len(ground) <= self.planes

    def forced(self, game: Game) -> list[str] | None:
        return None if self.able(game) else []

    def default(self, game: Game, standing: Ruling) -> list[str]:
        able = sorted(self.able(game), key=lambda handle: handle not in standing.arguments)
        force = as_many_as_fit(able, lambda group: self.fits(game, group))
        return [str(Send(force))] if force else []

    def prompt(self, game: Game) -> Prompt:
        left = f"{counted(self.points, 'stacking point')} and {counted(self.planes, 'air unit')}"
        text = f"Choose the force that {game.scenario.nation_name(self.nation)} sends: {left}."
        return Prompt(text, f"send {self.able(game)[0]}")

    def buttons(self, game: Game) -> list[Offer]:
        return [Offer(game.scenario.counters[h].name, f"send {h}") for h in self.able(game)]


class Send(OnUnits[Game]):
    kind = "send"

    def apply(self, game: Game) -> None:
        question = asked(game, Expedition)
        rule = question.rule(game)
        if not set(self.units) <= set(question.able(game)) or not question.fits(game, self.units):
            raise Illegal("Those units cannot all join the force", rule, question.prompt(game).text)
        question.points -= game.size(game.alive(self.units))
        question.planes -= sum(handle in game.aircraft for handle in self.units)
        allegiance.enlist_units(game, self.units, question.side)
        game.report("expedition", rule, question.side, units=self.units, nation=question.nation)


SEND = Verb(
    ("send",), "send UNITS", "Choose a neutral's expeditionary force, when asked", Send.read
)
