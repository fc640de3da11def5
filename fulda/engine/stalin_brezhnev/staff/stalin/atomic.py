"""Section 13 for the staff: what a bomb is worth, and how much prestige to spend on it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product
from statistics import fmean

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.title import Advice
from fulda.engine.staff.wording import clause, sentence, spot

from ...rules.stalin.atomic import bombs
from ...rules.stalin.atomic.strikes import Strike
from ...rules.stalin.books.book import held
from ...rules.stalin.game import StalinGame
from .. import weights
from ..battles import strength
from ..situation import Situation

_FACES = range(1, 7)
WORTH_A_BOMB = 3.0
GOOD_TARGET = 15.0
"""A target worth this much gets the turn's even share of the prestige that is left."""
MOST_SHARES = 1.3
"""The most that the best targets get, in even shares."""
IN_CONTACT = 1.25
"""Survivors within reach are disrupted for the attack, and the gap can be used."""
REACH = 4
CLEARED = 0.6
"""The share of a prize within reach that is credited for wiping out its garrison."""
MENACE = 0.5
"""The share of each prize at risk that is put down to the stacks that could reach it."""
MARCH = 8
LAST_FEW = 3
"""With no more oil cities or capitals left than this, the west may have only as many turns."""
LOST_PORT = 6.0
"""9.15: a bomb ruins the port for the west."""


@cache
def effect(modifier: int, steps: int) -> tuple[float, float]:
    """The steps that a stack loses on average, and the chance that it loses them all."""
    losses = [min(max(a + b + modifier, 0), steps) for a, b in product(_FACES, _FACES)]
    return fmean(losses), losses.count(steps) / len(losses)


def damage(game: StalinGame, handles: Sequence[str], at: Hex) -> float:
    """What a bomb would cost these units, on average."""
    steps = game.total_steps(handles)
    whole = strength(game, handles) + weights.LAST_STEP * len(handles)
    return whole * effect(bombs.modifier(game, at), steps)[0] / steps


def crowding(game: StalinGame, handles: Sequence[str], at: Hex) -> float:
    """How much better a target the stack is than its best unit alone."""
    best = max(handles, key=lambda handle: strength(game, [handle]))
    return max(damage(game, handles, at) - damage(game, [best], at), 0.0)


def armed(game: StalinGame, side: Side) -> bool:
    """Whether the side has bombs that it can safely use."""
    return side == "east" or game.state.prestige > max(_FACES) // 2


def _menaces(situation: Situation, game: StalinGame) -> defaultdict[Hex, float]:
    """What each enemy stack threatens. A prize is shared among those in reach, by strength."""
    found = defaultdict[Hex, float](float)
    stacks = {} if situation.doctrine.last_word else game.stacks[enemy_of(situation.side)]
    might = {at: strength(game, stack) for at, stack in sorted(stacks.items())}
    for prize, value in situation.prizes.items():
        if not situation.wanted(prize):
            near = [at for at in might if might[at] and game.board.distance(at, prize) <= MARCH]
            total = sum(might[at] for at in near) + strength(game, game.stack(prize))
            for at in near:
                found[at] += MENACE * value * might[at] / total
    return found


def _horizon(game: StalinGame) -> int:
    """The turns over which prestige has to last."""
    left = game.scenario.outline.turns + 1 - game.state.turn
    goals = (book.marked("oil") or book.capitals - game.neutral_hexes for book in game.open_books())
    falling = any(len(held(game, "west", goal)) <= LAST_FEW < len(goal) for goal in goals)
    return min(left, LAST_FEW) if falling else left


def _worth(situation: Situation, game: StalinGame, at: Hex, menace: float) -> float:
    side, stack = situation.side, game.stack(at)
    near = any(n in game.stacks[side] for n in game.scenario.within(at, REACH))
    if situation.doctrine.last_word and not near:
        return 0.0
    wiped = effect(bombs.modifier(game, at), game.total_steps(stack))[1]
    value = damage(game, stack, at) + menace * wiped
    if near:
        value = IN_CONTACT * value + CLEARED * situation.wanted(at) * (1 + wiped) / 2
    if at in game.book(at).ports(game) and (near or side == "east"):
        value += LOST_PORT / 2 if side == "east" else -LOST_PORT
    return value


def _mean_cost(game: StalinGame, at: Hex) -> float:
    return fmean(bombs.prestige_cost(game, at, die) for die in _FACES)


def _spent(game: StalinGame) -> float:
    """What this turn's western strikes have cost on average, cities aside."""
    made, open_ground = game.state.strikes.get("west", 0), min(game.scenario.overland)
    total = 0.0
    for earlier in range(made):
        game.state.strikes["west"] = earlier
        total += _mean_cost(game, open_ground)
        game.state.strikes["west"] = made
    return total


def _western(game: StalinGame, targets: dict[Hex, float], most: int, patience: float) -> list[Hex]:
    """Prestige is shared out over the turns to come, and no roll can take the last of it."""
    state, spent, chosen = game.state, _spent(game), list[Hex]()
    share = (state.prestige + spent) / _horizon(game) / patience
    left = state.prestige
    while len(chosen) < most:
        costs = {at: _mean_cost(game, at) for at in targets if at not in chosen}
        open_to_us = [
            at
            for at, cost in costs.items()
            if bombs.prestige_cost(game, at, max(_FACES)) < left
            and spent + cost / 2 <= share * min(targets[at] / GOOD_TARGET, MOST_SHARES)
        ]
        if not open_to_us:
            break
        chosen.append(at := max(open_to_us, key=lambda at: targets[at] / costs[at]))
        spent += costs[at]
        left -= bombs.prestige_cost(game, at, max(_FACES))
        state.strikes["west"] = state.strikes.get("west", 0) + 1
    return chosen


def _soviet(game: StalinGame, targets: dict[Hex, float], patience: float) -> list[Hex]:
    """13.1: a bomb on Turn 1 frees the west's, so it must be worth more than their answer."""
    best = max(targets, key=targets.__getitem__)
    answer = max((damage(game, s, at) for at, s in game.stacks["east"].items()), default=0.0)
    return [best] if game.state.turn > 1 or targets[best] > answer * patience else []


def strikes(situation: Situation, game: StalinGame, interrupting: bool = False) -> Advice | None:
    """The bombs worth dropping now. The rest of the phase waits to see what they do."""
    side = situation.side
    if bombs.cannot_strike(game, side) or game.commanded is not None:
        return None
    menaces = _menaces(situation, game)
    targets = {
        at: value
        for at in sorted(game.stacks[enemy_of(side)])
        if game.in_play(at)
        and at not in game.neutral_hexes
        and (value := _worth(situation, game, at, menaces[at])) >= WORTH_A_BOMB
    }
    if not targets:
        return None
    most, patience = 1 if interrupting else len(targets), situation.temper.patience
    if side == "east":
        hexes = _soviet(game, targets, patience)
    else:
        hexes = _western(game, targets, most, patience)
    if not hexes:
        return None
    lines = [
        f"{Strike(side, at, True)}  # {' '.join(game.stack(at))} {spot(game, at)}" for at in hexes
    ]
    clauses = [clause(game, "drop the bomb around", hexes)]
    if not interrupting:
        clauses.append("then ask again for the rest of the phase")
    return Advice(sentence(clauses, ""), lines)


def triggers(game: StalinGame, side: Side) -> list[str]:
    """Sandown 4.7 wins at once, so paratroops by those cities are bombed before they can attack."""
    cities = [at for book in game.scenario.books for at in book.place("Jerusalem", "Tel Aviv")]
    if side == "east" or not cities:
        return []
    return [f"preempt steps 1 for {' '.join(sorted(cities))}", "cities allow"]
