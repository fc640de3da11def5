"""16.3.1: the attack that Albania's chit may demand."""

from fulda.engine.core.sides import Side

from ...game import Game
from ...state import Attack
from ..nations import neutrals
from . import attackers, declaring, odds


def declare_attacks(game: Game, side: Side) -> None:
    """An attack still owed in the second impulse is declared at its first chance."""
    state = game.state
    impulses = [
        s for s in game.scenario.sequence[: state.stage] if s.side == side and "impulse" in s.flags
    ]
    for nation in list(state.owes_attack) if len(impulses) > 1 else ():
        foe = neutrals.chit(game, nation).attacks
        chances = [
            Attack(target=at, units=own)
            for at in attackers.in_contact(game, side)
            if foe in map(game.nation, game.stack(at)) and not attackers.declared(game, at)
            if (
                own := [h for h in attackers.full_force(game, side, at) if game.nation(h) == nation]
            )
        ]
        if chances:
            attack = max(chances, key=lambda each: odds.assess(game, each).level)
            declaring.declare(game, attack)
            game.report("declaration.owed", "16.3.1", side, units=attack.units, at=attack.target)
