"""Which objective each unit makes for, or defends."""

from collections import Counter
from itertools import product
from statistics import median
from typing import NamedTuple

from fulda.engine.core.board import Hex

from ..rules.command import readiness
from ..rules.logistics import assets, detachments
from ..rules.movement import legs
from ..scenario import FAR, MP
from . import bills, chances, weights
from .situation import Situation, roads_from

_A_DETOUR = 6
_A_RAID = 9 * MP
"""A move and a bonus move, and a little for an enemy that is on its way."""
A_DASH = 8 * MP
"""A move and a bonus move."""
_RELIEF = 2.0
"""How much nearer another unit must be before a Cadre is spared garrison duty."""


class Task(NamedTuple):
    goal: Hex
    slack: float = 0.0
    """How near will do, in movement points."""
    rear: bool = False
    """It guards a supply source."""
    dash: bool = False
    """It can drive into its goal in this phase."""


def tasks(situation: Situation) -> dict[str, Task]:
    game = situation.game
    troops = [h for h in game.troops(situation.side) if not game.frozen(h)]
    if situation.ordered:
        return dict.fromkeys(troops, Task(situation.ordered))
    guards = _rearguard(situation, troops)
    troops = [handle for handle in troops if handle not in guards]
    if not situation.goals:
        return guards
    if situation.presses:
        return _thrusts(situation, troops) | guards
    return _sectors(situation, troops) | _garrisons(situation, troops) | guards


def _rearguard(situation: Situation, troops: list[str]) -> dict[str, Task]:
    """3.14: a unit for one supply source, if raiders could drive or fly to them all."""
    game, enemy = situation.game, situation.enemy
    sources = situation.sources(situation.side)
    roads = [situation.open_road(at) for at in sources]
    raiders = [
        at
        for at in situation.fighting(enemy)
        if any(road.get(at, FAR) <= _A_RAID for road in roads)
    ]
    fliers = [
        handle
        for handle in detachments.waiting(game, enemy, "airmobile")
        if any(
            detachments.depth(game, enemy, at)
            < assets.value(game, game.nation(handle), "transport")
            for at in sources
        )
    ]
    if 2 * (len(raiders) + len(fliers)) < len(sources):
        return {}
    empty = set(sources) - set(game.stacks[situation.side])
    raid = roads_from(game, enemy, raiders, _A_RAID, through=FAR)
    if not fliers and any(raid[at] == FAR for at in empty):
        return {}
    able = [h for h in troops if game.size(h) and not game.units[h].out_of_contact]
    pairs = (
        (situation.distance(game.at(h), at) + bills.worth(game, h), h, at)
        for h in able
        for at in sources
    )
    return {handle: Task(at, rear=True) for _, handle, at in sorted(pairs)[:1]}


def _thrusts(situation: Situation, troops: list[str]) -> dict[str, Task]:
    """Each army makes for one objective, and the nearest unit for each that lies empty."""
    game, held = situation.game, situation.game.stacks[situation.enemy]
    armies: dict[str, list[str]] = {}
    for handle in troops:
        if game.counters[handle].corps:
            armies.setdefault(game.counters[handle].corps, []).append(handle)
    hardship, needed = {}, {}
    for goal, worth in situation.goals.items():
        around = (h for at in (goal, *game.scenario.country[goal]) for h in held.get(at, ()))
        size = sum(map(game.size, around))
        cover = [game.charts.terrain[game.units[h].terrain].defence for h in held.get(goal, ())]
        hardship[goal] = max(cover, default=0) / 2 + size / 4 - worth / 10
        needed[goal] = max(weights.AN_ASSAULT, 2 * size)
    far = {
        (army, goal): median(situation.distance(game.at(h), goal) for h in units) + hardship[goal]
        for army, units in armies.items()
        for goal in hardship
    }
    sent, found = Counter[Hex](), dict[str, Task]()
    while armies:
        army, goal = min(
            ((army, goal) for army in armies for goal in hardship),
            key=lambda pair: far[pair] + _A_DETOUR * sent[pair[1]] / needed[pair[1]],
        )
        units = armies.pop(army)
        sent[goal] += sum(map(game.size, units))
        found |= dict.fromkeys(units, Task(goal))
    for handle in troops:
        at = game.at(handle)
        cost, goal = min((situation.distance(at, g) + hardship[g], g) for g in sent or hardship)
        own = found.setdefault(handle, Task(goal)).goal
        if situation.distance(at, own) + hardship[own] > cost + 2 * _A_DETOUR:
            found[handle] = Task(goal)  # It has been parted from its army.
    able = [h for h in troops if game.size(h) and not game.units[h].spent]
    for goal in (goal for goal in hardship if goal not in held and able):
        cost, handle = min((situation.distance(game.at(h), goal), h) for h in able)
        if cost <= 2 * _A_DETOUR:
            found[handle] = Task(goal)
    return found | (_dashes(situation, troops) if situation.approach.storm else {})


def _dashes(situation: Situation, troops: list[str]) -> dict[str, Task]:
    """A unit of its own for each empty objective that one can reach without a fight."""
    game, leg = situation.game, situation.game.leg
    moving = [h for h in (leg.units if leg else ()) if not legs.halted(game, h)]
    able = [
        handle
        for handle in troops
        if game.size(handle) and (handle in moving or not readiness.unready(game, handle))
    ]
    empty = (at for at in game.state.objectives if at not in game.stacks[situation.enemy])
    offers = []
    for goal, handle in product(empty, able):
        first, bonus = legs.ALLOWANCES["initial"], legs.ALLOWANCES["bonus"]
        if leg and handle in moving:
            first, bonus = legs.left(leg, handle), bonus * (leg.kind == "initial")
        if (cost := situation.free_road(goal)[game.at(handle)]) <= first + bonus:
            # Before the enemy's reserves can move, and by the unit that an attack will miss least.
            fresh = not (leg and leg.used.get(handle))
            missed = game.size(handle) + chances.equipment(game, handle, "clear")
            late = handle not in moving, cost > first
            offers.append((late, fresh, missed if cost <= first else cost, handle, goal))
    found: dict[str, Task] = {}
    for *_, handle, goal in sorted(offers):
        task = Task(goal, dash=True)
        if handle not in found and task not in found.values():
            found[handle] = task
    return found


def _garrisons(situation: Situation, troops: list[str]) -> dict[str, Task]:
    """One unit for each objective, since the Pact takes an empty one by walking in."""
    game = situation.game
    sound = [h for h in troops if game.size(h) and not game.units[h].out_of_contact]

    def cost(handle: str, goal: Hex) -> float:
        counter = game.counters[handle]
        unfit = (_RELIEF if counter.kind == "cadre" else 0) + (0 if counter.primary else 1)
        return situation.distance(game.at(handle), goal) + (unfit if game.at(handle) != goal else 0)

    found: dict[str, Task] = {}
    for _, handle, goal in sorted((cost(h, g), h, g) for h in sound for g in situation.goals):
        if handle not in found and Task(goal) not in found.values():
            found[handle] = Task(goal)
    return found


def _sectors(situation: Situation, troops: list[str]) -> dict[str, Task]:
    """Whole divisions go where the enemy's weight is least matched."""
    game, groups = situation.game, dict[str, list[str]]()
    for handle in troops:
        groups.setdefault(game.counters[handle].division or handle, []).append(handle)
    coming = dict.fromkeys(situation.goals, 1.0)
    for _, goal, size in situation.thrusts:
        coming[goal] += size
    far = {
        (name, goal): sum(situation.distance(game.at(h), goal) for h in units) / len(units)
        for name, units in groups.items()
        for goal in coming
    }
    sent, found = Counter[Hex](), dict[str, Task]()
    while groups:
        needs = {goal: 5 * size / (6 + sent[goal]) for goal, size in coming.items()}
        name, goal = max(product(groups, coming), key=lambda pair: needs[pair[1]] - far[pair])
        units = groups.pop(name)
        sent[goal] += sum(map(game.size, units))
        found |= dict.fromkeys(units, Task(goal, slack=2.5))
    return found
