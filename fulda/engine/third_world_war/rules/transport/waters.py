"""13.1 and 13.4: which waters are open to a side."""

from collections.abc import Iterable

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.wargame.areas import Area
from fulda.engine.wargame.derived import derived

from ...game import Game

STRAITS, AEGEAN, BLACK_SEA, NORWEGIAN_SEA = "straits", "aegean", "black-sea", "norwegian-sea"


_HOME_SEAS = {"west": AEGEAN, "east": BLACK_SEA}


def holds_the_keys(game: Game, side: Side, zone: str) -> bool:
    """Whether the side may use the zone, and holds the places that it needs for that (13.4.1)."""
    sea = game.scenario.outline.seas.get(zone)
    if not sea or side not in sea.groups:
        return False
    keys = (game.scenario.place_hexes.get(name) for name in sea.needs)
    return all(at and game.holds(side, at) for at in keys)


@derived
def _run_the_straits(game: Game, side: Side) -> tuple[Area, Area]:
    """13.4.2.1: the hexes that a route from the side's own sea can enter, and pass through."""
    scenario, links = game.scenario, game.scenario.grid.touching
    sea, neutral = scenario.area(scenario.sea), scenario.area(game.neutral_ground)
    zone, channel, home = (
        scenario.area(scenario.region(name))
        for name in (f"zone-{STRAITS}", "channel", f"zone-{_HOME_SEAS[side]}")
    )
    narrows = zone & (sea | channel)
    mouths = (links.around(narrows) & sea) - zone
    shore = (zone & game.occupied(enemy_of(side))) - neutral
    covered, water = shore | links.around(shore), narrows | mouths
    passed = links.flood((mouths & home) - covered, water - covered)
    return (mouths & home) | passed | (links.around(passed) & water), passed


def straits_open_throughout(game: Game) -> bool:
    """To the Pact (13.4.2.2)."""
    return any(
        game.scenario.naval_zone.get(at) == AEGEAN for at in _run_the_straits(game, "east")[0]
    )


def closed(game: Game, side: Side, at: Hex, coasting: bool = False) -> Illegal | None:
    """Why the side's ships cannot reach a coastal hex. `coasting` is between home ports.

    The scenario lists each side's zones (13.1.1, 13.1.2). The Straits have more rules (13.4.2).
    """
    scenario, state = game.scenario, game.state
    zone = scenario.naval_zone.get(at, "")
    if not (sea := scenario.outline.seas.get(zone)) or side not in sea.groups:
        return Illegal(f"Your ships cannot reach {game.board.describe(at)}", "13.1")
    if not coasting and not holds_the_keys(game, side, zone):
        return Illegal(f"You need {' and '.join(sea.needs)} for that in the {sea.name}", "13.4.1")
    if zone == NORWEGIAN_SEA and state.norwegian_sea == enemy_of(side):
        return Illegal("The enemy controls the Norwegian Sea", "13.4.3.2")
    if zone == AEGEAN and side == "east" and state.sortie is None:
        return Illegal("The Aegean is closed until the Black Sea Fleet sorties", "13.1.2")
    if zone == STRAITS and side == "west" and state.sortie is not None:
        return Illegal("The Black Sea Fleet's sortie has closed the Straits", "13.4.2.2")
    if zone == STRAITS:
        entered, passed = _run_the_straits(game, side)
        if at not in entered and not any(n in passed for n in game.board.neighbours[at]):
            where = game.board.describe(at)
            return Illegal(f"The enemy on the shore closes the Straits to {where}", "13.4.2.1")
    return None


def _is_source(game: Game, side: Side, port: Hex) -> bool:
    zone = game.scenario.naval_zone.get(port, "")
    if zone == NORWEGIAN_SEA and game.state.norwegian_sea != side:
        return False
    return (zone, side) != (AEGEAN, "east") and not closed(game, side, port)


def sources(game: Game, side: Side, ports: Iterable[Hex]) -> list[Hex]:
    """8.2.1, 8.2.2. A disputed sea supplies nobody, and the Aegean never the Pact."""
    seas: dict[str | None, list[Hex]] = {}
    for port in ports:
        seas.setdefault(game.scenario.naval_zone.get(port), []).append(port)
    # Only in the Straits does one port differ from the next.
    alike = [*([port] for port in seas.pop(STRAITS, ())), *seas.values()]
    return [port for group in alike if _is_source(game, side, group[0]) for port in group]
