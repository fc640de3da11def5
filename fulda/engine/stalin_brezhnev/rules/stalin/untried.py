"""Pincher 10.4 and Sandown 10.9: units whose strength nobody knows until they fight."""

from fulda.engine.core.events import Modifier

from ...state import Attack
from .game import StalinGame

_FACES = 6


def rule_for(game: StalinGame, handle: str) -> str:
    return (
        "10.4"
        if game.side_of(handle) == "west"
        else game.book(game.at(handle)).second_formations_rule
    )


def _deal(game: StalinGame, handle: str) -> str:
    """The strength is drawn only now, so there is no secret to keep before."""
    used = set(game.state.dealt.values())
    left = [row for row in game.scenario.untried[handle] if row not in used]
    if not game.rehearsing:
        return game.draw(left, 1)[0]
    # A sheet is rehearsed once for each face of the die, so the faces span the pool.
    left.sort(key=lambda row: game.counters[row].factors(False), reverse=True)
    return left[(game.roll() - 1) * (len(left) - 1) // (_FACES - 1)]


def reveal(game: StalinGame, attack: Attack) -> None:
    for handle in filter(game.untried, game.in_order([*attack.units, *game.stack(attack.target)])):
        side, rule = game.side_of(handle), rule_for(game, handle)
        game.state.dealt[handle] = _deal(game, handle)
        lost = [] if any(game.factors(handle)[:2]) else [handle]
        at, factors = game.at(handle), game.factors(handle)
        game.report("reveal", rule, side, units=[handle], lost=lost, at=at, factors=factors)
        if lost:
            game.eliminate(handle)
            attack.hollow = sorted({*attack.hollow, side})


def shifts(game: StalinGame, attack: Attack) -> list[Modifier]:
    """One column against a side, however many of its units were 0-0."""
    rules = {"west": "10.4", "east": game.book(attack.target).second_formations_rule}
    return [
        Modifier("0-0 unit", rules[side], -1 if side == attack.side else 1)
        for side in attack.hollow
    ]
