"""7.7.10-A: where a unit may retreat, and what it suffers on the way."""

from collections.abc import Collection, Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import enemy_of
from fulda.engine.core.standing import Ruling
from fulda.engine.core.view import Mark

from ...game import Game
from ...setup.charts import GONE
from ...setup.counters import SLOTS
from .. import snafu, topics
from ..casualties import lose_artillery, lose_equipment, lose_size
from ..movement import stacking, zones
from ..movement.entering import enter
from ..politics import commanders

Path = list[Hex]

# Primary and Secondary losses for the first enemy zone entered, and for each later one.
_GAUNTLET = {"disrupted": ((1, 0), (2, 1)), "routed": ((2, 1), (3, 2))}


def _aggressive(game: Game, handle: str) -> bool:
    return commanders.posture(game, game.side_of(handle), game.fight.attack.target) == "aggressive"


def longest(game: Game, handle: str) -> int:
    return 0 if game.units[handle].morale else 2 if _aggressive(game, handle) else 3  # 11, 14.4


def _onward(game: Game, handle: str, at: Hex) -> list[Hex]:
    side, target, distance = game.side_of(handle), game.fight.attack.target, game.board.distance
    return [
        to
        for to in game.scenario.homeward(side, at)
        if game.board.cells[to].terrain != "sea"
        and to not in game.stacks[enemy_of(side)]
        and distance(to, target) > distance(at, target)
    ]


def paths(game: Game, handle: str, length: int) -> list[Path]:
    """Every way of this length that stays out of the neutral countries."""
    found: list[Path] = [[game.at(handle)]] if length <= longest(game, handle) else []
    for _ in range(length):
        found = [
            [*path, to]
            for path in found
            for to in _onward(game, handle, path[-1])
            if to not in game.scenario.closed
        ]
    return [path[1:] for path in found if path[-1] not in game.state.fallout]


def illegal(game: Game, handle: str, path: Sequence[Hex]) -> Illegal | None:
    if morale := game.units[handle].morale:
        return Illegal(
            f"{handle} is {morale}, and cannot retreat", "11.1" if morale == "disrupted" else "11.2"
        )
    if len(path) > (most := longest(game, handle)):
        return Illegal(
            f"{handle} may retreat at most {most} hexes", "7.7.10" if most == 3 else "14.4"
        )
    way = "east" if game.side_of(handle) == "east" else "west"
    for at, to in zip([game.at(handle), *path], path, strict=False):
        if to not in _onward(game, handle, at) or at in game.scenario.closed:
            reason = (
                f"Each step must go {way}, away from the combat, into an open hex; {to} does not"
            )
            return Illegal(reason, "7.7.10")
    return Illegal("No move may end in fallout", "18.2") if path[-1] in game.state.fallout else None


def zones_on(game: Game, handle: str, path: Path, moving: Collection[str]) -> int:
    side = game.side_of(handle)
    zone, stacks = zones.against(game, side), game.stacks[side]
    return sum(at in zone and all(h in moving for h in stacks.get(at, ())) for at in path)


def overstacks(game: Game, handle: str, path: Path, others: Mapping[str, Path]) -> bool:
    """Whether it would, against the standing order. A longer retreat leaves it no size (11.1)."""
    side, end = game.side_of(handle), path[-1]
    company = [h for h, other in others.items() if other == [end]]
    fits = len(path) > 1 or stacking.fits(game, side, end, [handle, *company])
    return not fits and _policy(game, handle).option != "crowd"


def _policy(game: Game, handle: str) -> Ruling:
    return game.ruling(game.side_of(handle), topics.RETREAT, game.scopes([handle], game.at(handle)))


def best(game: Game, handle: str, length: int, others: Mapping[str, Path]) -> Path | None:
    """By the standing order, allowing for where the others are going."""
    side, distance = game.side_of(handle), game.board.distance
    option, goals = _policy(game, handle)
    own = [hq for hq in game.hqs(side) if hq == game.counters[handle].corps]
    goals = goals or [game.at(hq) for hq in own or game.hqs(side)]

    def rank(path: Path) -> tuple[object, ...]:
        end = path[-1]
        company = [h for h, other in others.items() if h != handle and other[-1] == end]
        crowd = option == "apart" and bool(company or end in game.stacks[side])
        near = min((distance(end, goal) for goal in goals), default=0)
        return (
            zones_on(game, handle, path, [handle, *others]) if length > 1 else 0,
            overstacks(game, handle, path, others),
            end in game.state.chemicals,
            crowd,
            near,
            path,
        )

    return min(paths(game, handle, length), key=rank, default=None)


def carry_out(game: Game, retreats: Mapping[str, Path]) -> None:
    fight = game.fight
    crossed = {h: zones_on(game, h, path, retreats) for h, path in retreats.items()}
    ahead = {at for path in retreats.values() for at in path}
    for handle, path in retreats.items():
        _retreat(game, handle, path, crossed[handle], ahead)
    for handle in [h for h, path in retreats.items() if len(path) > 1][:1]:
        if hq := fight.forces[game.side_of(handle)].artillery:
            lose_artillery(game, hq)


def _retreat(game: Game, handle: str, path: Path, crossed: int, ahead: set[Hex]) -> None:
    side, origin = game.side_of(handle), game.at(handle)
    for to in path:
        if to in game.scenario.closed:
            game.eliminate(handle, "17.0", for_good=True)
            return
        enter(game, handle, to, ahead)
    game.change(handle, spent=True, mode="", terrain="clear")
    if game.state.activation and handle in game.activation.units:
        game.activation.settled.append(handle)
    if len(path) > 1:
        routed = len(path) > 2 or (_aggressive(game, handle) and game.roll() > 3)
        game.change(handle, morale="routed" if routed else "disrupted")
    unit = game.units[handle]
    mark = Mark(kind="retreat", side=side, path=[origin, *path])
    rule = {"": "7.7.10", "disrupted": "11.1", "routed": "11.2"}[unit.morale]
    game.report("retreat", rule, side, units=[handle], mark=mark, morale=unit.morale)
    for slot in SLOTS if unit.fuel == "no" else ():
        lose_equipment(game, handle, slot, GONE, "13.1.2")
    if not unit.morale:
        return
    first, later = _GAUNTLET[unit.morale]
    for index, slot in enumerate(SLOTS if crossed else ()):
        lose_equipment(game, handle, slot, first[index] + later[index] * (crossed - 1), "7.7.10")
    game.push(
        snafu.Draw(side=enemy_of(side), units=[handle], count=2 if unit.morale == "routed" else 1)
    )
    if crossed and "artillery" in game.fight.forces[enemy_of(side)].passed:
        lose_size(game, handle)
