"""When each reinforcement is due: so many turns after the event that it waits for (20.5.4)."""

from fulda.engine.core.board import Hex

from ...game import Game
from ...setup.counters import AirCounter, GroundCounter

BY_AIR, AFLOAT = "air", "afloat"
"""The entries that have no edge (19.2.2)."""

_CARDS = ("alert", "southern-districts")
_NOT_REINFORCEMENTS = ("start", "never", "breakdown", "alternate")


def listing(game: Game, handle: str) -> GroundCounter:
    """The counter whose turn and entry a unit has: a mountain division has its parent's (15.5)."""
    counter = game.counters[handle]
    if counter.entry == "alternate" and game.units[counter.parent].replaced:
        return game.counters[counter.parent]
    return counter


def event(game: Game, counter: GroundCounter | AirCounter) -> str:
    """The clock that its `turn` is read on. Neutrals go by NATO's mobilization (20.5.4.1).

    Some wait for the southern districts (20.5.4.2) or the alert (20.5.4.3), and a force pool
    for its nation (20.4.1.4).
    """
    if isinstance(counter, GroundCounter) and counter.entry == "pool":
        return counter.nation
    usual = "west" if counter.nation in game.scenario.neutrals else counter.side
    return next((card for card in _CARDS if card in counter.traits), usual)


def turn_due(game: Game, handle: str) -> int | None:
    """The game turn of its arrival; None if it is no reinforcement, or its clock has not begun."""
    state, unit = game.state, game.units[handle]
    counter = game.aircraft.get(handle) or listing(game, handle)
    if unit.replaced or ("reserve" in counter.traits and not state.reserve):  # 15.7
        return None
    clock = event(game, counter)
    if isinstance(counter, GroundCounter):
        if counter.entry in _NOT_REINFORCEMENTS:
            return None
    elif not counter.turn and clock not in _CARDS:
        return 0
    wait = counter.turn - 1 if unit.early else counter.turn
    return state.clocks[clock] + wait if clock in state.clocks else None


def due(game: Game, handle: str) -> bool:
    turn = turn_due(game, handle)
    return turn is not None and turn <= game.state.turn


def awaited(game: Game, handle: str) -> bool:
    """Whether it is a reinforcement of this game, its clock begun or not."""
    counter = game.aircraft.get(handle) or listing(game, handle)
    if isinstance(counter, GroundCounter) and counter.entry in _NOT_REINFORCEMENTS:
        return False
    withheld = "reserve" in counter.traits and not game.state.reserve
    late = (turn_due(game, handle) or 0) > game.last_turn
    return not (game.units[handle].replaced or withheld or late)


def ports(game: Game, handle: str) -> frozenset[Hex]:
    """The ports in which a reinforcement is due, whoever holds them."""
    scenario, counter = game.scenario, game.counters[handle]
    way = scenario.outline.appearing[counter.entry]
    regions = [*(f"zone-{sea}" for sea in way.sea), *way.countries] or [counter.nation]
    return scenario.ports & scenario.region(*regions)


def may_be_carried(game: Game, handle: str) -> bool:
    """15.7.2.2: any unit of the reserve may come in by air or naval transport."""
    unit = game.units[handle]
    entering = bool(unit.entry) and not unit.voyage
    return entering and game.has(handle, "reserve") and game.scenario.outline.reserve == "choice"


def on_its_front(game: Game, handle: str, at: Hex) -> bool:
    """Whether a reinforcement may come in there. The reserve goes where committed (15.7.2.2)."""
    scenario, counter = game.scenario, game.counters[handle]
    if "reserve" in counter.traits and game.state.reserve:
        return scenario.theatre[at] in scenario.command(game.state.reserve)
    if "theatres" in game.state.options and counter.army in scenario.outline.whole_armies:
        return True  # 22.3.1: it may be deployed to either of its theatres of operation.
    front = scenario.region(f"front-{counter.front}")
    return not front or at in front
