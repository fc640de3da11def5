"""10.3: the Strategic Air Mission Resolution Phase."""

from collections.abc import Mapping, Sequence

from fulda.engine.core.sides import SIDES, Side, enemy_of

from ...game import Game, Step
from ...state import Mission
from .. import topics
from ..logistics import arrivals
from ..politics import france
from ..questions import Choice
from . import allocation, nuclear, planes
from .superiority import STRATEGIC, Contest, Dogfight

_RULES = {"infrastructure": "10.3.2", "airfields": "10.3.3", "sams": "10.3.4"}


class StrategicAir(Step):
    """10.2.6: strategic missions fly now, and tactical ones wait for the activations."""

    name = "doomsday-strategic-air"

    def run(self, game: Game) -> None:
        allocation.rate_ground_support(game)
        # The Bounce boxes fight (10.4.1.1) with no `_Result` to follow, so for no VP (10.4.1.3).
        game.push(Contest(), _Sequence(), Dogfight(box="bounce"), _StandDown())


class _Sequence(Step):
    name = "doomsday-strike-sequence"

    def run(self, game: Game) -> None:
        for side in SIDES:
            for plane in planes.in_box(game, side, "superiority"):
                planes.send(game, plane)
        game.push(_NextBox(side=game.state.advantage))


class _NextBox(Choice):
    name = "doomsday-strike-order"
    topic = topics.TARGETS
    cites = "10.3"

    def asks(self, game: Game) -> str:
        return "Which box of strikes is resolved next?"

    def options(self, game: Game) -> Mapping[str, str]:
        """One's own suppression comes first, and the enemy's last."""
        boxes = [(self.side, box) for box in STRATEGIC]
        boxes += [(enemy_of(self.side), box) for box in reversed(STRATEGIC)]
        return {
            f"{s} {box}": f"{game.side_name(s)} {box}"
            for s, box in boxes
            if planes.in_box(game, s, box)
        }

    def take(self, game: Game, answer: str) -> None:
        side = next(each for each in SIDES if answer.startswith(each))
        box = next(each for each in STRATEGIC if answer.endswith(each))
        game.push(_NextBox(side=self.side))
        if box in _RULES:
            _raid(game, side, box)
            return
        for plane in planes.in_box(game, side, box):
            target = game.state.aircraft[plane].target
            planes.send(game, plane)
            if box == "nuclear":
                nuclear.detonate(game, side, target)
            else:
                arrivals.land_lift(game, target)


def _airfield_box(game: Game, side: Side, raiders: Sequence[str]) -> str:
    """The one named for a raider, or else the enemy's busiest."""
    named = (game.state.aircraft[plane].target for plane in raiders)
    boxes = allocation.open_to_attack(game, side)
    return next(
        filter(None, named), max(boxes, key=lambda box: allocation.launches(game, box), default="")
    )


def crater(game: Game, box: str, count: int) -> dict[str, int]:
    fields = game.state.airfields[box]
    fields.damaged = min(fields.count, fields.damaged + count)
    if box == "FR":
        france.provoke(game, "raid")
    return {"damaged": fields.damaged, "airfields": fields.count}


def _raid(game: Game, side: Side, mission: Mission) -> None:
    raiders, enemy = planes.in_box(game, side, mission), enemy_of(side)
    box = _airfield_box(game, side, raiders)
    through = [plane for plane in raiders if planes.survives_sams(game, plane, mission)]
    hits, dice = 0, []
    for plane in through:
        needed = planes.rating(game, plane, "strategic")
        if mission == "airfields" and planes.has(game, plane, "tornado"):
            needed += 1
        die = game.roll()
        if die == 1:
            hits += 2 if needed >= 1 else 1
        elif die <= needed:
            hits += 1
        dice.append((plane, die, needed))
        planes.send(game, plane)
    if mission == "infrastructure":
        effect = {"infrastructure": nuclear.wreck(game, enemy, hits)}
    elif mission == "airfields":
        effect = crater(game, box, hits) if box else {}
    else:
        stores = game.stores[enemy]
        stores.suppressed = min(stores.sams, stores.suppressed + 2 * hits)
        effect = {"sams": planes.sam_value(game, enemy)}
    game.report(
        "strike",
        _RULES[mission],
        side,
        count=hits,
        mission=mission,
        sent=len(raiders),
        dice=dice,
        box=box if mission == "airfields" else "",
        effect=effect,
    )


class _StandDown(Step):
    name = "doomsday-stand-down"

    def run(self, game: Game) -> None:
        """15.1.2: an airlift flies only in the turn in which it comes."""
        for plane in game.state.aircraft:
            if planes.has(game, plane, "reforger"):
                planes.send(game, plane)
