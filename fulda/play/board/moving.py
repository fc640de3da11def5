"""Where touched units can go, and the order that takes them there."""

from dataclasses import dataclass, replace

from fulda.engine.core import title
from fulda.engine.core.board import Hex
from fulda.engine.core.game import Game

from .standpoint import Standpoint, on_map
from .telling import Why
from .trying import Tried, tried


@dataclass(frozen=True)
class Reach:
    units: list[str]
    costs: dict[Hex, str]
    risky: list[Hex]
    unsupplied: list[Hex]
    why: Why | None


def _stacks(game: Game, units: list[str]) -> dict[tuple[Hex, str], list[str]]:
    """Those with a move, by hex and verb. Any that can start one go before those that go on."""
    verbs = {handle: game.title.touches.move_verb(game, handle) for handle in units}
    wanted = "move" if "move" in verbs.values() else next(filter(None, verbs.values()), None)
    found: dict[tuple[Hex, str], list[str]] = {}
    for handle, verb in verbs.items():
        if verb == wanted:
            found.setdefault((game.state.units[handle].hex or "", verb), []).append(handle)
    return found


def _commanded(point: Standpoint, units: list[str]) -> list[str]:
    game = point.game
    return [h for h in units if game.side_of(h) == point.side and game.commands(h)]


def reach(point: Standpoint, units: list[str]) -> Reach:
    """A stack's is where it can go together; a formation's, where any of its stacks can."""
    on_map(point, [], units)
    game, found, cut_off = point.game, dict[Hex, title.Reach](), set[Hex]()
    touches, stacks = game.title.touches, _stacks(game, _commanded(point, units) or units)
    probe = ""
    for (_, verb), stack in stacks.items():
        own = touches.reach(game, stack)
        areas = [game.title.ground.supplied_area(game, handle) for handle in stack]
        for at, way in own.items():
            if at not in found or (not way.sure, way.cost) < (not found[at].sure, found[at].cost):
                found[at] = way
                cut_off.discard(at)
                cut_off.update([at] if any(at not in area for area in areas) else ())
        if own and not probe:
            nearest = min(own, key=lambda at: (not own[at].sure, own[at].cost, at))
            probe = f"{verb} {' '.join(stack)} to {nearest}"
    # The rules say why there is no move, or that this is not the time for one.
    step = next(iter(game.board.neighbours[game.state.units[units[0]].hex or ""]), "")
    why = tried(point, probe or f"move {' '.join(units[:12])} to {step}").why
    return Reach(
        [handle for stack in stacks.values() for handle in stack] if found else [],
        {at: touches.points(way.cost) for at, way in found.items()},
        [at for at, way in found.items() if not way.sure],
        sorted(cut_off),
        why or (None if found else Why("No hex is in their reach")),
    )


def _named(game: Game, units: list[str], touched: list[str]) -> str:
    """A whole formation goes by its own name, which keeps the line short."""
    counters = game.scenario.counters
    formation = counters[units[0]].formation
    whole = {h for h in game.forces(game.side_of(units[0])) if counters[h].formation == formation}
    named = formation in game.scenario.formations and whole == set(touched)
    return formation if named else " ".join(units)


def route(point: Standpoint, units: list[str], to: Hex, via: list[Hex], toward: bool) -> Tried:
    on_map(point, [to, *via], units)
    game = point.game
    stacks = _stacks(game, _commanded(point, units))
    able = [handle for stack in stacks.values() for handle in stack] or units
    if toward or len(stacks) > 1:
        found = tried(point, f"advance {_named(game, able, units)} toward {to}")
        return replace(found, why=Why("Only one stack can be given waypoints")) if via else found
    verb = next((verb for _, verb in stacks), "move")
    return tried(point, " ".join([verb, *able, "to", to, *(["via", *via] if via else [])]))
