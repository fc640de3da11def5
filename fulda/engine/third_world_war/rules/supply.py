"""Section 11: who goes without supply after a logistical strike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Prompt, asked
from fulda.engine.core.text import counted, listed
from fulda.engine.wargame.questions.orders import OnUnits

from ..game import Game, Order, Phrase, Verb
from .questions import Opportunity, after

UNSUPPLY = Topic(
    "unsupply",
    "Which enemy units your logistical strikes leave unsupplied",
    {
        "front": Option("those at the front with the most attack for their size"),
        "reserves": Option("the strongest that are behind the front"),
        "near": Option("those in or nearest the named hexes", "hexes"),
    },
)
EMERGENCY = Topic(
    "emergency",
    "Emergency supply priorities",
    {
        "none": Option("nobody gives up supply"),
        "front": Option("units at the front are supplied by those furthest back"),
        "units": Option("the named units are supplied by those furthest back", "units"),
    },
)
FRONT_HEXES = 2
PRICE = 2


def _theatre(game: Game, handle: str) -> str:
    return game.scenario.theatre[game.at(handle)]


def _depth(game: Game, handle: str) -> int:
    return game.gap(game.side_of(handle), game.at(handle))


def _name(game: Game, handle: str) -> str:
    counter = game.counters[handle]
    where = game.board.locate(game.at(handle))
    return f"{handle} {counter.attack}-{counter.defence}, {counter.stacking} SP, {where}"


class Shortage(Opportunity):
    name = "tww-unsupply"
    takes = frozenset({"unsupply"})
    precedes = after("unsupply")
    topic = UNSUPPLY
    measure: ClassVar[str] = "stacking point"
    cites = "11.1"

    def due(self, game: Game) -> dict[str, int]:
        return game.state.shortages.get(enemy_of(self.side), {})

    def pool(self, game: Game, handle: str) -> str:
        """The key of `due` against which a unit counts."""
        return _theatre(game, handle)

    def cost(self, game: Game, handle: str) -> int:
        return game.size([handle])

    def victims(self, game: Game, option: str = "front", hexes: Sequence[str] = ()) -> list[str]:
        def rank(handle: str) -> tuple[int, Fraction]:
            counter, behind = game.counters[handle], _depth(game, handle) > FRONT_HEXES
            away = min((game.board.distance(game.at(handle), at) for at in hexes), default=0)
            first = {"front": behind, "reserves": not behind}.get(option, away)
            return first, -Fraction(counter.attack, counter.stacking)

        due = self.due(game)
        able = [
            handle
            for handle in game.belligerents(enemy_of(self.side))
            if not game.units[handle].unsupplied
            and self.cost(game, handle) <= due.get(self.pool(game, handle), 0)
        ]
        return sorted(able, key=rank)

    def forced(self, game: Game) -> list[str] | None:
        return None if self.victims(game) else []

    def default(self, game: Game, standing: Ruling) -> list[str]:
        left, lines = dict(self.due(game)), []
        for handle in self.victims(game, *standing):
            if self.cost(game, handle) <= left[self.pool(game, handle)]:
                left[self.pool(game, handle)] -= self.cost(game, handle)
                lines.append(handle)
        return [f"unsupply {' '.join(lines)}"] if lines else []

    def prompt(self, game: Game) -> Prompt:
        due = listed(
            [f"{n} in {game.scenario.theatre_name(t)}" for t, n in self.due(game).items() if n]
        )
        first = self.victims(game)[0]
        text = f"Choose enemy units to go unsupplied, up to this many {self.measure}s: {due}."
        return Prompt(text, f"unsupply {first}", game.at(first))

    def buttons(self, game: Game) -> list[Offer]:
        return [Offer(_name(game, h), f"unsupply {h}") for h in self.victims(game)]

    def run(self, game: Game) -> None:
        game.state.shortages.pop(enemy_of(self.side), None)  # Any excess is lost.


class Unsupply(OnUnits[Game]):
    kind = "unsupply"

    def apply(self, game: Game) -> None:
        question = asked(game, Shortage)
        left = dict(question.due(game))
        for handle in self.units:
            theatre = question.pool(game, handle)
            if game.units[handle].unsupplied or game.inactive(handle):
                raise Illegal(f"{handle} is neutral, or already unsupplied", "11.1")
            left[theatre] = left.get(theatre, 0) - question.cost(game, handle)
            if left[theatre] < 0:
                due = counted(question.due(game).get(theatre, 0), question.measure)
                raise Illegal(
                    f"Only {due} may go unsupplied in {game.scenario.theatre_name(theatre)}",
                    question.rule(game),
                )
        question.due(game).update(left)
        game.change_all(self.units, unsupplied=True)
        game.report("supply.cut", question.rule(game), enemy_of(question.side), units=self.units)


def _donors(game: Game, rescued: Sequence[str], spoken_for: Sequence[str] = ()) -> list[str]:
    """Enough supplied units, from furthest back; or none, if there are not enough."""
    theatre, price = _theatre(game, rescued[0]), PRICE * game.size(rescued)
    able = [
        handle
        for handle in game.belligerents(game.side_of(rescued[0]))
        if _theatre(game, handle) == theatre
        and not game.units[handle].unsupplied
        and handle not in spoken_for
        and game.commands(handle)
    ]
    found: list[str] = []
    for handle in sorted(able, key=lambda h: (-_depth(game, h), game.counters[h].attack)):
        if game.size(found) < price:
            found.append(handle)
    return found if game.size(found) >= price else []


class Emergency(Opportunity):
    name = "tww-emergency-supply"
    takes = frozenset({"resupply"})
    precedes = after("resupply")
    topic = EMERGENCY
    cites = "11.2"

    def needy(self, game: Game) -> list[str]:
        own = game.forces(self.side)
        return [h for h in own if game.units[h].unsupplied and not game.units[h].donor]

    def empty(self, game: Game) -> bool:
        return not self.needy(game)

    def default(self, game: Game, standing: Ruling) -> list[str]:
        option, named = standing
        lines: list[str] = []
        spent = list(named)
        for handle in () if self.begun else self.needy(game):
            if handle in named or (option == "front" and _depth(game, handle) <= FRONT_HEXES):
                donors = _donors(game, [handle], spent)
                if donors and (named or all(_depth(game, h) > FRONT_HEXES for h in donors)):
                    spent += donors
                    lines.append(str(Resupply([handle], donors)))
        return lines

    def _choices(self, game: Game) -> list["Resupply"]:
        return [Resupply([h], donors) for h in self.needy(game) if (donors := _donors(game, [h]))]

    def prompt(self, game: Game) -> Prompt:
        needy, choices = self.needy(game), self._choices(game)
        if not choices:
            return Prompt("No unit can be given emergency supply.", "done")
        text = (
            f"Out of supply: {listed(needy)}. Any can be supplied again if units of twice its "
            "size in the same theatre go without."
        )
        return Prompt(text, str(choices[0]), game.at(needy[0]))

    def buttons(self, game: Game) -> list[Offer]:
        return [
            Offer(f"{o.units[0]} from {' '.join(o.donors)}", str(o)) for o in self._choices(game)
        ]


@dataclass
class Resupply(Order):
    kind = "resupply"
    units: list[str]
    donors: list[str]

    def __str__(self) -> str:
        donors = ["from", *self.donors] if self.donors else []
        return " ".join(["resupply", *self.units, *donors])

    def apply(self, game: Game) -> None:
        question = asked(game, Emergency)
        for handle in self.units:
            if handle not in question.needy(game):
                raise Illegal(f"{handle} has not been cut off by the enemy's strikes", "11.2")
        donors = self.donors or _donors(game, self.units)
        for handle in donors:
            if game.units[handle].unsupplied or game.inactive(handle):
                raise Illegal(f"{handle} has no supply to give", "11.2")
        if len({_theatre(game, handle) for handle in (*self.units, *donors)}) > 1:
            raise Illegal("Those units are not all in one theatre", "11.2")
        if game.size(donors) < (price := PRICE * game.size(self.units)):
            raise Illegal(
                f"{price} stacking points must go without, not {game.size(donors)}", "11.2"
            )
        question.begun, self.donors = True, donors
        game.change_all(self.units, unsupplied=False)
        game.change_all(donors, unsupplied=True, donor=True)
        game.report(
            "supply.emergency",
            "11.2",
            question.side,
            units=[*self.units, *donors],
            rescued=self.units,
            donors=donors,
        )


def recover(game: Game) -> None:
    """11.3."""
    for side in SIDES:
        own = [h for h in game.counters if game.side_of(h) == side and game.units[h].unsupplied]
        game.change_all(own, unsupplied=False, donor=False)
        if own:
            game.report("recovery.supply", "11.3", side, units=own)


def _supplied(phrase: Phrase, side: Side, wanted: bool) -> list[str]:
    game = phrase.game
    return replace(phrase, side=side).units(
        lambda h: bool(game.units[h].hex) and game.units[h].unsupplied != wanted
    )


def _unsupply(phrase: Phrase) -> Order:
    return Unsupply(_supplied(phrase, enemy_of(phrase.side), True))


def _resupply(phrase: Phrase) -> Order:
    donors = phrase.clause("from", "using")
    return Resupply(
        _supplied(phrase, phrase.side, False),
        _supplied(donors, phrase.side, True) if donors else [],
    )


VERBS = (
    Verb(("unsupply",), "unsupply UNITS", "Choose the enemy units that go unsupplied", _unsupply),
    Verb(
        ("resupply",),
        "resupply UNITS from UNITS",
        "Give emergency supply; with no `from`, the units furthest back go without",
        _resupply,
    ),
)
