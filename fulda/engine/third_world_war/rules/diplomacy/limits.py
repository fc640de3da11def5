"""20.3, 20.4.4 and 20.5: what forces may not do before their cards are played, or the war comes."""

from collections.abc import Iterator

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side
from fulda.engine.wargame.areas import Area

from ...game import Game
from ...setup.cards import IRAN, SAUDI_ARABIA, SUPERPOWERS
from . import deck

SAUDI, SOVIET_BORDER = "20.3.8", "20.5.2.1.5"
_SOVIET = SUPERPOWERS["east"]

Limit = tuple[tuple[str, ...], str, bool]
"""Regions, the rule, and whether a unit must stay in them or out of them."""


def pre_war(game: Game) -> bool:
    """Whether the limits of 20.5.2 and 20.5.2.1 hold. NATO may mobilize first (20.5.5)."""
    return bool(game.scenario.diplomacy) and not game.at_war


def in_europe(game: Game, handle: str) -> bool:
    """A unit that is off the map counts where it is bound, or else on its own front."""
    scenario, unit = game.scenario, game.units[handle]
    if plane := game.aircraft.get(handle):
        return (unit.base or plane.theatre) in scenario.europe
    if at := unit.hex or (unit.voyage and unit.voyage.port):
        return scenario.theatre[at] in scenario.europe
    return bool(scenario.europe) and game.counters[handle].front != "gulf"


def dormant(game: Game, handle: str) -> Illegal | None:
    """Why a ground or air unit does nothing at all in this turn."""
    if not game.scenario.diplomacy or game.war_turn > 0 or game.reacting:
        return None
    side, soviet = game.side_of(handle), game.nation(handle) == _SOVIET
    if not in_europe(game, handle):
        if soviet and game.clock("southern-districts") is None and game.clock("east") is None:
            return Illegal(f"{handle} waits for the southern districts to mobilize", "20.4.4.5")
    elif not game.at_war:
        if not (side == "west" and game.clock("west")):  # 20.5.5.2
            return Illegal(f"Europe is at peace, so {handle} waits", "20.5.2.1.1")
    elif side == "east" and not soviet:
        return Illegal(f"Only Soviet forces make the early attack, not {handle}", "20.5.1.2.1")
    return None


def of_forces(game: Game, handle: str) -> Iterator[Limit]:
    """The ground that a unit may not enter, attack or fly missions over."""
    if not game.scenario.diplomacy:
        return
    scenario, side = game.scenario, game.side_of(handle)
    if game.nation(handle) == SUPERPOWERS[side] and not deck.has_played(game, side, "invasion"):
        yield (IRAN,), "20.4.4.7", False
    if game.at_war:
        return
    if side == "west":
        yield (_SOVIET,), SOVIET_BORDER, False
    europe = tuple(f"theatre-{key}" for key in scenario.europe)
    if europe and not in_europe(game, handle):
        yield europe, "20.5.2.1.1", False
    elif europe and side == "west":
        yield europe, "20.5.5.3", True
        for code in scenario.pact_in_europe:
            if game.side_of_nation(code) == "east":  # Not Romania, in the Balkan Entente.
                yield (code,), "20.5.5.3", False


def of_ground_unit(game: Game, handle: str) -> Iterator[Limit]:
    yield from of_forces(game, handle)
    if game.nation(handle) == SAUDI_ARABIA:
        entered = game.state.diplomacy.us_in_iran
        freed = SAUDI_ARABIA in game.state.invaded or game.side_of(handle) == "east"
        if not freed and (entered is None or entered == game.state.turn):
            yield (SAUDI_ARABIA,), SAUDI, True


def no_flight(game: Game, handle: str, theatre: str) -> Illegal | None:
    if pre_war(game) and (theatre in game.scenario.europe or in_europe(game, handle)):
        return Illegal("Before the war no mission is flown over Europe, or from it", "20.5.2.1.1")
    return None


def no_transfer(game: Game, handle: str, theatre: str) -> Illegal | None:
    if pre_war(game) and (theatre in game.scenario.europe) != in_europe(game, handle):
        rule = "20.5.5.3" if in_europe(game, handle) else "20.5.2.1.1"
        return Illegal(f"{handle} cannot cross between Europe and the Gulf before the war", rule)
    return None


def no_strike(game: Game, side: Side, at: Hex | None) -> Illegal | None:
    """With no hex, it is a deep strike."""
    if not pre_war(game):
        return None
    scenario = game.scenario
    if not at:
        return Illegal("There are no deep strikes before the war", "20.5.2.1.2")
    if scenario.theatre[at] in scenario.europe:
        return Illegal("Europe is at peace", "20.5.2.1.1")
    if side == "west" and scenario.country[at] == _SOVIET:
        return Illegal("Before the war NATO flies nothing over the Soviet Union", "20.5.2.1.5")
    return None


def no_transport(game: Game, side: Side) -> Illegal | None:
    mobilized = side == "west" and game.clock("west")  # 20.5.5.2
    if pre_war(game) and not mobilized and not deck.has_played(game, side, "alert"):
        card = deck.charts(game).card(side, "alert")
        return Illegal(f"Before the war, transport needs {card}", "20.5.2.1.3")
    return None


def no_assault(game: Game, side: Side) -> Illegal | None:
    if pre_war(game) and not deck.has_played(game, side, "invasion"):
        card = deck.charts(game).card(side, "invasion")
        return Illegal(f"Before the war, an assault needs {card}", "20.5.2.1.3")
    return None


def closed_to_zones(game: Game, side: Side) -> Area:
    """Before the war: 20.5.2.1.5, and Europe's borders are those of neutrals (20.5.2.1.1)."""
    scenario = game.scenario
    abroad = scenario.grid.everywhere - scenario.gulf - game.countries_of(side)
    soviet = scenario.area(scenario.region(_SOVIET)) & scenario.gulf
    return abroad | soviet if side == "west" else abroad
