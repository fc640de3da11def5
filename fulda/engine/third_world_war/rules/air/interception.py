"""9.5.1.3 and 12.4.1: intercepting strikes and air transport."""

from collections.abc import Sequence
from dataclasses import dataclass

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Offers, Prompt, asked
from fulda.engine.core.text import listed

from ...game import Game, Order, Phrase, Verb
from ...state import TRANSPORTS, Mission, Pick
from ..questions import Opportunity, after
from . import duties, picks, plans, superiority

INTERCEPT = Topic(
    "intercept",
    "Intercepting enemy strikes and air transport",
    {
        "half": Option("the best fighters meet the biggest threats, and half stay back"),
        "all": Option("every fighter that can"),
        "unescorted": Option("only missions with no escort"),
        "never": Option("never intercept"),
    },
)


def _threat(game: Game, mission: Mission) -> int:
    raiders = mission.raiders[mission.side]
    if mission.kind in TRANSPORTS:
        return 2 * game.size(raiders)
    return duties.punch(game, raiders[0], mission)


class Interception(Opportunity):
    name = "tww-interception"
    takes = frozenset({"intercept"})
    precedes = after("superiority")
    topic = INTERCEPT
    cites = "9.5.1.3"

    def missions(self, game: Game) -> list[Mission]:
        """Those that can still be met, the biggest threat first."""
        found = [
            mission
            for mission in game.state.missions
            if mission.side != self.side
            and not duties.too_many(game, self.side, mission, 1)
            and picks.ready_fighters(game, self.side, mission)
        ]
        return sorted(found, key=lambda mission: -_threat(game, mission))

    def empty(self, game: Game) -> bool:
        return not self.missions(game)

    def default(self, game: Game, standing: Ruling) -> list[str]:
        option = standing.option
        if self.begun or option == "never":
            return []
        patrols = superiority.committed(game, self.side)
        spare = {t: (n + 1) // 2 if option == "half" else n for t, n in patrols.items()}
        lines, taken = [], plans.reserved(game, self.side)
        for mission in self.missions(game):
            escorted = bool(mission.fighters.get(mission.side))
            # A pair is spent only on beating an escort.
            wanted = duties.fighter_limit(game, self.side, mission.theatre) if escorted else 1
            free = picks.ready_fighters(game, self.side, mission, taken)
            flight = free[: min(wanted, spare[mission.theatre])]
            if flight and not (escorted and option == "unescorted"):
                spare[mission.theatre] -= len(flight)
                taken.update(flight)
                lines.append(_line(mission, flight))
        return lines

    def _name(self, game: Game, mission: Mission) -> str:
        escorts = game.scenario.label(mission.fighters.get(mission.side, []))
        raiders = game.scenario.label(mission.raiders[mission.side])
        return f"{raiders}, {duties.describe(game, mission)}" + (
            f", with {escorts}" if escorts else ""
        )

    def prompt(self, game: Game) -> Prompt:
        if not (missions := self.missions(game)):
            return Prompt("Nothing else can be intercepted.", "done")
        names = "; ".join(self._name(game, mission) for mission in missions)
        best = picks.ready_fighters(game, self.side, missions[0])[:1]
        return Prompt(f"You may intercept: {names}.", _line(missions[0], best), missions[0].hex)

    def offers(self, game: Game, picks_made: Sequence[str]) -> Offers:
        missions = {m.raiders[m.side][0]: m for m in self.missions(game)}
        if picks_made and (mission := missions.get(picks_made[0])):
            fighters = picks.ready_fighters(game, self.side, mission)
            offers = [Offer(game.scenario.label([h]), _line(mission, [h])) for h in fighters]
            return Offers(f"Who intercepts {self._name(game, mission)}?", offers, mission.hex)
        offers = [Offer(self._name(game, m), pick=raider) for raider, m in missions.items()]
        if not self.begun:
            offers.append(Offer("Intercept nothing", "intercept none"))
        return self.menu(game, offers)


def _line(mission: Mission, fighters: Sequence[str]) -> str:
    return f"intercept {mission.raiders[mission.side][0]} with {' '.join(fighters)}"


@dataclass
class Intercept(Order):
    kind = "intercept"
    side: Side
    quarry: str
    """A raider's handle or its target hex; empty for no interception."""
    fighters: list[Pick]

    def __str__(self) -> str:
        return (
            f"intercept {self.quarry} with {picks.spell(self.fighters)}"
            if self.quarry
            else "intercept none"
        )

    def apply(self, game: Game) -> None:
        question = asked(game, Interception)
        if self.quarry:
            self._scramble(game)
        question.begun = True

    def _scramble(self, game: Game) -> None:
        enemy = [mission for mission in game.state.missions if mission.side != self.side]
        mission = next((m for m in enemy if self.quarry in (m.hex, *m.raiders[m.side])), None)
        if not mission:
            hint = f"Choose {listed([m.raiders[m.side][0] for m in enemy], 'or')}."
            raise Illegal(f"No enemy mission involves {self.quarry}", "9.5.1.3", hint)
        flight = picks.flight(game, self.side, self.fighters, mission)
        self.fighters = picks.named(flight)
        duties.scramble(game, mission, self.side, [], flight)
        rule = "12.4.1" if mission.kind in TRANSPORTS else "9.5.1.3"
        game.report(
            "interception",
            rule,
            self.side,
            units=flight,
            mission=mission.kind,
            at=mission.hex,
            theatre=mission.theatre,
        )


def _parse(phrase: Phrase) -> Order:
    fighters = picks.read(phrase.clause("with")) or [Pick()]
    if phrase.flag("none", "nothing"):
        return Intercept(phrase.side, "", [])
    named = phrase.game.scenario.names.read(phrase.words, enemy_of(phrase.side))
    if len(named) != 1:
        raise phrase.malformed("Name the enemy unit, or the hex that it flies to")
    return Intercept(phrase.side, named[0].members[0], fighters)


INTERCEPT_WITH = Verb(
    ("intercept",),
    "intercept UNIT with AIRCRAFT",
    "Meet an enemy strike or air transport, named by its unit or hex; or `intercept none`",
    _parse,
)
