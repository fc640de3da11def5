"""19.2 and 15.1: new ground units, and those that come back from off the map."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import Field

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Offers, Prompt, asked
from fulda.engine.core.text import listed
from fulda.engine.core.title import Forecast
from fulda.engine.core.view import Mark
from fulda.engine.wargame.questions.base import where

from ..game import Game, Order, Phrase, Verb
from . import advantage, stacking
from .diplomacy import limits
from .movement import interdiction, moves, off_map
from .movement.passage import out_of_bounds
from .movement.routes import Pathfinder, Route
from .nations import schedule
from .nations.schedule import AFLOAT, BY_AIR
from .questions import Opportunity, after
from .transport import by_sea, fleets, passengers, waters

_WAYS_IN = {
    BY_AIR: ("by air", "an airborne"),
    AFLOAT: ("by sea", "an amphibious"),
}
ARRIVALS = Topic(
    "arrivals",
    "Where new units come in, when you do not say",
    {
        "usual": Option("the hex that the scenario suggests, or else the nearest to the front"),
        "front": Option("nearest the front"),
        "near": Option("nearest the named place", "hexes"),
    },
    scoped=True,
)


def _mobilized(game: Game, handle: str) -> bool:
    """15.1.1."""
    if not game.has(handle, "territorial"):
        return True
    return advantage.die(game, "reserves") <= (game.clock("west") or 0)


def receive(game: Game, side: Side) -> list[str]:
    """Bring units to their map edge, and return those that are to be placed."""
    scenario, waiting = game.scenario, [h for h in game.counters if game.side_of(h) == side]
    waiting = [h for h in waiting if not game.units[h].hex and not game.units[h].eliminated]
    placed = []
    for handle in waiting:
        unit = game.units[handle]
        early = "reserve" in game.stage.flags and unit.voyage and not unit.voyage.sheet
        if unit.voyage and unit.voyage.due <= game.now and not early:
            if unit.voyage.port:
                placed.append(handle)
            net: Side = "west" if unit.voyage.sheet else "east"  # It may have changed sides since.
            game.change(handle, entry="" if unit.voyage.port else off_map.net_edge(game, net))
    if "arrivals" not in game.stage.flags:
        return placed
    due = [h for h in waiting if not game.units[h].voyage and schedule.due(game, h)]
    ready = [handle for handle in due if _mobilized(game, handle)]
    if reservists := [handle for handle in due if game.has(handle, "territorial")]:
        called = [handle for handle in reservists if handle in ready]
        game.report(
            "territorials",
            "15.1.1",
            side,
            units=called,
            count=len(reservists),
            most=game.clock("west"),
        )
    for handle in ready:
        if (entry := schedule.listing(game, handle).entry) in scenario.outline.appearing:
            placed.append(handle)
        else:
            game.change(handle, entry=entry)
    return placed


def _best(game: Game, handle: str, hexes: Sequence[Hex]) -> list[Hex]:
    side, voyage = game.side_of(handle), game.units[handle].voyage
    option, near = game.ruling(side, ARRIVALS, game.scopes([handle]))
    usual = voyage.port if voyage else schedule.listing(game, handle).hex
    near = [usual] if option == "usual" and usual else near

    def rank(at: Hex) -> tuple[bool, int, int, Hex]:
        away = min((game.board.distance(at, goal) for goal in near), default=0)
        return interdiction.marked(game, at), away, game.gap(side, at), at

    return sorted(hexes, key=rank)


def enter_the_rest(game: Game, side: Side) -> None:
    """As the movement phase ends, units that were left at their edge step onto the map."""
    for handle in game.counters:
        unit = game.units[handle]
        if unit.entry and game.side_of(handle) == side and moves.can_move(game, handle):
            costs = Pathfinder(game, handle).steps(None)
            hexes = [at for at in costs if stacking.has_room(game, [handle], at)]
            for at in _best(game, handle, hexes)[:1]:
                moves.march(game, {handle: Route(costs[at], (at,))})
        game.change(handle, entry="")


def _admits(game: Game, handle: str, at: Hex) -> bool:
    """A neutral's units appear in the part of their own country that is still neutral."""
    if game.inactive(handle):
        home = game.scenario.country[at] == game.nation(handle)
        open_hex = home and (at in game.neutral_ground or game.nation(handle) in game.state.hosts)
    else:
        open_hex = not out_of_bounds(game, handle, at)
    return open_hex and stacking.has_room(game, [handle], at)


class Appearing(Opportunity):
    name = "tww-arrivals"
    units: list[str]
    used: list[Hex] = Field(default_factory=list)

    takes = frozenset({"place"})
    precedes = after("place")
    topic = ARRIVALS
    cites = "19.2.1"

    def concerns(self, game: Game) -> list[str]:
        return self.units

    def hexes(self, game: Game, handle: str) -> list[Hex]:
        """Where the unit may be placed, best first."""
        scenario, voyage = game.scenario, game.units[handle].voyage
        if voyage and voyage.port:
            group = by_sea.group_of(game, self.side, voyage.port)
            ports = [at for at in scenario.ports if by_sea.group_of(game, self.side, at) == group]
            hexes = [
                at
                for at in ports
                if game.holds(self.side, at) and not waters.closed(game, self.side, at)
            ]
        else:
            hexes = [
                at
                for at in self._sites(game, handle)
                if (at not in self.used or self._shipped(game, handle))
                and game.control(at) == self.side
                and schedule.on_its_front(game, handle, at)
            ]
        roomy = [at for at in hexes if _admits(game, handle, at)]
        return sorted(_best(game, handle, roomy), key=self.used.__contains__)

    def _sites(self, game: Game, handle: str) -> list[Hex]:
        scenario, counter = game.scenario, game.counters[handle]
        way = scenario.outline.appearing[counter.entry]
        if way.within == "hex":
            return [counter.hex] if counter.hex else []
        if way.within == "cities":  # Territorials, in their own country's (15.1.2)
            return list(
                scenario.cities
                & scenario.region(*way.countries or [scenario.homeland(counter.nation)])
            )
        return [at for at in schedule.ports(game, handle) if not waters.closed(game, self.side, at)]

    def placed(self, game: Game, handle: str) -> None:
        self.units = [each for each in self.units if each != handle]

    def _shipped(self, game: Game, handle: str) -> bool:
        """Whether it may come by sea to a port where another has appeared (19.2.2)."""
        way = game.scenario.outline.appearing.get(game.counters[handle].entry)
        seaborne = way and way.within == "ports" and not limits.no_transport(game, self.side)
        return bool(game.units[handle].voyage or seaborne)

    def other_way(self, game: Game, handle: str) -> str:
        """A unit that is due in a port may come by its own kind of assault instead (19.2.2)."""
        if game.units[handle].voyage or not self._shipped(game, handle):
            return ""
        if game.has(handle, "airborne"):
            return BY_AIR
        return AFLOAT if by_sea.amphibious(game, handle) else ""

    def placeable(self, game: Game) -> list[str]:
        return [handle for handle in self.units if self.hexes(game, handle)]

    def forced(self, game: Game) -> list[str] | None:
        return None if self.placeable(game) else []

    def default(self, game: Game, standing: Ruling) -> list[str]:
        placed: dict[Hex, list[str]] = {}
        for handle in sorted(self.units, key=lambda each: len(self.hexes(game, each))):
            hexes = [
                at
                for at in self.hexes(game, handle)
                if at not in placed
                or (
                    self._shipped(game, handle)
                    and stacking.has_room(game, [handle, *placed[at]], at)
                )
            ]
            if not game.units[handle].voyage:  # Only the first in a hex may move on.
                hexes.sort(key=lambda at: at in placed or at in self.used)
            for at in hexes[:1]:
                placed.setdefault(at, []).append(handle)
        return [f"place {handle} in {at}" for at, handles in placed.items() for handle in handles]

    def briefing(self, units: str) -> str:
        return f"Place {units}, one to a city or port"

    def prompt(self, game: Game) -> Prompt:
        units = self.placeable(game)
        units = list(filter(game.commands, units)) or units
        at = self.hexes(game, units[0])[0]
        text = (
            f"{self.briefing(listed(units, limit=12))}; or go on, and your standing order does it."
        )
        return Prompt(text, f"place {units[0]} in {at}", at)

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        units = list(filter(game.commands, self.placeable(game)))
        if picks and (who := picks[0]) in units:
            hexes = self.hexes(game, who)
            labels = {at: game.board.describe(at) + interdiction.warning(game, at) for at in hexes}
            found = where(f"Where does {who} appear?", f"place {who} in", labels, "Can appear")
            if way := self.other_way(game, who):
                other = Offer(_WAYS_IN[way][0].capitalize(), str(Embark([who], way)))
                return found._replace(offers=[*found.offers, other])
            return found
        offers = [Offer(f"{h} · {game.counters[h].name}", pick=h) for h in units]
        return self.menu(game, offers)

    def run(self, game: Game) -> None:
        for handle in self.units:
            game.change(handle, entry=self.other_way(game, handle))
        if stuck := [handle for handle in self.units if not game.units[handle].entry]:
            game.report("delay", "19.2.1", self.side, units=stuck)


@dataclass
class Place(Order):
    kind = "place"
    handle: str
    at: Hex

    def __str__(self) -> str:
        return f"place {self.handle} in {self.at}"

    def forecast(self, game: Game) -> Forecast:
        mark = Mark(kind="arrival", side=game.side_of(self.handle), path=[self.at])
        marked = interdiction.marked(game, self.at)
        return Forecast(interdiction.UNDER_MARKER if marked else "", [mark])

    def apply(self, game: Game) -> None:
        question, handle = asked(game, Appearing), self.handle
        if handle not in question.units:
            raise Illegal(f"{handle} is not waiting to be placed", "19.2")
        if self.at not in (hexes := question.hexes(game, handle)):
            choices = listed([game.board.describe(at) for at in hexes], "or", limit=5)
            hint = f"Choose {choices}." if hexes else "It must wait."
            raise Illegal(
                f"{handle} cannot appear in {game.board.describe(self.at)}", "19.2.1", hint
            )
        question.placed(game, handle)
        if (voyage := game.units[handle].voyage) or self.at in question.used:
            passengers.embark(game, [handle], "13.2", may_attack=False)
            rule = "13.2.1.3" if voyage else "19.2.2"
            # A voyage has already had its die for the waters that it was bound for.
            zone = game.scenario.naval_zone.get
            rolled = voyage and voyage.port and zone(voyage.port) == zone(self.at)
            through = [handle] if rolled else fleets.run_the_blockade(game, [handle], self.at)
            passengers.set_down(game, through, self.at, rule)
            return
        question.used.append(self.at)
        game.change(handle, busy=True)
        game.report(
            "arrival", "19.2.1", question.side, units=[handle], mark=self.forecast(game).marks[0]
        )
        interdiction.pass_through(game, [handle], [self.at])


@dataclass
class Embark(Order):
    kind = "place"
    units: list[str]
    way: str

    def __str__(self) -> str:
        return f"place {' '.join(self.units)} {_WAYS_IN[self.way][0]}"

    def apply(self, game: Game) -> None:
        question, (_, kind) = asked(game, Appearing), _WAYS_IN[self.way]
        for handle in self.units:
            if handle not in question.units or question.other_way(game, handle) != self.way:
                raise Illegal(f"{handle} is not {kind} unit that is due in a port", "19.2.2")
        for handle in self.units:
            question.placed(game, handle)
            game.change(handle, entry=self.way)
        game.report("arrival.carried", "19.2.2", question.side, units=self.units, way=self.way)


def _parse(phrase: Phrase) -> Order:
    for way, (words, *_) in _WAYS_IN.items():
        if phrase.flag(words):
            return Embark(phrase.units(), way)
    units, hexes = phrase.units_and_spot(lambda _: True, phrase.clause("in", "at", "to"))
    if len(units) > 1:
        raise phrase.malformed("Place one unit at a time")
    return Place(units[0], hexes[0])


PLACE = Verb(
    ("place",),
    "place UNIT in PLACE",
    "Choose where a new unit appears, or `by air` or `by sea`",
    _parse,
)
