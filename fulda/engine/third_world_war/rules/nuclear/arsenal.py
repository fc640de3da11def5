"""23.3, 23.5 and 23.6: the attack points that a side has, where they may fall, and the score."""

import math
from collections.abc import Iterable
from fractions import Fraction

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side
from fulda.engine.core.text import counted

from ...game import Game
from ...setup.nuclear import BATTLEFIELD, STRATEGIC, UNLIMITED
from ...state import Weapon

OPTION = "nuclear"


def in_play(game: Game) -> bool:
    return OPTION in game.state.options


def exchanged(game: Game) -> bool:
    """23.4: these effects outlast the level."""
    return game.state.nuclear.peak == STRATEGIC


def allowance(game: Game, side: Side, weapon: Weapon) -> int:
    state = game.state.nuclear
    full = game.scenario.nuclear.allowance(weapon, state.level)
    return full // 2 if side in state.halved else full  # 23.2.1


def left(game: Game, side: Side, weapon: Weapon) -> int:
    """By what both sides know: bombs that are in the air have not been counted."""
    return allowance(game, side, weapon) - game.state.nuclear.used.get(side, {}).get(weapon, 0)


def too_few(game: Game, count: int, spare: int, weapon: Weapon) -> Illegal | None:
    if count <= spare:
        return None
    if not in_play(game):
        return Illegal(f"This game is played without the option `{OPTION}`", "23.1")
    points = counted(spare, f"{weapon} attack point")
    return Illegal(f"At nuclear level {game.state.nuclear.level} you have {points} left", "23.3")


def spend(game: Game, side: Side, weapon: Weapon, count: int) -> None:
    state = game.state.nuclear
    used = state.used.setdefault(side, {})
    used[weapon] = used.get(weapon, 0) + count
    if side not in state.fired:
        state.fired.append(side)


def spared(game: Game, side: Side, at: Hex) -> Illegal | None:
    """23.5."""
    scenario = game.scenario
    if at not in scenario.cities:
        return None
    where = game.board.describe(at)
    if scenario.country[at] in game.state.surrendered:
        return Illegal(f"{where} is a city of a nation that has surrendered", "23.5")
    if game.owner(at) == side and at not in game.neutral_ground:
        return Illegal(f"{where} is a city of your own side", "23.5")
    return None


def strongest_first(game: Game, handles: Iterable[str]) -> list[str]:
    return sorted(handles, key=lambda h: -game.counters[h].attack - game.counters[h].defence)


def adjustment(game: Game) -> int:
    """23.6. Levels of victory are whole numbers, so an odd half point never counts."""
    state, total = game.state.nuclear, Fraction()
    if not state.peak:
        return 0
    rows = game.scenario.nuclear.points
    for row in rows:
        total += row.first_use if state.peak == 1 else 0
        total += row.limited * sum(BATTLEFIELD <= level < UNLIMITED for level in state.past)
        total += row.unlimited * sum(level >= UNLIMITED for level in state.past)
    for at in state.devastated:
        major = at in game.scenario.intact.major_cities
        total += max(row.major_city if major else row.minor_city for row in rows)
    return math.floor(total)
