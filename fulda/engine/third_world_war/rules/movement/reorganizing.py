"""15.5 and 15.6: Soviet divisions as mountain divisions, and as regiments."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.steps import Offer, Prompt, asked
from fulda.engine.core.text import listed
from fulda.engine.wargame.questions.orders import OnUnits

from ...game import Game, Order, Phrase, Verb
from ...state import Unit
from .. import stacking
from ..nations import activity
from ..questions import Opportunity, after
from .passage import out_of_bounds

NORTHERN = "northern"


def forms(game: Game, division: str, entry: str) -> list[str]:
    """A division's regiments (`breakdown`) or its mountain form (`alternate`)."""
    return [h for h in game.scenario.forms.get(division, ()) if game.counters[h].entry == entry]


def _change(game: Game, old: Sequence[str], new: Sequence[str], like: Unit) -> None:
    at, like = like.hex, like.model_copy(update={"hex": None})
    for handle in old:
        game.put(handle, None)
        game.replace(handle, Unit(replaced=True))
    for handle in new:
        game.replace(handle, like)
        game.put(handle, at)


class Organizing(Opportunity):
    name = "tww-mountain-divisions"
    units: list[str]

    takes = frozenset({"mountain"})
    precedes = after("mountain") | after("commit") | {"commit"}
    cites = "15.5"

    def concerns(self, game: Game) -> list[str]:
        return self.units

    def forced(self, game: Game) -> list[str] | None:
        return None if self.units else []

    def prompt(self, game: Game) -> Prompt:
        text = f"{listed(self.units)} may be taken as mountain divisions, now or never."
        return Prompt(text, f"mountain {self.units[0]}", game.units[self.units[0]].hex)

    def buttons(self, game: Game) -> list[Offer]:
        return [Offer(game.counters[h].name, f"mountain {h}") for h in self.units]


def offer_mountain_divisions(game: Game, handles: Sequence[str]) -> None:
    if able := [handle for handle in handles if forms(game, handle, "alternate")]:
        game.push(Organizing(side=game.side_of(able[0]), units=able))


class Mountain(OnUnits[Game]):
    kind = "mountain"

    def apply(self, game: Game) -> None:
        question = asked(game, Organizing)
        if wrong := [handle for handle in self.units if handle not in question.units]:
            raise Illegal(f"{wrong[0]} cannot be taken as a mountain division now", "15.5")
        for handle in self.units:
            question.units.remove(handle)
            new = forms(game, handle, "alternate")[:1]
            _change(game, [handle], new, game.units[handle])
            game.report("organization.mountain", "15.5", question.side, units=new, division=handle)


def _ready(game: Game, handles: Sequence[str]) -> None:
    for handle in handles:
        refuse(game.absent(handle), activity.idle(game, handle))
        if game.units[handle].reorganized:
            raise Illegal(f"{handle} has already been reorganized in this phase", "15.6.1")
        if game.units[handle].landing:
            raise Illegal(f"{handle} is making an opposed landing", "13.3.1")


@dataclass
class Split(Order):
    kind = "move"
    division: str

    def __str__(self) -> str:
        return f"split {self.division}"

    def check(self, game: Game) -> list[str]:
        if not (regiments := forms(game, self.division, "breakdown")):
            raise Illegal(f"{self.division} is not a division that can break down", "15.6")
        _ready(game, [self.division])
        if game.scenario.theatre[game.at(self.division)] != NORTHERN:
            raise Illegal("Divisions break down only in the Northern theatre", "15.6")
        refuse(stacking.no_room(game, regiments, game.at(self.division), [self.division]))
        return regiments

    def apply(self, game: Game) -> None:
        regiments = self.check(game)
        like = game.units[self.division].model_copy(update={"reorganized": True})
        _change(game, [self.division], regiments, like)
        game.report(
            "organization.split",
            "15.6.2",
            game.side_of(self.division),
            units=regiments,
            division=self.division,
        )


@dataclass
class Rebuild(Order):
    kind = "move"
    division: str

    def __str__(self) -> str:
        return f"rebuild {self.division}"

    def check(self, game: Game) -> list[str]:
        regiments = forms(game, self.division, "breakdown")
        if not regiments or not game.units[self.division].replaced:
            raise Illegal(f"{self.division} is not broken down", "15.6.3")
        _ready(game, regiments)
        if len(set(map(game.at, regiments))) > 1:
            raise Illegal(f"{listed(regiments)} must be in one hex", "15.6.3")
        at = game.at(regiments[0])
        refuse(out_of_bounds(game, self.division, at))
        refuse(stacking.no_room(game, [self.division], at, regiments))
        return regiments

    def apply(self, game: Game) -> None:
        regiments = self.check(game)
        parts = [game.units[handle] for handle in regiments]
        worst = ("spent", "unsupplied", "donor", "busy", "engaged", "halted", "disarmed")
        like = Unit(
            hex=parts[0].hex,
            disruptions=math.ceil(sum(part.disruptions for part in parts) / len(parts)),
            lifted_until=min(part.lifted_until for part in parts),
            reorganized=True,
            **{name: max(getattr(part, name) for part in parts) for name in worst},
        )
        _change(game, regiments, [self.division], like)
        game.report(
            "organization.rebuilt",
            "15.6.3",
            game.side_of(self.division),
            units=[self.division],
            at=like.hex,
            regiments=regiments,
        )


def choices(game: Game, handles: Sequence[str]) -> list[Offer]:
    """The breakdowns and build-ups open to these units."""
    found = {}
    for handle in handles:
        parent = game.counters[handle].parent
        order = Rebuild(parent) if parent else Split(handle)
        with suppress(Illegal):
            order.check(game)
            label = f"Build up {parent}" if parent else f"Break down {handle}"
            found[label] = Offer(label, str(order))
    return list(found.values())


def _division(phrase: Phrase) -> str:
    """Named itself, or by its regiments."""
    counters = phrase.game.counters
    named = {counters[h].parent or h if h in counters else h for h in phrase.units()}
    if len(named) != 1:
        raise phrase.malformed("Name one division")
    return named.pop()


VERBS = (
    Verb(
        ("mountain",),
        "mountain UNITS",
        "Take motor rifle divisions as mountain divisions, as they are set up or arrive",
        Mountain.read,
    ),
    Verb(
        ("split", "breakdown"),
        "split DIVISION",
        "Break a Soviet division down into three regiments, in the Northern theatre",
        lambda phrase: Split(_division(phrase)),
    ),
    Verb(
        ("rebuild", "buildup"),
        "rebuild DIVISION",
        "Build a division up from its three regiments, in one hex",
        lambda phrase: Rebuild(_division(phrase)),
    ),
)
