"""Bringing the rear up by sea, by air and by the off-map nets, where that beats marching."""

from collections.abc import Iterator
from contextlib import suppress

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal

from ..rules.movement import off_map
from ..rules.movement.routes import ALLOWANCE
from ..rules.nations.schedule import AFLOAT
from ..rules.transport import by_air, by_sea
from . import weights
from .assaults import stands_by
from .bookings import Bookings, Journey
from .terrain import FAR
from .ways import NET, SEA


class Lifts:
    def __init__(self, bookings: Bookings) -> None:
        self.bookings, self.posting = bookings, bookings.posting
        self.situation, self.game = self.posting.situation, self.posting.game
        self.ways = self.posting.line.ways
        self.arrivals: list[Hex] = []
        self.exits: list[str] = []

    def run(self) -> None:
        """The strongest units have first call on the aircraft and the harbours."""
        game, posting = self.game, self.posting
        for handle in sorted(posting.free, key=lambda each: -game.counters[each].defence):
            origin = game.units[handle].hex
            if origin and self._needed(handle, origin):
                continue
            journeys: list[Journey] = [
                *self._flights(handle),
                *self._voyages(handle),
                *self._landings(handle),
            ]
            for journey in journeys:
                if self.bookings.book(handle, journey):
                    self.arrivals.append(journey.goal)
                    break
            else:
                self._exit(handle)

    def _needed(self, handle: str, at: Hex) -> bool:
        """It is in the line, guards a threatened objective, or waits to make an assault."""
        posting = self.posting
        guarding = posting.line.posts.get(at, 0.0) >= weights.GUARDING
        return self.situation.gap(at) <= 2 or guarding or stands_by(posting, handle, at)

    def _nearer(self, handle: str, hexes: list[Hex], saving: float) -> list[Hex]:
        """Those that save so many movement points, best first."""
        situation, way = self.situation, self.ways.of(handle)
        origin, force = self.game.units[handle].hex, situation.force(handle)
        limit = (way[origin] if origin else FAR) - saving

        def cost(at: Hex) -> float:
            risk = situation.danger(at, self.posting.settled(at).plus(force))
            return way[at] * situation.temper.pull + risk + situation.stranding(handle, at)

        return sorted((at for at in hexes if way.within(at, limit)), key=cost)

    def _flights(self, handle: str) -> Iterator[by_air.Fly]:
        game, situation, bookings = self.game, self.situation, self.bookings
        if game.charts.load(game.counters[handle]) > bookings.lift:
            return
        if by_air.cannot_board(game, handle, assault=False):
            return
        airheads = [
            at
            for at in sorted(game.scenario.airheads)
            if situation.gap(at) >= ALLOWANCE // 2 and game.holds(situation.side, at)
        ]
        for at in self._nearer(handle, airheads, weights.LONG_HAUL):
            yield by_air.Fly([handle], at, False)

    def _voyages(self, handle: str) -> Iterator[by_sea.Sail]:
        origin, ports = self.game.units[handle].hex, self.ways.ports
        if not origin or origin not in ports or not self.ways.of(handle).goes_by(origin, SEA):
            return
        near = [at for at in ports if ports[at] == ports[origin]]
        far = [at for at in ports if at not in near and self.ways.voyages]
        hexes = self._nearer(handle, near, 1)
        hexes += self._nearer(handle, far, weights.TURN_AWAY["west"])
        yield from (by_sea.Sail([handle], at) for at in hexes)

    def _landings(self, handle: str) -> Iterator[by_sea.Land]:
        """19.2.2: marines with no port left to come in by take to a beach."""
        game = self.game
        if game.units[handle].entry == AFLOAT:
            shore = game.scenario.naval_zone.keys() - game.scenario.sea
            empty = sorted(shore.difference(self.situation.hostile))
            yield from (by_sea.Land([handle], at) for at in self._nearer(handle, empty, 1))

    def _exit(self, handle: str) -> None:
        origin = self.game.units[handle].hex
        if origin and self.ways.of(handle).goes_by(origin, NET):
            with suppress(Illegal):
                (order := off_map.Exit([handle])).routes(self.game)
                del self.posting.free[handle]
                self.bookings.lines.append(f"{order}  # for the fighting elsewhere")
                self.exits.append(handle)
