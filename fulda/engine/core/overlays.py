"""Reach, supply, threat and objectives, as tints for a map."""

from collections.abc import Sequence

from .game import Game
from .sides import Side, enemy_of
from .view import Shading


def reach(game: Game, handles: Sequence[str]) -> list[Shading]:
    found = game.title.ground.reach(game, handles)
    points = game.title.touches.points
    sure = {at: points(route.cost) for at, route in found.items() if route.sure}
    lucky = {at: points(route.cost) for at, route in found.items() if not route.sure}
    return _shown(
        Shading(label="Can reach, for so many MP", tone="good", hexes=list(sure), figures=sure),
        Shading(label="If the dice allow", tone="fair", hexes=list(lucky), figures=lucky),
    )


def supply(game: Game, handles: Sequence[str]) -> list[Shading]:
    """Where some or all of these units would be out of supply; the rest is left clear to read."""
    nations = {game.scenario.counters[handle].nation: handle for handle in reversed(handles)}
    areas = [game.title.ground.supplied_area(game, handle) for handle in nations.values()]
    land = [at for at, cell in game.board.cells.items() if cell.terrain != "sea"]
    served = {at: sum(at in area for area in areas) for at in land}
    partly = [at for at in land if 0 < served[at] < len(areas)]
    return _shown(
        Shading(label="No supply for some nations", tone="fair", hexes=partly),
        Shading(label="Out of supply", tone="bad", hexes=[at for at in land if not served[at]]),
    )


def threat(game: Game, side: Side) -> list[Shading]:
    """Where the enemy could attack next turn; heavily means 3 to 1 on a typical unit."""
    strengths = game.title.ground.threats(game, side)
    defences = sorted(face.defence for face in game.view(side).faces if face.side == side)
    heavy = 3 * defences[len(defences) // 2] if defences else 0
    strong = [at for at, strength in strengths.items() if strength >= heavy]
    weak = [at for at, strength in strengths.items() if strength < heavy]
    return _shown(
        Shading(label=f"Enemy can bring {heavy}+", tone="bad", hexes=strong),
        Shading(label="Enemy can attack", tone="fair", hexes=weak),
    )


def objectives(game: Game, side: Side) -> list[Shading]:
    held, enemy = game.title.touches.objectives(game), enemy_of(side)
    by = {each: [at for at in held if held[at] == each] for each in (side, enemy, None)}
    return _shown(
        Shading(label=f"Held: {game.side_name(side)}", tone="good", hexes=by[side]),
        Shading(label=f"Held: {game.side_name(enemy)}", tone="bad", hexes=by[enemy]),
        Shading(label="Held by neither", tone="fair", hexes=by[None]),
    )


def _shown(*shadings: Shading) -> list[Shading]:
    return [shading for shading in shadings if shading.hexes]
