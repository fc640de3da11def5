"""Which objective each unit makes for, or defends."""

from collections import Counter
from typing import NamedTuple

from ...core.board import Hex
from ..world import MP
from .situation import Situation

_AN_ASSAULT = 18
"""The size sent against a defended objective: three divisions."""
_A_DETOUR = 6
_RELIEF = 2.0
"""How much nearer another unit must be before a Cadre is spared garrison duty."""


class Task(NamedTuple):
    goal: Hex
    slack: float = 0.0
    """How near will do, in movement points."""


def tasks(situation: Situation) -> dict[str, Task]:
    game = situation.game
    troops = [h for h in game.troops(situation.side) if not game.frozen(h)]
    if situation.ordered:
        return dict.fromkeys(troops, Task(situation.ordered))
    if not situation.goals:
        return {}
    if situation.presses:
        return _thrusts(situation, troops)
    garrisons = _garrisons(situation, troops)
    return _sectors(situation, troops) | garrisons


def _thrusts(situation: Situation, troops: list[str]) -> dict[str, Task]:
    """Each objective draws the nearest units until it has enough, the easiest first."""
    game, held = situation.game, situation.game.stacks[situation.enemy]
    starts = situation.fighting(situation.side)
    room, hardship = Counter[Hex](), {}
    for goal, worth in situation.goals.items():
        road = situation.open_road(goal)
        direct = min((road[at] for at in starts if at in road), default=0)
        barred = situation.advance.get(goal, direct + _A_DETOUR * MP) - direct
        cover = [game.charts.terrain[game.units[h].terrain].defence for h in held.get(goal, ())]
        hardship[goal] = barred / MP + (1 + max(cover) / 2 if cover else 0) - worth / 10
        room[goal] = _AN_ASSAULT if cover else 1
    pairs = sorted(
        (situation.distance(game.at(h), goal) + hardship[goal], h, goal)
        for h in troops
        for goal in situation.goals
    )
    nearest: dict[str, tuple[float, Hex]] = {}
    found: dict[str, Task] = {}
    for cost, handle, goal in pairs:
        least, _ = nearest.setdefault(handle, (cost, goal))
        if handle not in found and room[goal] > 0 and cost <= least + _A_DETOUR:
            found[handle] = Task(goal)
            room[goal] -= game.size(handle)
    return {handle: Task(goal) for handle, (_, goal) in nearest.items()} | found


def _garrisons(situation: Situation, troops: list[str]) -> dict[str, Task]:
    """One unit for each objective, since the Pact takes an empty one by walking in."""
    game = situation.game
    sound = [h for h in troops if game.size(h) and not game.units[h].out_of_contact]

    def cost(handle: str, goal: Hex) -> float:
        counter = game.counters[handle]
        unfit = _RELIEF * (counter.kind == "cadre") + (not counter.primary)
        return situation.distance(game.at(handle), goal) + unfit * (game.at(handle) != goal)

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
        name, goal = max(
            ((name, goal) for name in groups for goal in coming),
            key=lambda pair: 5 * coming[pair[1]] / (6 + sent[pair[1]]) - far[pair],
        )
        units = groups.pop(name)
        sent[goal] += sum(map(game.size, units))
        found |= dict.fromkeys(units, Task(goal, slack=2.5))
    return found
