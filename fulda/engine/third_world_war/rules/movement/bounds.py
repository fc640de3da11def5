"""The countries and theatres that are closed to a side or a unit, whoever holds them."""

from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side
from fulda.engine.wargame.derived import derived

from ...game import Game
from ...scenario import Scenario
from ...setup.ruins import RUINS
from ..diplomacy import limits
from ..nations import rivalry

GUEST = "US"
"""The one nation that a neutral host admits (16.3.6)."""
RIVAL = "15.4.1.2"
BREAKABLE = (RIVAL, "15.6", "20.3.1", limits.SAUDI)
"""The bounds that a retreat crosses if it has no other way."""
_REVOLT = "5.4.2"
_ONE_WAY = (RIVAL, "15.6", limits.SAUDI, limits.SOVIET_BORDER, _REVOLT)
"""A unit that finds itself on the wrong side of one may stay, but once out cannot go back."""
_EXPEDITIONS = {"SE": ("NO", "16.3.7"), "IQ": ("IR", "16.3.5")}
"""Where each expeditionary force must go first."""


class Bound(NamedTuple):
    regions: tuple[str, ...]
    """As `Scenario.region` names them."""
    rule: str
    inside: bool = False
    """It must stay in them, not out of them."""

    def shut(self, scenario: Scenario) -> frozenset[Hex]:
        return scenario.beyond(*self.regions) if self.inside else scenario.region(*self.regions)


Bounds = tuple[Bound, ...]


def _aloofness(nation: str) -> str:
    return "16.3.3" if nation == "FI" else "16.3.7"


def of_neutrals(game: Game, side: Side, nation: str = "") -> Bounds:
    """What neutrals and violated neutrals allow a side's forces, air units included."""
    state, found = game.state, []
    for code in state.passage:
        if side == "east":
            found.append(Bound((f"{code}-south",), "16.2.1.1"))
        elif game.neutral(code):
            found.append(Bound((code,), "16.3.3"))
    if side == "west":
        found += [Bound((code,), _aloofness(code)) for code in state.aloof if code != nation]
    found += [Bound((code,), _REVOLT) for code in game.in_revolt]
    closed = [code for code in state.hosts if game.neutral(code) and nation not in (GUEST, code)]
    return (*found, *(Bound((code,), "16.3.6") for code in closed))


@derived
def of_side(game: Game, side: Side, nation: str) -> Bounds:
    """On the ground, the cities devastated last turn are shut too."""
    found, burning = of_neutrals(game, side, nation), f"{RUINS}-{game.state.turn - 1}"
    return (*found, Bound((burning,), "23.4.1")) if game.board.with_feature(burning) else found


def at_home(game: Game, handle: str) -> str:
    """The neutral country of its own in which a unit stands, and may move if it is in the war."""
    scenario, at = game.scenario, game.units[handle].hex
    home = scenario.homeland(game.nation(handle))
    return home if at and scenario.country[at] == home and game.neutral(home) else ""


def destination(game: Game, handle: str) -> tuple[str, str] | None:
    """Where an expeditionary unit that has yet to leave home must go, and the rule."""
    return _EXPEDITIONS.get(at_home(game, handle)) if game.units[handle].side else None


def _theatres(game: Game, handle: str) -> tuple[str, ...]:
    """22.2. Some armies have a choice (22.3): the Odessa army's counters list both (22.3.2).

    A tank army follows the first of its units to enter (22.3.1).
    """
    counter, unit, scenario = game.counters[handle], game.units[handle], game.scenario
    if counter.army in scenario.outline.whole_armies and not (unit.hex or unit.voyage):
        army = (h for h, each in game.counters.items() if each.army == counter.army)
        for first in game.alive(army)[:1]:
            return scenario.commands([scenario.theatre[game.at(first)]])
    return scenario.commands(counter.theatres)


def _all(game: Game, handle: str) -> Bounds:
    counter, scenario, state = game.counters[handle], game.scenario, game.state
    nation, side = counter.nation, game.side_of(handle)
    found = [*of_side(game, side, nation)]

    def keep_in(rule: str, *regions: str) -> None:
        found.append(Bound(regions, rule, inside=True))

    if "territorial" in counter.traits:
        keep_in("15.1.3", nation)
    if game.reacting and side == "west":
        if nation == scenario.outline.early_reaction:
            keep_in("15.10.3.2", nation)
        else:
            keep_in("15.9.3", scenario.outline.forward_movement)
    if scenario.nations[nation].confined:
        keep_in("20.3.1", nation)
    if nation in state.aloof:
        keep_in(_aloofness(nation), nation)
    if bound_for := destination(game, handle):
        keep_in(bound_for[1], nation, bound_for[0])
    if counter.entry == "breakdown":
        keep_in("15.6", "theatre-northern")
    if "theatres" in state.options and (theatres := _theatres(game, handle)):
        keep_in("22.2", *(f"theatre-{key}" for key in theatres))
    if scenario.diplomacy:
        found += map(Bound._make, limits.of_ground_unit(game, handle))
    found += [Bound((code,), RIVAL) for code in rivalry.countries(game, handle)]
    return tuple(found)


def in_force_and_ahead(game: Game, handle: str) -> tuple[Bounds, Bounds]:
    """Those that bind a unit where it stands, and those that will once it is within them."""
    every, at = _all(game, handle), game.units[handle].hex
    ahead = [b for b in every if b.rule in _ONE_WAY and at in b.shut(game.scenario)]
    if not ahead:
        return every, ()
    return tuple(bound for bound in every if bound not in ahead), tuple(ahead)


def of_unit(game: Game, handle: str) -> Bounds:
    return in_force_and_ahead(game, handle)[0]


def _name(scenario: Scenario, region: str) -> str:
    first, _, rest = region.partition("-")
    if first == "theatre":
        return f"the {scenario.theatres[rest].name if rest in scenario.theatres else rest} theatre"
    if first == RUINS:
        return "the cities devastated last turn"
    country = scenario.board.info.countries.get(first, first)
    return country + (" south of the Arctic line" if rest == "south" else "")


def broken(game: Game, who: str, bounds: Bounds, at: Hex) -> Illegal | None:
    scenario = game.scenario
    for bound in bounds:
        if at in bound.shut(scenario):
            where = " or ".join(_name(scenario, region) for region in bound.regions)
            return Illegal(
                f"{who} must stay {'in' if bound.inside else 'out of'} {where}", bound.rule
            )
    return None
