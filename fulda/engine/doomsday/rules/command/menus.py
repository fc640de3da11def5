"""Buttons for the orders that would otherwise have to be typed: an attack, a march, a plan."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sheets import sheet
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.steps import Offer, Offers
from fulda.engine.core.text import listed, split_sheet
from fulda.engine.wargame.areas import Gaps

from ...game import Game
from ..movement import zones
from . import plans

ATTACK, ADVANCE, PLAN = "attack", "advance", "plan"
_STRIKING_DISTANCE = 4
_RESERVE_HEXES = 6
"""5 MP Cross-Country bring a unit from this far to the ring around a combat (7.5.3)."""
_GOALS = 20


def _holders(game: Game, at: Hex) -> str:
    units = listed(game.stack(at), limit=3)
    return " · ".join(filter(None, [game.board.locate(at), units]))


def targets(game: Game, side: Side, units: Sequence[str]) -> list[Hex]:
    """The enemy's hexes near these units, nearest first."""
    grid = game.scenario.grid
    away = Gaps(grid.touching, grid.area(map(game.at, units)), _STRIKING_DISTANCE + 1)
    held = game.stacks[enemy_of(side)]
    near = [at for at in held if away[at] <= _STRIKING_DISTANCE]
    return sorted(near, key=lambda at: (away[at], at))


def attacks(game: Game, side: Side, units: Sequence[str], picks: Sequence[str]) -> Offers:
    near = targets(game, side, units)
    if not picks or picks[0] not in near:
        offers = [Offer(_holders(game, at), pick=at) for at in near]
        return Offers("Pick a target, to see your chances.", offers, game.front(side))
    at, line = picks[0], f"attack {picks[0]}"
    if failed := sheet.check(game, side, split_sheet(line)):
        return Offers(str(failed[0].refusal), [], at)
    text = game.title.odds(game.sandbox(side), side, [at]).text
    return Offers(text, [Offer("Attack", line), Offer("Attack, and stay", f"{line} stay")], at)


def goals(game: Game, hq: str) -> list[Hex]:
    """Objectives, then NATO's cities, each nearest the HQ first, and one hex for a place."""
    board, prizes = game.board, game.state.objectives
    cities = {at for at in game.scenario.cities if game.scenario.owner.get(at) == "west"}
    found: dict[str, Hex] = {}
    for at in sorted(
        {*prizes, *cities}, key=lambda at: (at not in prizes, board.distance(game.at(hq), at), at)
    ):
        found.setdefault(board.settlement[at].name if at in board.settlement else at, at)
    return list(found.values())[:_GOALS]


def marches(game: Game, hq: str, units: Sequence[str]) -> Offers:
    who = f"{hq} with {' '.join(units)}" if units else hq
    offers = [
        Offer(
            game.board.locate(at) + (", an objective" if at in game.state.objectives else ""),
            f"advance {who} toward {at}",
        )
        for at in goals(game, hq)
    ]
    return Offers(
        f"Where does {hq} send {listed(list(units)) or 'its units'}?", offers, game.at(hq)
    )


def _reserves(game: Game, side: Side, at: Hex) -> list[str]:
    """Cadres first, since each brings its division."""
    free = [
        handle
        for handle in game.troops(side)
        if 1 < game.board.distance(game.at(handle), at) <= _RESERVE_HEXES
        and game.commands(handle)
        and game.size(handle)
        and not (game.frozen(handle) or zones.pinned(game, handle))
    ]
    return sorted(
        free, key=lambda h: (game.counters[h].kind != "cadre", game.board.distance(game.at(h), at))
    )


def planning(game: Game, side: Side, picks: Sequence[str]) -> Offers:
    held = sorted(game.stacks[side], key=lambda at: (game.gap(side, at), at))
    if picks and (at := picks[0]) in held:
        offers = [
            Offer(
                f"{h}{' and its division' if game.counters[h].kind == 'cadre' else ''}"
                f" · {game.board.locate(game.at(h))}",
                f"plan if {at} attacked send {h} to {at}",
            )
            for h in _reserves(game, side, at)
        ]
        return Offers(f"Who goes to {game.board.describe(at)} if it is attacked?", offers, at)
    filed = game.state.plans.get(side, [])
    offers = [Offer(f"Drop plan {n}", f"plan drop {n}") for n in range(1, len(filed) + 1)]
    if len(filed) < plans.MOST_PLANS:
        offers += [Offer(_holders(game, at), pick=at) for at in held if _reserves(game, side, at)]
    lines = [f"{n}. {plans.told(game, side, plan)}" for n, plan in enumerate(filed, 1)]
    return Offers("\n".join(["Which hex needs a reserve plan?", *lines]), offers, game.front(side))
