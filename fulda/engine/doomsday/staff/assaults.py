"""Massing units against a hex."""

from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.staff.plans import best_first

from ..game import Game
from ..rules.combat import chits, declaring, eligibility, outlook, overrun
from ..rules.movement import legs
from ..rules.movement.routes import Pathfinder, Routes, modes, ways
from ..scenario import MP
from ..setup.charts import Kind
from ..state import Attack, Leg, Mode, Wishes
from . import bills, chances, weights
from .posting import March, Posting
from .prospects import Prospect

_DECLARERS = 3
_STORMERS, _ROUGHNESS = 4, 0.2
"""The ways to attack an objective that are worked out exactly, if a chance this much better
would make them pay."""


class Able(NamedTuple):
    """A unit that could act now, and what it would do if it did not attack."""

    leg: Leg
    routes: Routes
    march: March
    present: float


class Assault(NamedTuple):
    value: float
    """Over the marches that its units would otherwise make."""
    target: Hex
    kind: Kind
    column: bool
    stands: dict[str, Hex]
    """The declarer's first."""
    wins: float
    overrun: bool = False


class _Declaration(NamedTuple):
    promise: float
    handle: str
    stand: Hex
    kind: Kind
    column: bool


def _value(assault: Assault) -> float:
    return assault.value


@contextmanager
def _standing(game: Game, stands: Mapping[str, Hex]) -> Iterator[None]:
    """The units, for a moment, in these hexes."""
    origins = {handle: game.at(handle) for handle in stands}
    holders = {at: holder for at in stands.values() if (holder := game.control(at))}
    for handle, at in stands.items():
        game.change(handle, hex=at)
        game.give(at, game.side_of(handle))
    yield
    for handle, at in origins.items():
        game.change(handle, hex=at)
    for at, holder in holders.items():
        game.give(at, holder)


class Assaults:
    """Good for as long as no unit moves."""

    def __init__(self, posting: Posting, able: Mapping[str, Able]) -> None:
        self.posting, self.able = posting, able
        self.situation, self.game = posting.situation, posting.game
        self._arms = chances.Arms(self.game)
        self._prospects: dict[Hex, Prospect] = {}
        self._rings: dict[tuple[str, Hex, Mode], dict[Hex, int]] = {}
        self._targets: dict[str, set[Hex]] = {}
        self._ways: dict[tuple[str, Hex, int], list[_Declaration]] = {}
        self._country: dict[str, Routes] = {}
        self._plans: dict[object, Assault | None] = {}
        self._exact: dict[object, Assault] = {}
        self._supports: dict[tuple[str, Hex], Mapping[Hex, float]] = {}
        self._shifts: dict[tuple[str, Hex, str], float] = {}

    def plans(
        self, free: Collection[str], most: int, among: Container[Hex] | None = None
    ) -> Iterator[Assault]:
        """The best attack by up to `most` units, then the best by those still `free`."""
        game = self.game
        stacks = game.stacks[self.situation.enemy]
        near: dict[Hex, list[str]] = {}
        for handle in sorted(free):
            if game.size(handle) and not eligibility.unfit(game, handle):
                for at in self._in_reach(handle):
                    near.setdefault(at, []).append(handle)
        targets = [
            at
            for at in sorted(near)
            if (among is None or at in among)
            and not chits.declared(game, at)
            and not any(game.frozen(h) and not game.has(h, "berlin") for h in stacks[at])
        ]
        return best_first(
            targets, lambda at: self._plan(at, tuple(h for h in near[at] if h in free), most)
        )

    def _in_reach(self, handle: str) -> set[Hex]:
        """The enemy stacks that it can come beside."""
        if handle not in self._targets:
            game, net = self.game, self.game.scenario.country
            stands = {game.at(handle), *self.able[handle].routes.costs}
            enemy = game.stacks[self.situation.enemy]
            self._targets[handle] = {at for at in enemy if not stands.isdisjoint(net[at])}
        return self._targets[handle]

    def _ring(self, handle: str, target: Hex, mode: Mode = "") -> dict[Hex, int]:
        """The hexes beside the target that it can stand in, with their costs."""
        if (key := (handle, target, mode)) not in self._rings:
            game, (leg, routes, *_) = self.game, self.able[handle]
            if mode == "country":
                if handle not in self._country:
                    self._country[handle] = Pathfinder(game, handle, leg, mode).routes(most=4 * MP)
                routes = self._country[handle]
            ring, origin = game.scenario.country[target], game.at(handle)
            costs = {at: routes.costs[at] for at in ring if at in routes.costs}
            self._rings[key] = costs | ({origin: 0} if origin in ring else {})
        return self._rings[key]

    def _plan(self, target: Hex, near: tuple[str, ...], most: int) -> Assault | None:
        if (key := (target, near, most)) not in self._plans:
            options = self._options(target, near, most)
            if walkover := self._walkover(target, near):
                options = iter([walkover])
            elif self._prospect(target).stormed:
                kinds = {(a.kind, a.column, *a.stands)[:3]: a for a in sorted(options, key=_value)}
                least = -_ROUGHNESS * self._prospect(target).stake * self.situation.approach.prize
                likely = sorted((a for a in kinds.values() if a.value > least), key=_value)
                options = map(self.exact, likely[-_STORMERS:])
            found = max(options, key=_value, default=None)
            self._plans[key] = found if found and found.value > weights.WORTH_MOVING else None
        return self._plans[key]

    def _walkover(self, target: Hex, near: Sequence[str]) -> Assault | None:
        """7.7.4.1: an overrun risks no objective, which goes to the unit that can then enter."""
        game, prospect, found = self.game, self._prospect(target), []
        if prospect.defence.size or not (prospect.stormed and self.situation.presses):
            return None
        for handle in near:
            leg, unit = self.able[handle].leg, game.units[handle]
            mode = modes(game, handle, leg)[-1]
            for at, cost in self._ring(handle, target).items():
                entry = overrun.COSTS[6] + ways(game.scenario, mode)[at][target]
                if cost + entry <= legs.left(leg, handle) and not unit.radio_out:
                    worth = prospect.walkover() + self._shift(handle, target)
                    column = mode == "column"
                    found.append(Assault(worth, target, "meeting", column, {handle: at}, 1, True))
        return max(found, key=_value, default=None)

    def _prospect(self, target: Hex) -> Prospect:
        if target not in self._prospects:
            self._prospects[target] = Prospect(self.posting, self._arms, target)
        return self._prospects[target]

    def _shift(self, handle: str, at: Hex, terrain: str = "clear") -> float:
        """What standing there gives up, against the unit's best march."""
        if (key := (handle, at, terrain)) not in self._shifts:
            able, posting = self.able[handle], self.posting
            worth = posting.worth(handle, at, terrain) - able.present - able.march.value
            worth -= posting.stranding(handle, at)
            self._shifts[key] = worth
        return self._shifts[key]

    def _declarations(self, target: Hex, near: Sequence[str]) -> list[_Declaration]:
        """The few most promising ways to place the chit."""
        mass = min(weights.AN_ASSAULT, sum(map(self.game.size, near)))
        found: list[_Declaration] = []
        for handle in near:
            if (key := (handle, target, mass)) not in self._ways:
                self._ways[key] = self._declaring(handle, target, mass)
            found += self._ways[key]
        found.sort(reverse=True)
        if not self._prospect(target).stormed:
            return found[:_DECLARERS]
        # A Meeting Engagement is fought before reserves can come, so the best of each kind stays.
        kinds = {(way.kind, way.column): way for way in reversed(found)}
        return list(dict.fromkeys([*found[:_DECLARERS], *kinds.values()]))

    def _declaring(self, handle: str, target: Hex, mass: int) -> list[_Declaration]:
        """Its best Meeting Engagement and its best other attack, in each mode."""
        game, defence = self.game, self._prospect(target).defence
        leg, unit = self.able[handle].leg, game.units[handle]
        if unit.out_of_contact or unit.radio_out or unit.fuel == "no":
            return []
        best: dict[tuple[bool, bool], tuple[float, str, Hex, Kind, bool]] = {}
        left = legs.left(leg, handle)
        for mode in modes(game, handle, leg):
            if mode == "country" and game.board.distance(game.at(handle), target) > 5:
                continue
            column = mode == "column"
            size = game.size(handle) if column else mass
            for at, cost in self._ring(handle, target, mode).items():
                kinds = declaring.affordable(game, handle, mode, left - cost)
                for kind in dict.fromkeys(kinds[-1:] + kinds[:1]):
                    lead = defence.lead(handle, at, kind) + defence.edge(size, kind)
                    lead += self._shift(handle, at) - (0 if kind == "meeting" else defence.guns)
                    way, option = (column, kind == "meeting"), (lead, handle, at, kind, column)
                    best[way] = max(best.get(way, option), option)
        return list(map(_Declaration._make, best.values()))

    def _options(self, target: Hex, near: Sequence[str], most: int) -> Iterator[Assault]:
        game, prospect = self.game, self._prospect(target)
        defence, stacks = prospect.defence, game.stacks[self.situation.side]
        beside = [h for at in game.scenario.country[target] for h in stacks.get(at, ())]
        beside = [h for h in beside if h not in near and not eligibility.unfit(game, h)]
        for _, declarer, stand, kind, column in self._declarations(target, near):
            stands, shift = {declarer: stand}, self._shift(declarer, stand)
            if not defence.size and not prospect.stake:
                worth = self.situation.future * sum(bills.death(game, h) for h in defence.units)
                yield Assault(worth + shift, target, kind, column, stands, 1, overrun=True)
            idle = [h for h in beside if not column or game.at(h) == stand]
            lead = defence.lead(declarer, stand, kind)
            while True:
                team = stands | {handle: game.at(handle) for handle in idle}
                spreads = chances.spreads(lead + defence.edge(sum(map(game.size, team)), kind))
                worth = prospect.worth(kind, team, spreads)
                yield Assault(worth + shift, target, kind, column, dict(stands), 0)
                full = column or len(stands) == most
                if full or not (joiner := self._joiner(target, near, stands)):
                    break
                cost, handle, at = joiner
                stands[handle], shift = at, shift + cost

    def _joiner(
        self, target: Hex, near: Sequence[str], stands: Mapping[str, Hex]
    ) -> tuple[float, str, Hex] | None:
        """The unit that gives up least to join, where it crowds none of the others."""
        offers = [
            (shift, handle, at)
            for handle in near
            if handle not in stands
            for at, shift in self._supporting(handle, target).items()
        ]
        for shift, handle, at in sorted(offers, reverse=True):
            company = [other for other, stand in stands.items() if stand == at]
            if not company or not self.posting.appraisal.crowding(handle, at, company):
                return shift, handle, at
        return None

    def _supporting(self, handle: str, target: Hex) -> Mapping[Hex, float]:
        """The `_shift` of each hex beside the target, in the cover that it could pay for there."""
        if (key := (handle, target)) not in self._supports:
            left = legs.left(self.able[handle].leg, handle)
            self._supports[key] = {
                at: self._shift(handle, at, legs.best_cover(self.game, at, left - cost))
                for at, cost in self._ring(handle, target).items()
            }
        return self._supports[key]

    def exact(self, rough: Assault) -> Assault:
        """The same attack at the chances that a preview would show."""
        if rough.overrun:
            return rough
        key = rough.target, rough.kind, rough.column, *rough.stands.items()
        if key not in self._exact:
            self._exact[key] = self._assessed(rough)
        return self._exact[key]

    def _assessed(self, rough: Assault) -> Assault:
        game, (declarer, *joining) = self.game, rough.stands
        attack = Attack(
            target=rough.target,
            declarer=declarer,
            kind=rough.kind,
            column=rough.column,
            wishes=Wishes(joining=joining),
        )
        shift = self._shift(declarer, rough.stands[declarer])
        for handle in joining:
            shift += self._supporting(handle, rough.target)[rough.stands[handle]]
        with _standing(game, rough.stands):
            seen = outlook.assess(game, attack)
            units = seen.fight.forces[self.situation.side].units
            team = {handle: game.at(handle) for handle in (declarer, *units)}
        worth = self._prospect(rough.target).worth(rough.kind, team, seen.spreads)
        return rough._replace(value=worth + shift, wins=seen.wins)
