"""Section 13: naval transport, amphibious assault and evacuation."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.sides import Side
from fulda.engine.core.title import Forecast

from ...game import TURN, Game, Order, Phrase, Verb
from ...state import Attack, Voyage
from .. import stacking, zones
from ..combat import attackers, declaring
from ..movement import moves
from ..nations import schedule
from . import fleets, passengers, waters

PACT_LANDING_CRAFT = 3
EVACUATION_DISRUPTIONS = 2


def group_of(game: Game, side: Side, at: Hex) -> str:
    """The naval zone group that a coastal hex belongs to for a side (13.2.1.1, 13.2.2.1)."""
    sea = game.scenario.outline.seas.get(game.scenario.naval_zone.get(at, ""))
    return sea.groups.get(side, "") if sea else ""


def _closed_waters(game: Game, side: Side, origin: Hex, to: Hex, in_ports: bool) -> Illegal | None:
    scenario = game.scenario
    zones_used = [scenario.naval_zone.get(at, "") for at in (origin, to)]
    for at, zone in zip((origin, to), zones_used, strict=True):
        home = sea.home if (sea := scenario.outline.seas.get(zone)) else ()
        coasting = in_ports and all(scenario.country[end] in home for end in (origin, to))
        if closed := waters.closed(game, side, at, coasting):
            return closed
    if side == "east" and _far(game, side, origin, to):
        return Illegal("The Pact cannot sail between naval zone groups", "13.2.2.3")
    return _shut_in(game, side) if zones_used.count(waters.AEGEAN) == 1 else None


def _shut_in(game: Game, side: Side) -> Illegal | None:
    """For a voyage into or out of the Aegean."""
    if side == "east" and not waters.straits_open_throughout(game):
        return Illegal("NATO has closed the Straits again", "13.4.2.2")
    return None


def _no_way_in(game: Game, handle: str, goal: Hex) -> Illegal | None:
    """19.2.2: why a reinforcement cannot make its assault on a coast."""
    side = game.side_of(handle)
    if game.units[handle].entry != schedule.AFLOAT:
        return game.absent(handle)
    if closed := waters.closed(game, side, goal):
        return closed
    seas = {group_of(game, side, at) for at in schedule.ports(game, handle)}
    if group_of(game, side, goal) not in seas or not schedule.on_its_front(game, handle, goal):
        return Illegal(f"{handle} must come in by the waters in which it is due", "19.2.2")
    if goal in game.enemy_hexes(side):
        return Illegal(f"{handle} has no port to fall back to from an opposed landing", "19.2.2")
    return _shut_in(game, side) if game.scenario.naval_zone[goal] == waters.AEGEAN else None


def _no_berth(game: Game, handle: str, port: Hex) -> Illegal | None:
    """15.7.2.2: why a unit that is off the map cannot be shipped to a port."""
    scenario, side = game.scenario, game.side_of(handle)
    if not schedule.may_be_carried(game, handle):
        return game.absent(handle)
    if not schedule.on_its_front(game, handle, port):
        return Illegal(f"{handle} must come in where the reserve is committed", "15.7.2.2")
    zone = scenario.naval_zone.get(port, "")
    coasting = (
        zone in scenario.outline.seas and scenario.country[port] in scenario.outline.seas[zone].home
    )
    closed = waters.closed(game, side, port, coasting)
    return closed or (_shut_in(game, side) if zone == waters.AEGEAN else None)


def _far(game: Game, side: Side, origin: Hex, to: Hex) -> bool:
    return group_of(game, side, origin) != group_of(game, side, to)


def _not_own_port(game: Game, side: Side, at: Hex) -> Illegal | None:
    if at in game.scenario.ports and game.held_all_impulse(side, at):
        return None
    return Illegal(
        f"{game.board.describe(at)} is not a port that has been yours all this impulse", "13.2"
    )


def amphibious(game: Game, handle: str) -> bool:
    return game.has(handle, "amphibious") or game.has(handle, "amphibious-trained")


@dataclass
class Seaborne(Order, ABC):
    kind = "move"
    units: list[str]
    goal: Hex

    @abstractmethod
    def check(self, game: Game) -> None: ...

    def forecast(self, game: Game) -> Forecast:
        self.check(game)
        assault = isinstance(self, Land)
        sailing = [handle for handle in self.units if assault or not self._ferried(game, handle)]
        text = game.board.describe(self.goal) + passengers.perils(game, self.goal, assault)
        text += fleets.perils(game, sailing, self.goal)
        if far := self._at_sea(game, game.side_of(self.units[0])):
            text += f"; {' '.join(far)} at sea for a full turn"
        if isinstance(self, Evacuate):
            text += f"; {EVACUATION_DISRUPTIONS} disruptions each"
        return Forecast(text, passengers.marks(game, self.units, self.goal, "arrival"))

    def _guarded_ports(self, game: Game, side: Side, rule: str) -> list[Hex]:
        """13.2: each unit starts in a port, and one in an enemy zone leaves a unit behind."""
        guarded = []
        for at in dict.fromkeys(map(game.at, game.alive(self.units))):
            if at not in game.scenario.ports:
                raise Illegal(f"{game.board.describe(at)} is not a port", rule)
            if at in zones.against(game, side):
                if not any(moves.unmoved(game, h) for h in game.stack(at) if h not in self.units):
                    raise Illegal(
                        f"{at} is in an enemy zone, so another unit must stay there", "13.2"
                    )
                guarded.append(at)
        return guarded

    def _craft(self, game: Game, side: Side, opposed: bool = False) -> int:
        """13.3.3.1: what it takes of the Pact's amphibious capability."""
        if side != "east":
            return 0
        needed = game.size(self.units)
        if opposed and needed > 1:
            raise Illegal("The Pact can make an opposed landing only with one brigade", "13.3.3.1")
        needed = PACT_LANDING_CRAFT if opposed else needed
        left = PACT_LANDING_CRAFT - game.state.landing_craft.get(group_of(game, side, self.goal), 0)
        if needed > left:
            reason = f"That takes {needed} points of amphibious capability, and {left} are left"
            raise Illegal(reason, "13.3.3.1")
        return needed

    def _use_craft(self, game: Game, side: Side, needed: int) -> None:
        craft, group = game.state.landing_craft, group_of(game, side, self.goal)
        craft[group] = craft.get(group, 0) + needed

    def _ferried(self, game: Game, handle: str) -> bool:
        """13.4.4: between adjacent ports, whatever the zone."""
        at = game.units[handle].hex
        return at in game.scenario.ports and at in game.board.neighbours[self.goal]

    def _at_sea(self, game: Game, side: Side) -> list[str]:
        """Within one group, a unit arrives at once (13.2.1.2, 13.2.2.2)."""
        return [
            h
            for h in game.alive(self.units)
            if not self._ferried(game, h) and _far(game, side, game.at(h), self.goal)
        ]

    def _check_room(self, game: Game, side: Side) -> None:
        if arriving := [handle for handle in self.units if handle not in self._at_sea(game, side)]:
            refuse(stacking.no_room(game, arriving, self.goal))

    def _cross(self, game: Game, side: Side, rule: str) -> None:
        passengers.embark(game, self.units, rule, may_attack=False)
        ferried = [handle for handle in self.units if self._ferried(game, handle)]
        sailing = [handle for handle in self.units if handle not in ferried]
        through = [*ferried, *fleets.run_the_blockade(game, sailing, self.goal)]
        far = Sail(through, self.goal)._at_sea(game, side)
        for handle in far:
            game.put(handle, None)
            game.change(handle, voyage=Voyage(due=game.now + TURN, port=self.goal))
        if far:
            game.report("transport.at-sea", "13.2.1.3", side, units=far, at=self.goal)
        arriving = [handle for handle in through if handle not in far]
        passengers.set_down(game, arriving, self.goal, rule)


class Sail(Seaborne):
    def __str__(self) -> str:
        return f"sail {' '.join(self.units)} to {self.goal}"

    def check(self, game: Game) -> None:
        passengers.check(game, self.units, self.goal, "13.2")
        side = game.side_of(self.units[0])
        refuse(*(_no_berth(game, h, self.goal) for h in self.units if not game.units[h].hex))
        self._guarded_ports(game, side, "13.2")
        refuse(_not_own_port(game, side, self.goal))
        for handle in game.alive(self.units):
            if not self._ferried(game, handle):
                refuse(_closed_waters(game, side, game.at(handle), self.goal, in_ports=True))
        self._check_room(game, side)

    def apply(self, game: Game) -> None:
        self.check(game)
        side = game.side_of(self.units[0])
        game.state.rearguards += self._guarded_ports(game, side, "13.2")
        self._cross(game, side, "13.2")


class Evacuate(Seaborne):
    def __str__(self) -> str:
        return f"evacuate {' '.join(self.units)} to {self.goal}"

    def check(self, game: Game) -> None:
        passengers.check(game, self.units, self.goal, "13.3.2", afresh=False)
        side = game.side_of(self.units[0])
        for handle in self.units:
            if not amphibious(game, handle):
                raise Illegal(f"{handle} is not amphibious", "13.3.2")
            if not beach(game, at := game.at(handle)):
                raise Illegal(
                    f"{handle} is not on a coast from which it can be taken off", "13.3.2"
                )
            refuse(_closed_waters(game, side, at, self.goal, in_ports=False))
        refuse(_not_own_port(game, side, self.goal))
        self._check_room(game, side)
        self._craft(game, side)

    def apply(self, game: Game) -> None:
        self.check(game)
        side = game.side_of(self.units[0])
        self._use_craft(game, side, self._craft(game, side))
        game.disrupt(self.units, EVACUATION_DISRUPTIONS, "13.3.2")
        Evacuate(game.alive(self.units), self.goal)._cross(game, side, "13.3.2")


def beach(game: Game, at: Hex) -> bool:
    cell = game.board.cells[at]
    coastal = "coast" in cell.features or at in game.scenario.ports
    return coastal and cell.terrain not in ("sea", "mountain", "pass")


class Land(Seaborne):
    def __str__(self) -> str:
        return f"land {' '.join(self.units)} on {self.goal}"

    def _opposed_attack(self, game: Game) -> Attack:
        earlier = attackers.declared(game, self.goal)
        return Attack(target=self.goal, units=[*(earlier.units if earlier else ()), *self.units])

    def check(self, game: Game) -> None:
        passengers.check(game, self.units, self.goal, "13.3")
        side, goal = game.side_of(self.units[0]), self.goal
        opposed = goal in game.enemy_hexes(side)
        for handle in self.units:
            if not amphibious(game, handle):
                raise Illegal(f"{handle} is not amphibious", "13.3")
            if not game.has(handle, "amphibious") and (opposed or goal not in game.scenario.ports):
                raise Illegal(f"{handle} can land only in a port with no enemy in it", "13.3.3.2")
        self._guarded_ports(game, side, "13.3")
        refuse(passengers.no_assault(game, goal, "13.3"))
        if not beach(game, goal):
            raise Illegal(f"{game.board.describe(goal)} is not on the coast", "13.3")
        refuse(*(_no_way_in(game, h, goal) for h in self.units if not game.units[h].hex))
        for handle in game.alive(self.units):
            refuse(_closed_waters(game, side, game.at(handle), goal, in_ports=False))
            if _far(game, side, game.at(handle), goal):
                raise Illegal(f"{handle} must first sail to a port in those waters", "13.2.1.3")
            refuse(attackers.unwilling(game, handle, goal, goal) if opposed else None)
        landers = self._opposed_attack(game).units if opposed else self.units
        refuse(stacking.no_room(game, landers, goal))
        self._craft(game, side, opposed)

    def apply(self, game: Game) -> None:
        self.check(game)
        side = game.side_of(self.units[0])
        opposed = self.goal in game.enemy_hexes(side)
        game.state.rearguards += self._guarded_ports(game, side, "13.3")
        self._use_craft(game, side, self._craft(game, side, opposed))
        passengers.embark(game, self.units, "13.3", may_attack=True)
        landers = passengers.brave_the_storms(game, self.units, self.goal)
        landers = fleets.run_the_blockade(game, landers, self.goal)
        if not opposed:
            passengers.set_down(game, landers, self.goal, "13.3")
        elif landers:
            game.change_all(landers, landing=self.goal, lifted_until=game.now + TURN)
            declaring.declare(game, Land(landers, self.goal)._opposed_attack(game))
            mark = passengers.marks(game, landers, self.goal, "arrival")[0]
            game.report("landing", "13.3.1", side, units=landers, mark=mark)


def _parser(kind: type[Seaborne]) -> Callable[[Phrase], Order]:
    def parse(phrase: Phrase) -> Order:
        game = phrase.game

        def able(handle: str) -> bool:
            return moves.can_move(game, handle) and (kind is Sail or amphibious(game, handle))

        units, goal = phrase.units_and_spot(able, phrase.clause("to", "on", "into"))
        return kind(units, goal[0])

    return parse


VERBS: Sequence[Verb] = (
    Verb(
        ("sail", "ship"), "sail UNITS to PORT", "Naval transport from port to port", _parser(Sail)
    ),
    Verb(
        ("land",),
        "land UNITS on HEX",
        "Amphibious assault; on an enemy unit, it declares the attack too",
        _parser(Land),
    ),
    Verb(
        ("evacuate",),
        "evacuate UNITS to PORT",
        "Take amphibious units off a coast, for two disruptions",
        _parser(Evacuate),
    ),
)
