"""7.1 to 7.3 and 7.5.2: which HQs and units may be activated. Nothing here changes the game."""

from collections.abc import Container, Iterable, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side

from ...game import Game
from ..movement import zones
from ..politics import commanders
from . import lines

RANGE = 10  # 5.5, 6.5
# The units in an activation (5.4, 6.4) and in a reserve move, by the commander (14.4).
_LIMITS = {None: (4, 4), "aggressive": (6, 2), "defensive": (3, 6)}


def limit(game: Game, hq: str, reserve: bool = False) -> int:
    activated, reserves = _LIMITS[commanders.posture(game, game.side_of(hq), game.at(hq))]
    return reserves if reserve else activated


def _any_fresh(game: Game, side: Side) -> bool:
    troops = (handle for stack in game.stacks[side].values() for handle in stack)
    return any(not game.units[handle].spent and not game.frozen(handle) for handle in troops)


def unready(game: Game, handle: str, reserve: bool = False) -> Illegal | None:
    """Why a piece cannot be activated, whoever gives the order."""
    unit, is_hq = game.units[handle], game.counters[handle].is_hq
    rule = "7.5.1" if reserve else "7.1" if is_hq else "7.2"
    if why := game.absent(handle) or game.neutral(handle):
        return why
    if unit.spent:
        return Illegal(f"{handle} is Spent", rule)
    if (reserve or is_hq) and not lines.linked(game, handle):
        return Illegal(f"{handle} has no line of communication", "7.5.2" if reserve else rule)
    if is_hq and not reserve and not _any_fresh(game, game.side_of(handle)):
        return Illegal("You have no Fresh unit left, so your activations are over", rule)
    if unit.out_of_contact:
        return Illegal(
            f"{handle} is Out of Contact", "13.4", f"`activate {handle}` moves it alone."
        )
    if reserve and zones.pinned(game, handle):
        return Illegal(f"{handle} is in an enemy zone of control", "7.5.2")
    return None


def ready_hqs(game: Game, side: Side, reserve: bool = False) -> list[str]:
    return [hq for hq in game.hqs(side) if not unready(game, hq, reserve)]


def commands(game: Game, hq: str, nation: str) -> bool:
    """5.3, 6.3: its own nation, or any ally if it is Soviet, unless its counter lists them."""
    own, listed = game.nation(hq), game.counters[hq].commands
    return nation in listed if listed else own in (nation, "SU")


def beyond(game: Game, hq: str, handle: str, reserve: bool = False) -> Illegal | None:
    """Why this HQ cannot activate the unit directly."""
    if game.counters[handle].is_hq:
        return Illegal("One HQ is activated at a time", "7.1")
    if not commands(game, hq, game.nation(handle)):
        rule = "5.3" if game.side_of(hq) == "east" else "6.3"
        return Illegal(f"{hq} does not command {handle}'s nation", rule)
    if why := unready(game, handle, reserve):
        return why
    if not lines.reaches(game, handle, hq, RANGE):
        return Illegal(f"{handle} is more than {RANGE} MP from {hq}", "7.2")
    return None


def following(game: Game, cadre: str, reserve: bool = False) -> list[str]:
    """7.3: the units that a Cadre can bring with it."""
    return [
        handle
        for handle in game.scenario.divisions.get(cadre, ())
        if not unready(game, handle, reserve) and lines.reaches(game, handle, cadre)
    ]


def _direct(game: Game, units: Sequence[str], reserve: bool) -> list[str]:
    """7.3: those that no Cadre among them brings, and so count against the HQ's limit."""
    brought = {h for cadre in game.alive(units) for h in following(game, cadre, reserve)}
    return [handle for handle in units if handle not in brought]


def _uncovered(game: Game, hq: str, units: Sequence[str]) -> Hex | None:
    """3.7.2: a hex in an enemy zone that a reserve move would take every unit from."""
    side = game.side_of(hq)
    zone, stacks = zones.against(game, side), game.stacks[side]
    hexes = (game.at(handle) for handle in (hq, *units))
    return next((at for at in hexes if at in zone and set(stacks.get(at, ())) <= set(units)), None)


def illegal(game: Game, hq: str, units: Sequence[str], reserve: bool = False) -> Illegal | None:
    if not game.counters[hq].is_hq:  # 12.0: an army group's will do.
        return Illegal(f"{hq} is not an HQ", "7.1")
    if why := unready(game, hq, reserve):
        return why
    direct = _direct(game, units, reserve)
    if why := next(filter(None, (beyond(game, hq, h, reserve) for h in direct)), None):
        return why
    if reserve and (at := _uncovered(game, hq, units)):
        return Illegal(f"One unit must stay in {at} to negate the enemy zone", "7.5.2")
    if len(direct) > (most := limit(game, hq, reserve)):
        reason = f"{hq} activates at most {most}, a Cadre and its units counting as one"
        return Illegal(
            reason, "14.4" if most != _LIMITS[None][0] else "7.5.1" if reserve else "7.2"
        )
    return None


def candidates(
    game: Game, hq: str, reserve: bool = False, among: Container[str] | None = None
) -> list[str]:
    """Those that it could activate directly: its own first, Cadres first, then the foremost."""
    side = game.side_of(hq)

    def rank(handle: str) -> tuple[bool, bool, int, int]:
        counter = game.counters[handle]
        return (
            counter.corps != hq,
            counter.kind != "cadre",
            game.gap(side, game.at(handle)),
            -game.size(handle),
        )

    troops = game.alive(h for h in game.scenario.troops[side] if among is None or h in among)
    return sorted((h for h in troops if not beyond(game, hq, h, reserve)), key=rank)


def filled(
    game: Game,
    hq: str,
    units: Sequence[str],
    extras: Iterable[str],
    reserve: bool = False,
    alone: bool = False,
) -> list[str]:
    """The units, and as many of the extras as the HQ can add.

    A Cadre brings its units, unless `alone` or one of them must stay to negate a zone.
    """
    chosen = list(units)
    if illegal(game, hq, chosen, reserve):
        return chosen
    most, direct = limit(game, hq, reserve), set(_direct(game, chosen, reserve))

    def free(handle: str) -> bool:
        return handle not in chosen and not (reserve and _uncovered(game, hq, [*chosen, handle]))

    for handle in extras:
        if len(direct) >= most and direct.isdisjoint(game.scenario.divisions.get(handle, ())):
            continue
        if not beyond(game, hq, handle, reserve) and free(handle):
            brought = following(game, handle, reserve)
            if len(counted := {*direct, handle}.difference(brought)) <= most:
                direct = counted
                chosen.append(handle)
                for other in () if alone else brought:
                    if free(other):
                        chosen.append(other)
    return chosen
