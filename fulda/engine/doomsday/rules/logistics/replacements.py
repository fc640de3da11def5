"""12.2 and 15.2: rebuilding, refitting, and a Cadre's gifts to its division."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.view import Mark
from fulda.engine.wargame.questions.orders import one_unit

from ...game import Game, Order, Phrase, Verb
from ...setup.charts import GONE
from ...setup.counters import SLOTS, Slot
from .. import topics
from ..casualties import spare_steps
from ..command import lines
from ..movement import legs
from ..movement.entering import enter
from ..questions import NONE, Choice

MOST = 15  # 1.2.1


def cost(game: Game, handle: str) -> int:
    return max(1, game.counters[handle].size_points)


def depots(game: Game, handle: str) -> list[str]:
    """The HQs at which it may be rebuilt: its own first, then the nearest to the enemy."""
    counter = game.counters[handle]
    hqs = game.hqs(counter.side)
    national = [hq for hq in hqs if game.nation(hq) == counter.nation]
    if counter.side == "east":  # NORTHAG and CENTAG are Army HQs (3.6.5), and GSFG is not.
        national = [hq for hq in national if game.counters[hq].kind == "corps"]
    found = national or [hq for hq in hqs if game.counters[hq].kind == "army-group"]
    return sorted(found, key=lambda hq: (hq != counter.corps, game.gap(counter.side, game.at(hq))))


def cannot_rebuild(game: Game, handle: str) -> Illegal | None:
    stock = game.stores[game.side_of(handle)].replacements
    if game.units[handle].box != "replacements":
        return Illegal(f"{handle} is not in the Replacements box", "15.2")
    if why := game.neutral(handle):
        return why
    if cost(game, handle) > stock:
        return Illegal(
            f"{handle} costs {cost(game, handle)} Replacements, and you have {stock}", "15.2"
        )
    return None if depots(game, handle) else Illegal(f"{handle} has no HQ to form at", "15.2")


@dataclass
class Rebuild(Order):
    kind = "muster"
    unit: str
    hq: str = ""

    def __str__(self) -> str:
        return f"rebuild {self.unit} at {self.hq}" if self.hq else f"rebuild {self.unit}"

    def apply(self, game: Game, rule: str = "15.2") -> None:
        handle, side = self.unit, game.side_of(self.unit)
        refuse(cannot_rebuild(game, handle))
        if (hq := self.hq or depots(game, handle)[0]) not in depots(game, handle):
            raise Illegal(f"{handle} must form at an HQ of its own nation", "15.2")
        game.stores[side].replacements -= cost(game, handle)
        mark = Mark(kind="arrival", side=side, path=[game.at(hq)])
        game.report("arrival.rebuilt", rule, side, units=[handle], mark=mark, hq=hq)
        enter(game, handle, game.at(hq))


class NewCadre(Choice):
    name = "doomsday-cadre"
    topic = topics.CADRES
    cites = "12.2.2"
    cadre: str

    def scopes(self, game: Game) -> list[str]:
        return game.scopes([self.cadre])

    def asks(self, game: Game) -> str:
        return f"Rebuild {self.cadre} now for {cost(game, self.cadre)} Replacements, at which HQ?"

    def options(self, game: Game) -> Mapping[str, str]:
        hqs = [] if cannot_rebuild(game, self.cadre) else depots(game, self.cadre)
        return {hq: f"At {hq}" for hq in hqs} | {NONE: "Not now"}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        return options[0] if self.policy(game).option == "replace" else NONE

    def take(self, game: Game, answer: str) -> None:
        if answer != NONE:
            Rebuild(self.cadre, answer).apply(game, self.cites)


def cannot_refit(game: Game, handle: str) -> Illegal | None:
    counter, unit, leg = game.counters[handle], game.units[handle], game.leg
    if not leg or handle not in leg.units or handle in game.activation.settled:
        return legs.halted(game, handle)
    if counter.kind != "cadre" and counter.size != "XX":
        return Illegal("Only a division or a Cadre refits from Replacements", "15.2")
    if handle in (leg.mover, *leg.finished, *game.activation.engaged):
        return Illegal(
            f"{handle} has already acted, and a refit takes its whole activation", "15.2"
        )
    if not lines.linked(game, handle):
        return Illegal(f"{handle} has no line of communication", "15.2")
    if not unit.primary + unit.secondary:
        return Illegal(f"{handle} has lost no equipment", "15.2")
    return (
        None
        if game.stores[counter.side].replacements
        else Illegal("You have no Replacements", "15.2")
    )


@dataclass
class Refit(Order):
    kind = "refit"
    unit: str
    slots: Sequence[Slot]
    steps: int | None

    def __str__(self) -> str:
        only = self.slots if len(self.slots) == 1 else ()
        return " ".join(["refit", self.unit, *only, str(self.steps or "")]).strip()

    def apply(self, game: Game) -> None:
        refuse(cannot_refit(game, self.unit))
        unit, side = game.units[self.unit], game.side_of(self.unit)
        most = min(game.stores[side].replacements, sum(map(unit.losses, self.slots)))
        if not most or (self.steps or 0) > most:
            raise Illegal(f"At most {most} of those steps can be replaced", "15.2")
        legs.begin_move(game.state.legs[-1], self.unit)
        left = steps = self.steps or most
        for slot in self.slots:
            given = min(left, unit.losses(slot))
            game.change(self.unit, **{slot: unit.losses(slot) - given})
            left -= given
        game.stores[side].replacements -= steps
        game.activation.settled.append(self.unit)
        game.activation.resting.append(self.unit)
        game.report("check.refit", "15.2", side, units=[self.unit], count=steps)


@dataclass
class Transfer(Order):
    kind = "muster"
    unit: str
    what: Slot | None
    """With none, a size."""

    def __str__(self) -> str:
        return f"transfer {self.what or 'size'} to {self.unit}"

    def _source(self, game: Game, cadre: str, slot: Slot) -> Slot | None:
        """The Cadre's slot of the same equipment, or else of the same kind."""
        rows, nation = game.charts.equipment, game.nation(cadre)
        wanted, carries = game.counters[self.unit].carries(slot), game.counters[cadre].carries
        stocked = [s for s in SLOTS if carries(s) and game.units[cadre].losses(s) < GONE]
        kind = rows[game.nation(self.unit), wanted].kind
        alike = [s for s in stocked if rows[nation, carries(s)].kind == kind]
        return min(alike, key=lambda s: carries(s) != wanted, default=None)

    def illegal(self, game: Game) -> Illegal | None:
        handle, unit, cadre = self.unit, game.units[self.unit], game.counters[self.unit].division
        if cadre not in game.counters or cadre == handle or not lines.reaches(game, handle, cadre):
            return Illegal(f"{handle} is not in range of a Cadre of its own", "12.2.1")
        if not (unit.losses(self.what) if self.what else unit.size_losses):
            return Illegal(f"{handle} has no such loss", "12.2.1")
        if not (self._source(game, cadre, self.what) if self.what else spare_steps(game, cadre)):
            return Illegal(f"{cadre} has none of that to give", "12.2.1")
        return None

    def apply(self, game: Game) -> None:
        refuse(self.illegal(game))
        cadre = game.counters[self.unit].division
        taken = self._source(game, cadre, self.what) if self.what else None
        for handle, field, change in ((self.unit, self.what, -1), (cadre, taken, 1)):
            name = field or "size_losses"
            game.change(handle, **{name: getattr(game.units[handle], name) + change})
        game.report(
            "check.transfer",
            "12.2.1",
            game.side_of(cadre),
            units=[self.unit],
            cadre=cadre,
            slot=self.what,
        )


def _rebuild(phrase: Phrase) -> Order:
    game, where = phrase.game, phrase.clause("at")
    unit = one_unit(phrase, lambda handle: game.units[handle].box == "replacements")
    return Rebuild(unit, where.units(lambda h: game.counters[h].is_hq)[0] if where else "")


def _refit(phrase: Phrase) -> Order:
    slots, steps = [slot for slot in SLOTS if phrase.flag(slot)], phrase.number()
    return Refit(one_unit(phrase), slots or SLOTS, steps)


def _transfer(phrase: Phrase) -> Order:
    what = next((slot for slot in SLOTS if phrase.flag(slot)), None)
    if not what and not phrase.flag("size"):
        raise phrase.malformed("Say `size`, `primary` or `secondary`")
    phrase.flag("to")
    return Transfer(one_unit(phrase), what)


REBUILD = Verb(
    ("rebuild",),
    "rebuild UNIT at HQ",
    "Bring back a lost unit for its size in Replacements",
    _rebuild,
)
REFIT = Verb(
    ("refit",), "refit UNIT primary 2", "An active division or Cadre buys back equipment", _refit
)
TRANSFER = Verb(
    ("transfer",),
    "transfer size to UNIT",
    "A Cadre gives one of its units a step of `size`, `primary` or `secondary`",
    _transfer,
)
