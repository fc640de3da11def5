"""Massing units against a hex, and what the attack is worth."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ...core.board import Hex
from ...core.search import best_first
from ..casualties import spare_steps
from ..charts import SET_PIECES, Kind
from ..combat import chits, declaring, eligibility, outlook
from ..combat.outlook import Chances
from ..combat.payment import WORKS
from ..game import Doomsday
from ..movement import legs
from ..movement.routes import Pathfinder, Route, modes
from ..state import Attack, Leg, Mode, Wishes
from ..world import FAR, MP
from . import chances, weights
from .chances import Defence
from .posting import March, Posting

_DECLARERS = 3
_MOST_PATIENT = 0.6
_REPORTERS = 0.05
"""About how often a chit's event puts an objective in the Combat Hex (7.7.5)."""


class Able(NamedTuple):
    """A unit that could act now, and what it would do if it did not attack."""

    leg: Leg
    routes: Mapping[Hex, Route]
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


@contextmanager
def _standing(game: Doomsday, stands: Mapping[str, Hex]) -> Iterator[None]:
    state, origins = game.state, {h: game.at(h) for h in stands if game.at(h) != stands[h]}
    works, captured = dict(state.works), dict(state.captured)
    for handle in origins:
        game.put(handle, stands[handle])
    yield
    for handle, at in origins.items():
        game.put(handle, at)
    state.works, state.captured = works, captured


class Assaults:
    """Good for as long as no unit moves."""

    def __init__(self, posting: Posting, able: Mapping[str, Able]) -> None:
        self.posting, self.able = posting, able
        self.situation, self.game = posting.situation, posting.game
        self._defences: dict[Hex, Defence] = {}
        self._country: dict[str, Mapping[Hex, Route]] = {}
        self._plans: dict[object, Assault | None] = {}
        self._shifts: dict[tuple[str, Hex, str], float] = {}

    def plans(self, free: Collection[str], most: int) -> Iterator[Assault]:
        """The best attack by up to `most` units, then the best by those still `free`."""
        game = self.game
        stacks = game.stacks[self.situation.enemy]
        reached = {at for h in free for at in (game.at(h), *self.able[h].routes)}
        targets = [
            at
            for at in sorted(stacks)
            if not reached.isdisjoint(game.scenario.country[at])
            and not chits.declared(game, at)
            and not any(game.frozen(h) and not game.has(h, "berlin") for h in stacks[at])
        ]
        return best_first(targets, lambda at: self._plan(at, free, most))

    def _ring(self, handle: str, target: Hex, mode: Mode = "") -> dict[Hex, int]:
        """The hexes beside the target that it can stand in, with their costs."""
        game, (leg, routes, *_) = self.game, self.able[handle]
        if mode == "country":
            if handle not in self._country:
                self._country[handle] = Pathfinder(game, handle, leg, mode).routes(most=4 * MP)
            routes = self._country[handle]
        ring, origin = game.scenario.country[target], game.at(handle)
        return {at: routes[at].cost for at in ring if at in routes} | (
            {origin: 0} if origin in ring else {}
        )

    def _plan(self, target: Hex, free: Collection[str], most: int) -> Assault | None:
        game = self.game
        near = tuple(
            h
            for h in sorted(free)
            if game.size(h) and not eligibility.unfit(game, h) and self._ring(h, target)
        )
        key = target, near, most
        if key not in self._plans:
            found = max(self._options(target, near, most), key=lambda a: a.value, default=None)
            found = self._exact(found) if found and found.value > -1 else None
            self._plans[key] = found if found and found.value > 0 else None
        return self._plans[key]

    def _defence(self, target: Hex) -> Defence:
        if target not in self._defences:
            stack = self.game.stacks[self.situation.enemy][target]
            self._defences[target] = Defence(self.game, target, stack)
        return self._defences[target]

    def _shift(self, handle: str, at: Hex, terrain: str = "clear") -> float:
        """What standing there gives up, against the unit's best march."""
        if (key := (handle, at, terrain)) not in self._shifts:
            able, posting = self.able[handle], self.posting
            worth = posting.worth(handle, at, terrain) - able.present - able.march.value
            worth -= posting.stranding(handle, at)
            self._shifts[key] = worth
        return self._shifts[key]

    def _declarations(self, target: Hex, near: Sequence[str]) -> list[tuple[str, Hex, Kind, bool]]:
        """The few most promising ways to place the chit."""
        game, defence, found = self.game, self._defence(target), []
        mass = min(18, sum(map(game.size, near)))
        for handle in near:
            leg, unit = self.able[handle].leg, game.units[handle]
            if unit.out_of_contact or unit.fuel == "no":
                continue
            best: dict[tuple[bool, bool], tuple[float, str, Hex, Kind, bool]] = {}
            for mode in modes(game, handle, leg):
                if mode == "country" and game.board.distance(game.at(handle), target) > 5:
                    continue
                for at, cost in self._ring(handle, target, mode).items():
                    kinds = declaring.affordable(game, handle, mode, legs.left(leg, handle) - cost)
                    column = mode == "column"
                    for kind in dict.fromkeys(kinds[-1:] + kinds[:1]):
                        lead = defence.lead(handle, at, kind)
                        lead += defence.edge(game.size(handle) if column else mass, kind)
                        lead += self._shift(handle, at) - (kind != "meeting") * defence.guns
                        way = column, kind == "meeting"
                        option = lead, handle, at, kind, column
                        best[way] = max(best.get(way, option), option)
            found += best.values()
        return [each[1:] for each in sorted(found, reverse=True)[:_DECLARERS]]

    def _options(self, target: Hex, near: Sequence[str], most: int) -> Iterator[Assault]:
        game, defence = self.game, self._defence(target)
        stacks = game.stacks[self.situation.side]
        beside = [h for at in game.scenario.country[target] for h in stacks.get(at, ())]
        for declarer, stand, kind, column in self._declarations(target, near):
            stands, shift = {declarer: stand}, self._shift(declarer, stand)
            if not defence.size:
                worth = sum(weights.KILL + game.steps_left(h) for h in defence.stack)
                yield Assault(worth + shift, target, kind, column, stands, 1, overrun=True)
            idle = [h for h in beside if h not in near and not eligibility.unfit(game, h)]
            idle = [h for h in idle if not column or game.at(h) == stand]
            lead = defence.lead(declarer, stand, kind)
            while True:
                team = [*stands, *idle]
                spreads = chances.spreads(lead + defence.edge(sum(map(game.size, team)), kind))
                worth = self._worth(defence, kind, team, spreads)
                yield Assault(worth + shift, target, kind, column, dict(stands), 0)
                joiners = (
                    [] if column or len(stands) == most else self._joiners(target, near, stands)
                )
                if not joiners:
                    break
                cost, handle, at = max(joiners)
                stands[handle], shift = at, shift + cost

    def _joiners(
        self, target: Hex, near: Sequence[str], stands: Mapping[str, Hex]
    ) -> list[tuple[float, str, Hex]]:
        game, found = self.game, []
        for handle in (h for h in near if h not in stands):
            for at, cost in self._ring(handle, target).items():
                company = [h for h in stands if stands[h] == at]
                if not company or not self.posting.crowding(handle, at, company):
                    spare = legs.left(self.able[handle].leg, handle) - cost
                    found.append(
                        (self._shift(handle, at, legs.best_cover(game, at, spare)), handle, at)
                    )
        return found

    def _patience(self, defence: Defence, team: Sequence[str]) -> float:
        """The chance of an objective that waiting would give. A defeat hands it to NATO (8.2.4)."""
        game, situation = self.game, self.situation
        if not situation.turns_left:
            return 0
        tasked = [h for h, task in self.posting.tasks.items() if task.goal == defence.at]
        units = game.alive(dict.fromkeys([*team, *tasked]))
        lead = max(defence.lead(h, defence.at, "deliberate") for h in units)
        lead += defence.edge(min(18, sum(map(game.size, units))), "deliberate")
        return min(_MOST_PATIENT, chances.wins(lead) - 0.1)

    def _worth(self, defence: Defence, kind: Kind, team: Sequence[str], spreads: Chances) -> float:
        game, situation, temper = self.game, self.situation, self.situation.temper
        target, cushion = defence.at, 1 + (kind in SET_PIECES)
        steps = sum(spare_steps(game, h) for h in team)
        firm = WORKS.get(game.state.works.get(target, ""), 0) + cushion
        lasts = firm + sum(1 + spare_steps(game, h) for h in defence.stack)
        ground = temper.ground * self._in_the_way(team[0], target)
        ground += (
            situation.goals.get(target, 0) - situation.stake(target) if situation.presses else 0
        )
        ground += weights.ORDERED * (target == situation.ordered)
        worth = wins = 0.0
        for spread, chance in spreads.items():
            if spread > 0:
                wins += chance
                dealt = spread + ground * (spread > firm) + weights.KILL * (spread > lasts + 1)
                worth += chance * dealt
            else:
                ruin = weights.KILL * (-spread > steps + cushion + len(team))
                worth += chance * (spread - ruin) * temper.own_losses
        if kind != "meeting":  # 7.7.4.3
            worth -= defence.guns * temper.own_losses * (1.5 if steps else weights.KILL)
        worth += temper.pin * defence.fresh * min(1, 3 * wins) * bool(situation.turns_left)
        worth += _REPORTERS * 2 * weights.VICTORY_POINT * (2 * wins - 1) - weights.WEAR
        if stake := situation.stake(target):
            worth += stake * (wins - self._patience(defence, team))
        return worth

    def _in_the_way(self, handle: str, target: Hex) -> float:
        """1 for a hex on the unit's road to its goal, falling to 0 for one well off it."""
        situation, task = self.situation, self.posting.tasks.get(handle)
        if not task:
            return 0
        road = situation.open_road(task.goal)
        ahead = road.get(self.game.at(handle), FAR) - road.get(target, FAR)
        return 1 if ahead > 0 or target in self.game.scenario.country[task.goal] else 0.3

    def _exact(self, rough: Assault) -> Assault:
        """The same attack at the chances that a preview would show."""
        if rough.overrun:
            return rough
        game, defence, (declarer, *joining) = self.game, self._defence(rough.target), rough.stands
        attack = Attack(
            target=rough.target,
            declarer=declarer,
            kind=rough.kind,
            column=rough.column,
            wishes=Wishes(joining=joining),
        )
        shift = self._shift(declarer, rough.stands[declarer])
        for handle in joining:
            at = rough.stands[handle]
            spare = legs.left(self.able[handle].leg, handle) - self._ring(handle, rough.target)[at]
            shift += self._shift(handle, at, legs.best_cover(game, at, spare))
        with _standing(game, rough.stands):
            seen = outlook.assess(game, attack)
        team = seen.fight.forces[self.situation.side].units
        worth = self._worth(defence, rough.kind, team, seen.spreads)
        return rough._replace(value=worth + shift, wins=seen.wins)
