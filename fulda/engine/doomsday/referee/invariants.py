"""Invariants that no position may break."""

from collections import Counter

from fulda.engine.core.errors import Flaw
from fulda.engine.core.sides import SIDES, enemy_of
from fulda.engine.core.text import those

from ..game import Game
from ..rules.air import planes
from ..rules.command.phase import Command
from ..rules.logistics.replacements import MOST
from ..rules.movement import stacking
from ..rules.victory_points import MOST as MOST_POINTS
from ..rules.victory_points import REFUGEES


def _pieces(game: Game) -> list[str]:
    found: list[str] = []
    for handle, unit in game.units.items():
        at, counter = unit.hex, game.counters[handle]
        enemy = enemy_of(counter.side)
        broken = {
            "is in two places, or none": len(
                [place for place in (at, unit.box, unit.eliminated) if place]
            )
            != 1,
            "is in play after its nation has left": counter.nation in game.state.departed
            and not unit.eliminated,
            "has lost more size than it had": game.steps_left(handle) < 0,
            "has a movement mode outside an activation": unit.mode and not game.state.activation,
            "is an HQ in the Replacements box": counter.is_hq and unit.box == "replacements",
        }
        if at:
            broken |= {
                "is in a hex that cannot be entered": at not in game.scenario.land,
                "is in a hex that holds both sides": at in game.stacks[enemy]
                or at in game.apart[enemy],
                "is in a hex that the enemy controls": game.control(at) == enemy,
                "stands in fallout": at in game.state.fallout,
                "is Deployed in terrain that its hex lacks": unit.terrain
                not in ("clear", *game.scenario.terrains(at)),
            }
        found += [Flaw(f"{handle} {fault}", row=handle, value=at) for fault in those(broken)]
    return found


def _tracks(game: Game) -> list[str]:
    state, found = game.state, []
    for side, stores in game.stores.items():
        limits = {
            "victory": (0, MOST_POINTS),
            "infrastructure": (2, MOST),
            "supply": (0, MOST),
            "replacements": (0, MOST),
            "suppressed": (0, stores.sams),
        }
        found += [
            f"{side} {name} is off its track"
            for name, (low, high) in limits.items()
            if not low <= getattr(stores, name) <= high
        ]
    found += [
        f"{box} has more damaged airfields than airfields"
        for box, f in state.airfields.items()
        if not 0 <= f.damaged <= f.count
    ]
    found += [
        f"{at} has fieldworks and no unit"
        for at in state.works
        if not any(at in game.stacks[s] for s in SIDES)
    ]
    if not 0 <= state.refugees <= REFUGEES:
        found.append("there are too many refugees")
    return found


def _markers(game: Game) -> list[str]:
    """Every SNAFU marker is in the cup or on a unit. A rule case fills its cup as it likes."""
    if not game.state.dice.secrets:
        return []
    markers = Counter(game.state.snafu)
    for handle, unit in game.units.items():
        markers.update(f"{game.side_of(handle)} {kind}" for kind in unit.snafus)
    return (
        ["SNAFU markers have appeared or vanished"]
        if markers != Counter(game.charts.cup("snafu"))
        else []
    )


def faults(game: Game) -> list[str]:
    state, question = game.state, game.question
    found = _pieces(game) + _tracks(game) + _markers(game)
    targets = Counter(attack.target for attack in state.attacks)
    found += [f"{at} has two combat chits" for at, count in targets.items() if count > 1]
    if isinstance(question, Command):
        unfinished = state.activation or state.legs or state.attacks or state.fight or state.blocked
        if unfinished:
            found.append("an activation has left something unfinished")
        strays = (
            h
            for side in SIDES
            for box in ("superiority", "nuclear")
            for h in planes.in_box(game, side, box)
        )
        found += [f"{plane} never flew its mission" for plane in strays]
    if (question and question.name == "doomsday-hq") and (
        crowded := stacking.overstacked(game, question.side)
    ):
        found.append(f"{crowded[0]} is overstacked after the check")
    return found
