"""15.1 and 19.2: reinforcements, Reforger, and what the schedule brings."""

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.view import Mark

from ...game import Game, Step
from ...state import Plane, Unit
from ..air import planes
from ..command import lines
from ..movement import zones
from ..movement.entering import enter
from .assets import Cleaning, Repair
from .deliveries import Ace, Guns, Vehicles
from .replacements import MOST

POMCUS_COMPENSATION = 4
FRENCH_REPLACEMENTS = (2, 6)
"""19.2: so many turns after entry, so many points."""


def _arrive(game: Game, handle: str, at: Hex, rule: str) -> None:
    side, old = game.side_of(handle), game.counters[handle].replaces
    if old in game.counters and game.units[old].box != "due":  # The counter errata
        game.replace(handle, game.units[old].model_copy(update={"hex": None}))
        game.put(handle, game.units[old].hex)
        game.put(old, None)
        game.replace(old, Unit(eliminated=True))
        game.report("check.rejoin", rule, side, units=[old, handle])
        return
    game.change(handle, spent=False, out_of_contact=False)
    mark = Mark(kind="arrival", side=side, path=[at])
    game.report("arrival", rule, side, units=[handle], mark=mark)
    enter(game, handle, at)


def _open(game: Game, handle: str, at: Hex) -> bool:
    enemy = enemy_of(game.side_of(handle))
    shut = at in game.stacks[enemy] or at in game.state.fallout
    return not shut and not (game.counters[handle].is_hq and at in game.apart[enemy])


def _elsewhere(game: Game, handle: str) -> Hex | None:
    """Where a piece that was held up comes: with its HQ if territorial, or at a source."""
    counter, scenario = game.counters[handle], game.scenario
    if (
        counter.entry == "territorial"
        and counter.corps in game.counters
        and game.units[counter.corps].hex
    ):
        return game.at(counter.corps)
    held_up = {counter.hex} if game.units[handle].box == "due" else set()
    hexes = scenario.sources[counter.nation] - held_up  # 15.1.1
    if game.units[handle].box == "displaced":  # 12.3
        hexes = lines.sources(game, counter.nation, "")
    if counter.is_hq and not any(_open(game, handle, at) for at in hexes):  # 12.3
        hexes = frozenset(
            at for n in scenario.nations_of(counter.side) for at in lines.sources(game, n, "")
        )
    home = counter.hex or min(scenario.land)
    able = [at for at in hexes if _open(game, handle, at)]
    return min(able, key=lambda at: (game.board.distance(at, home), at), default=None)


def due(game: Game, handle: str) -> int | None:
    """The turn in which a piece that is off the map is next expected."""
    counter, unit, entered = game.counters[handle], game.units[handle], game.state.france
    if unit.box not in ("due", "displaced") or counter.entry == "spetsnaz":
        return None
    if counter.entry == "france" and not unit.due:
        return None if entered is None else entered + counter.turn
    return unit.due or counter.turn


def lifts(game: Game) -> dict[Hex, list[str]]:
    """The divisions in the Reforger box, by POMCUS site."""
    found: dict[Hex, list[str]] = {}
    for handle, unit in game.units.items():
        if unit.box == "reforger":
            found.setdefault(game.counters[handle].hex or "", []).append(handle)
    return found


def _bank(game: Game, side: Side, replacements: int) -> None:
    stores = game.stores[side]
    stores.replacements = min(MOST, stores.replacements + replacements)


def _write_off(game: Game) -> None:
    for site, handles in lifts(game).items():
        if site in game.state.sacked or site in game.stacks["east"] or site in game.state.fallout:
            troops = [handle for handle in handles if not game.counters[handle].is_hq]
            for handle in handles:
                if handle in troops:
                    game.strip(handle, eliminated=True)
                else:  # 12.3: an HQ is never lost.
                    game.strip(handle, box="due", due=game.state.turn + 1)
            _bank(game, "west", POMCUS_COMPENSATION)
            game.report("reforger", "15.1.2", "west", units=troops, lost=troops, at=site)


def land_lift(game: Game, site: str) -> None:
    _write_off(game)
    waiting = lifts(game)
    site = site if site in waiting else next(iter(waiting), "")
    # The units come first, and displace any enemy HQ that would keep out their own.
    for handle in sorted(waiting.get(site, ()), key=lambda h: game.counters[h].is_hq):
        if _open(game, handle, site):
            _arrive(game, handle, site, "15.1.2")
        else:
            game.change(handle, box="due", due=game.state.turn + 1)


class Reinforcements(Step):
    name = "doomsday-reinforcements"

    def run(self, game: Game) -> None:
        state = game.state
        for handle in game.counters:
            if (turn := due(game, handle)) is not None and turn <= state.turn:
                self._bring(game, handle)
        _write_off(game)
        for row in game.charts.schedule:
            if row.turn == state.turn:
                stores = game.stores[row.side]
                _bank(game, row.side, row.replacements)
                stores.infrastructure = min(MOST, stores.infrastructure + row.infrastructure)
                game.push(
                    *(Ace(side=row.side) for _ in range(row.aces)),
                    *(Guns(side=row.side) for _ in range(row.artillery)),
                    *(Vehicles(side=row.side) for _ in range(row.equipment)),
                )
        for handle in planes.roster(game, state.turn):  # 15.1.3
            state.aircraft[handle] = Plane()
            side = planes.side_of(game, handle)
            game.report("arrival.plane", "15.1.3", side, plane=handle)
        if state.france is not None and state.turn == state.france + FRENCH_REPLACEMENTS[0]:
            _bank(game, "west", FRENCH_REPLACEMENTS[1])
        fouled = {**state.chemicals, **{box: f.chemical for box, f in state.airfields.items()}}
        game.push(
            *(
                Repair(side=game.charts.airfields[box].side, box=box)
                for box, fields in state.airfields.items()
                for _ in range(fields.damaged)
            ),
            *(
                Cleaning(side="west", where=at)
                for at, kind in fouled.items()
                if kind == "persistent"
            ),
        )

    def _bring(self, game: Game, handle: str) -> None:
        counter, unit = game.counters[handle], game.units[handle]
        rule = {"territorial": "15.1.4", "france": "19.2"}.get(counter.entry, "15.1.1")
        at = _elsewhere(game, handle) if unit.due else counter.hex
        if counter.entry == "reforger" and not unit.due:
            game.change(handle, box="reforger")
            for plane in game.state.aircraft:
                if planes.has(game, plane, "reforger"):
                    planes.send(game, plane, "available")
        elif not at and not counter.is_hq:
            game.eliminate(handle, rule, for_good=True)
        elif (
            not at
            or not _open(game, handle, at)
            or (
                counter.entry == "territorial"
                and not unit.due
                and zones.felt(game, counter.side, at)
            )
        ):
            game.change(handle, due=game.state.turn + 1)
            game.report("check.delay", rule, counter.side, units=[handle])
        else:
            _arrive(game, handle, at, rule)
