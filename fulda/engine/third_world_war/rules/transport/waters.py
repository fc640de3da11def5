"""13.1 and 13.4: which waters are open to a side."""

from collections.abc import Set

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side, enemy_of

from ...game import Game

STRAITS, AEGEAN, BLACK_SEA, NORWEGIAN_SEA = "straits", "aegean", "black-sea", "norwegian-sea"


def holds_the_keys(game: Game, side: Side, zone: str) -> bool:
    """Whether the side may use the zone, and holds the places that it needs for that (13.4.1)."""
    sea = game.scenario.outline.seas.get(zone)
    if not sea or side not in sea.groups:
        return False
    keys = (game.scenario.place_hexes.get(name) for name in sea.needs)
    return all(at and game.holds(side, at) for at in keys)


def _run_the_straits(game: Game, side: Side) -> tuple[Set[Hex], Set[Hex]]:
    """13.4.2.1: the hexes that a route from the side's own sea can enter, and pass through."""

    def work() -> tuple[Set[Hex], Set[Hex]]:
        scenario, around = game.scenario, game.board.neighbours
        zone = scenario.region(f"zone-{STRAITS}")
        narrows = {at for at in zone if at in scenario.sea or at in scenario.region("channel")}
        mouths = {n for at in narrows for n in around[at] if n in scenario.sea} - zone
        shore = (
            at for at in zone if at in game.enemy_hexes(side) and at not in game.neutral_ground
        )
        covered = {n for at in shore for n in (at, *around[at])}
        home = AEGEAN if side == "west" else BLACK_SEA
        entered = [at for at in mouths if scenario.naval_zone.get(at) == home]
        water = narrows | mouths
        for at in entered:
            if at not in covered:
                entered += [n for n in around[at] if n in water and n not in entered]
        return set(entered), set(entered) - covered

    return game.memo("straits", work, of=enemy_of(side))


def straits_open_throughout(game: Game) -> bool:
    """To the Pact (13.4.2.2)."""
    return any(
        game.scenario.naval_zone.get(at) == AEGEAN for at in _run_the_straits(game, "east")[0]
    )


def closed(game: Game, side: Side, at: Hex, coasting: bool = False) -> Illegal | None:
    """Why the side's ships cannot reach a coastal hex. `coasting` is between home ports."""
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
        if at not in entered and passed.isdisjoint(game.board.neighbours[at]):
            where = game.board.describe(at)
            return Illegal(f"The enemy on the shore closes the Straits to {where}", "13.4.2.1")
    return None


def is_source(game: Game, side: Side, port: Hex) -> bool:
    """8.2.1, 8.2.2. A disputed sea supplies nobody, and the Aegean never the Pact."""
    scenario = game.scenario
    zone = scenario.naval_zone.get(port, "")
    if zone == NORWEGIAN_SEA and game.state.norwegian_sea != side:
        return False
    if (zone, side) == (AEGEAN, "east") or not holds_the_keys(game, side, zone):
        return False
    return not closed(game, side, port)
