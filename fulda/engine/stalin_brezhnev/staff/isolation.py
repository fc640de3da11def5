"""Cutting enemy hexes off from supply by ringing them with zones of control."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import enemy_of
from fulda.engine.staff.wording import spot

from .squads import Squads


def isolate(squads: Squads, hexes: Sequence[Hex]) -> bool:
    """Close the whole ring, or move nobody. The fewest and weakest units do it."""
    game, overland = squads.game, squads.game.scenario.overland
    enemy = game.occupied(enemy_of(squads.side))
    pocket = list(game.scenario.links.flood(game.scenario.grid.area(hexes), enemy))
    leaks = {n for at in pocket for n in overland[at]}.difference(pocket, game.cities(squads.side))

    def sealed(at: Hex) -> set[Hex]:
        return {at, *game.board.neighbours[at]}

    leaks = leaks.difference(*map(sealed, squads.settled))
    stands: dict[str, Hex] = {}
    while leaks:
        options = [
            (-len(leaks & sealed(at)), game.factors(handle).defence, squad.costs[at], at, handle)
            for at in {n for leak in leaks for n in sealed(leak)}
            for squad in squads.free
            if at in squad.costs
            for handle in squad.units
            if handle not in stands and not game.closed([handle], at)
        ]
        if not options:
            return False
        *_, at, handle = min(options)
        stands[handle] = at
        leaks -= sealed(at)
    why = f"cut off the {game.side_name(enemy_of(squads.side))} units {spot(game, hexes[0])}"
    sent = [squads.send([handle], [at], why) for handle, at in stands.items()]
    return all(sent)
