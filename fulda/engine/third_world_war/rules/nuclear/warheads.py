"""23.3.2: nuclear bombs, and what a warhead does on each kind of strike."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.text import counted
from fulda.engine.core.view import Mark

from ...game import Game
from ...setup.nuclear import BATTLEFIELD, DEEP
from ...state import Mission, StrikeMarker, tally
from .. import advantage
from ..air import duties
from ..diplomacy import factions
from ..movement import interdiction
from . import arsenal

RUNWAY_KILL_FROM = 5


def forbidden(game: Game, side: Side, at: Hex | None) -> Illegal | None:
    """With no hex, the mission is a deep strike."""
    if not arsenal.in_play(game):
        return arsenal.too_few(game, 1, 0, "air")
    if game.state.nuclear.level < (needed := BATTLEFIELD if at else DEEP):
        strikes = "strikes" if at else "deep strikes"
        return Illegal(f"Nuclear {strikes} begin at level {needed}", "23.3.2")
    return arsenal.spared(game, side, at) if at else None


def bombs_left(game: Game, side: Side) -> int:
    """As the side itself knows it."""
    aloft = sum(mission.bombs for mission in game.state.missions if mission.side == side)
    return arsenal.left(game, side, "air") - aloft


def cannot_carry(game: Game, handle: str, mission: Mission, count: int) -> Illegal | None:
    plane = game.aircraft[handle]
    if "nuclear" not in plane.traits:
        return Illegal(f"{handle} cannot carry nuclear bombs", "23.3.2")
    if count > plane.strike:
        return Illegal(f"{handle} carries {counted(plane.strike, 'bomb')} at most", "23.3.2")
    return forbidden(game, mission.side, mission.hex)


def load(game: Game, handle: str, mission: Mission) -> int:
    """The most bombs that the unit could take."""
    if cannot_carry(game, handle, mission, 1):
        return 0
    return min(game.aircraft[handle].strike, bombs_left(game, mission.side))


def check_load(game: Game, mission: Mission, raiders: Sequence[str], each: int, aloft: int) -> None:
    """`aloft` are the bombs of earlier lines that have yet to be given."""
    refuse(*(cannot_carry(game, handle, mission, each) for handle in raiders))
    spare = bombs_left(game, mission.side) - aloft
    refuse(arsenal.too_few(game, each * len(raiders), spare, "air"))


def drop(game: Game, mission: Mission, handle: str) -> None:
    """Bombs are lost with a unit that is shot down or aborted, and halved with its rating."""
    if not mission.bombs:
        return
    arsenal.spend(game, mission.side, "air", mission.bombs)
    overcast = game.weather(mission.theatre) == "overcast"
    blind = overcast and "strike" not in game.aircraft[handle].all_weather
    halvings = mission.suffered(handle, "H") + [duties.wooded(game, mission), blind].count(True)
    lost = mission.suffered(handle, "A", "SH", "SX")
    count = 0 if lost else duties.halved(mission.bombs, halvings)
    game.report(
        "nuclear.bombs",
        "23.3.2",
        mission.side,
        units=[handle],
        at=mission.hex,
        count=count,
        carried=mission.bombs,
    )
    if count:
        burst(game, mission.side, mission.kind, mission.hex or mission.theatre, count, mission.aims)


def burst(game: Game, side: Side, kind: str, where: str, count: int, aims: Sequence[str]) -> None:
    if kind == "logistics":
        _logistics(game, side, where, count)
    elif kind == "runways":
        _runways(game, side, where, count)
    else:
        _strike(game, side, where, count, aims)


def _logistics(game: Game, side: Side, theatre: str, count: int) -> None:
    dice = advantage.dice(game, "logistics", count)
    points = (3 * sum(dice) + 1) // 2
    tally(game.state.shortages, enemy_of(side), theatre, points)
    game.report("nuclear.logistics", "23.3.2.1", side, theatre=theatre, dice=dice, count=points)


def _runways(game: Game, side: Side, theatre: str, count: int) -> None:
    hits = sum(advantage.dice(game, "runways", count))
    kills = sum(advantage.die(game, "runways") >= RUNWAY_KILL_FROM for _ in range(hits))
    tally(game.state.craters, enemy_of(side), theatre, hits - kills)
    tally(game.state.runway_kills, enemy_of(side), theatre, kills)
    game.report("nuclear.runways", "23.3.2.2", side, theatre=theatre, count=hits, kills=kills)


def _strike(game: Game, side: Side, at: Hex, count: int, aims: Sequence[str]) -> None:
    marker = StrikeMarker(hex=at, side=side, rating=0, segment=game.stage.side, nuclear=True)
    if marker not in game.state.strikes:
        game.state.strikes.append(marker)
    mark = Mark(kind="strike", side=side, path=[at], label="N")
    game.report("nuclear.strike", "23.3.2.3", side, mark=mark)
    enemies = arsenal.strongest_first(game, game.stacks[enemy_of(side)].get(at, ()))
    victims = sorted([*enemies, *game.bystanders(at)], key=lambda handle: handle not in aims)
    factions.provoke(game, side, at)
    for handle in victims[:count]:
        interdiction.strike(game, marker, handle)
