"""What a hex is worth to a unit, and so its best move when it does not attack."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from fulda.engine.core.board import Hex

from ..rules.combat.payment import WORKS
from ..rules.command import lines
from ..rules.movement import legs, moves, stacking, zones
from ..rules.movement.routes import Pathfinder, Route, modes
from ..rules.politics import france
from ..scenario import FAR, MP
from ..state import Leg
from . import bills, chances, tasking, weights
from .contact import Contact
from .situation import Situation

_SHORTLIST = 14
_STAY = Route(0, (), "")


class March(NamedTuple):
    value: float
    """Over staying as it is."""
    to: Hex
    route: Route = _STAY
    terrain: str = "clear"


class Posting:
    def __init__(self, situation: Situation) -> None:
        self.situation, self.game, self.side = situation, situation.game, situation.side
        self.tasks = tasking.tasks(situation)
        self.contact = Contact(situation)
        self._bills: dict[object, bills.Bill] = {}
        self._appeals: dict[Hex, float] = {}

    def routes(self, handle: str, leg: Leg) -> Mapping[Hex, Route]:
        """By road where it may, which reaches all that Cross-Country does."""
        game = self.game
        if game.units[handle].fuel == "no" or game.units[handle].morale:
            return {}
        if leg.kind == "reserve":
            return moves.reach(game, handle, leg)
        return Pathfinder(game, handle, leg, modes(game, handle, leg)[-1]).routes()

    def _friends(self, at: Hex, but: str) -> list[str]:
        return [h for h in self.game.stacks[self.side].get(at, ()) if h != but]

    def _size(self, hexes: Iterable[Hex], but: str) -> int:
        game, stacks = self.game, self.game.stacks[self.side]
        return sum(game.size(h) for at in hexes if at in stacks for h in stacks[at] if h != but)

    def _nearness(self, handle: str, hexes: Iterable[Hex]) -> dict[Hex, float]:
        if not (task := self.tasks.get(handle)):
            return dict.fromkeys(hexes, 0.0)
        situation, pull = self.situation, self.situation.temper.pull
        if task.rear:
            road = situation.open_road(task.goal)
            return {
                at: -pull * road.get(at, FAR) / MP + (weights.SOURCES if at == task.goal else 0)
                for at in hexes
            }
        if task.slack:
            pull *= situation.haste
            return {
                at: -pull * max(0, situation.distance(at, task.goal) - task.slack) for at in hexes
            }
        way = situation.way(task.goal, self.game.at(handle))
        pull = weights.TEMPERS["east"].pull * situation.haste / MP
        return {at: -pull * way.get(at, FAR) for at in hexes}

    @cached_property
    def _prizes(self) -> dict[Hex, float]:
        """What there is to gain by entering a hex, or to lose."""
        game, situation = self.game, self.situation
        found = {
            at: weights.HQ_RAID * situation.future * (0.3 if game.units[hqs[0]].spent else 1)
            for at, hqs in game.apart[situation.enemy].items()
        }
        sources = situation.sources(situation.enemy)
        for at in (at for at in sources if at not in situation.goals):
            found[at] = found.get(at, 0) + weights.SOURCES / len(sources) ** 3
        if situation.presses:
            for feature in ("airfield", "pomcus"):
                for at in game.board.with_feature(feature) - set(game.state.sacked):
                    found[at] = found.get(at, 0) + (weights.SACKING if situation.turns_left else 0)
            for at, worth in situation.goals.items():
                found[at] = found.get(at, 0) + worth
            if france.waiting(game):
                for at, stack in game.stacks["west"].items():
                    if any(game.frozen(h) and not game.has(h, "berlin") for h in stack):
                        found |= dict.fromkeys(game.scenario.country[at], -weights.PROVOCATION)
        return found

    def _spoils(self, route: Route) -> float:
        game, prizes = self.game, self._prizes
        return sum(
            prizes[at]
            for at in route.path
            if at in prizes and (game.control(at) != self.side or at in game.state.objectives)
        )

    def _falls(self, goal: Hex, but: str, size: int = 0, terrain: str | None = None) -> float:
        """The chance of losing an objective, with a unit beside it or, in a terrain, on it."""
        game, held = self.game, self._friends(goal, but)
        terrains = [game.units[h].terrain for h in held] + ([terrain] if terrain else [])
        if not terrains:
            return 1.0
        size += self._size([goal, *game.scenario.country[goal]], but)
        cover = max(game.charts.terrain[each].defence for each in terrains)
        lead = weights.TEMPERS["east"].edge + chances.size_edge(weights.AN_ASSAULT, size) - cover
        return 0.8 * chances.wins(lead)

    def _guarding(self, handle: str, at: Hex, terrain: str) -> float:
        situation, size, worth = self.situation, self.game.size(handle), 0.0
        for goal in (at, *self.game.scenario.country[at]):
            if goal in situation.goals:
                helped = self._falls(goal, handle, size, terrain if goal == at else None)
                saved = self._falls(goal, handle) - helped
                worth += saved * situation.goals[goal] * situation.threat(goal)
        return worth

    def _screening(self, handle: str, at: Hex) -> float:
        """The enemy's traffic that no friend's zone bars already."""
        net, traffic = self.game.scenario.country, self.situation.traffic
        stacks = self.game.stacks[self.side]

        def manned(where: Hex) -> bool:
            return where in stacks and stacks[where] != [handle]

        if manned(at):
            return 0
        barred = traffic.get(at, 0) / (1 + sum(map(manned, net[at])))
        for to in net[at]:
            if to in traffic and not manned(to) and not any(map(manned, net[to])):
                barred += traffic[to] / 3
        return weights.SCREEN * barred

    def _danger(self, handle: str, at: Hex, cover: int) -> float:
        """Neighbours add their size to a defence, and share its losses."""
        game, situation, stacks = self.game, self.situation, self.game.stacks[self.side]
        if not (pressure := situation.pressure(at)):
            return 0
        around = (to for to in (at, *game.scenario.country[at]) if to in stacks)
        units = handle, *(h for to in around for h in stacks[to] if h != handle)
        mobile = bills.can_retreat(game, handle, at, at, game.stacks[situation.enemy])
        if (key := (units[:2], mobile)) not in self._bills:
            self._bills[key] = bills.bill(game, units[:2], units[:2] if mobile else units[1:2])
        # 7.4.3: an enemy that starts next to it can make a Deliberate attack, at double size.
        close = situation.gap(at) == 1
        attack = min(pressure, weights.AN_ASSAULT) * (1.5 if close else 1)
        edge = chances.size_edge(attack, sum(map(game.size, units))) + (1 if close else 0)
        lead = weights.TEMPERS[situation.enemy].edge + edge - cover
        attacks = min(1.5, pressure / 12) * situation.future
        return situation.temper.caution * attacks * chances.beaten(lead, self._bills[key])

    def crowding(self, handle: str, at: Hex, others: Collection[str] = ()) -> float:
        """3.5.1. A Fresh friend counts too, since any defence or order will Spend it."""
        game, arriving = self.game, [handle, *others]
        if not (friends := self._friends(at, handle)) and not others:
            return 0
        if not stacking.fits(game, self.side, at, arriving):
            return weights.OVERSTACKED
        return 0 if stacking.fits(game, self.side, at, arriving + friends) else weights.CROWDED

    def standing(self, handle: str, at: Hex, terrain: str) -> float:
        """All but the way to its goal and its line of communication."""
        game, situation = self.game, self.situation
        if not situation.turns_left and not situation.ordered:
            return -self.crowding(handle, at)
        cover = game.charts.terrain[terrain].defence
        worth = weights.COVER * cover - self._danger(handle, at, cover) - self.crowding(handle, at)
        worth += weights.WORKS * WORKS.get(game.state.works.get(at, ""), 0)
        if not situation.presses:
            worth += self._guarding(handle, at, terrain) + self._screening(handle, at)
        return worth

    def worth(self, handle: str, at: Hex, terrain: str) -> float:
        return self._nearness(handle, [at])[at] + self.standing(handle, at, terrain)

    def stranding(self, handle: str, at: Hex, moving: Collection[str] = ()) -> float:
        return weights.STRANDED * self.situation.haste * self.contact.stranded(handle, at, moving)

    def present(self, handle: str, moving: Collection[str] = ()) -> float:
        at = self.game.at(handle)
        worth = self.worth(handle, at, self.game.units[handle].terrain)
        return worth - self.stranding(handle, at, moving)

    def _terrain(self, handle: str, leg: Leg, at: Hex, route: Route) -> str:
        """The best that it can Deploy in there, with its bonus move if it has one."""
        game, unit = self.game, self.game.units[handle]
        spare = legs.left(leg, handle) - route.cost
        bonus = leg.kind == "initial" and not unit.fuel and not unit.out_of_contact
        if bonus and not zones.felt(game, self.side, at, handle):
            spare = max(spare, legs.ALLOWANCES["bonus"])
        return legs.best_cover(game, at, spare if unit.fuel != "no" else 0)

    def _appeal(self, at: Hex) -> float:
        """A cheap guess at `standing`, to draw up the shortlist."""
        situation, game = self.situation, self.game
        if at not in self._appeals:
            cover = game.charts.terrain[game.board.cells[at].terrain].defence
            traffic = 0 if situation.presses else situation.traffic.get(at, 0)
            self._appeals[at] = 0.4 * cover + weights.SCREEN * traffic
        manned = at in game.stacks[self.side]
        guard = 0 if situation.presses else situation.goals.get(at, 0) / (10 if manned else 2)
        return self._appeals[at] + guard - (1 if manned else 0)

    def march(
        self, handle: str, leg: Leg, routes: Mapping[Hex, Route], moving: Collection[str] = ()
    ) -> March:
        game, origin = self.game, self.game.at(handle)
        routes = {origin: _STAY, **routes}
        rough = self._nearness(handle, routes)
        if not self._prizes.keys().isdisjoint(routes):
            for at, route in routes.items():
                rough[at] += self._spoils(route)
        shortlist = sorted(routes, key=lambda at: -rough[at] - self._appeal(at))[:_SHORTLIST]
        present = self.present(handle, moving)
        if self.contact.stranded(handle, origin, moving) >= 1:
            shortlist += self._homeward(handle, routes)

        def marches(hexes: Iterable[Hex]) -> list[March]:
            found = []
            for at in dict.fromkeys(hexes):
                terrain = self._terrain(handle, leg, at, routes[at])
                value = rough[at] + self.standing(handle, at, terrain) - present
                found.append(
                    March(
                        value - (weights.WORTH_MOVING if at != origin else 0),
                        at,
                        routes[at],
                        terrain,
                    )
                )
            return sorted(found, reverse=True)

        best = March(0, origin, terrain=game.units[handle].terrain)
        for attempt in range(2):
            stranded = False
            for march in marches([origin, *shortlist]):
                if march.value <= best.value:
                    break
                cost = self.stranding(handle, march.to, moving)
                stranded |= bool(cost)
                best = max(best, march._replace(value=march.value - cost), key=lambda m: m.value)
            if attempt or not stranded:
                break
            # The best ground is out of command, so look at what lies short of it.
            shortlist = [
                at for far in shortlist[:3] for at in routes[far].path[:-1] if at in routes
            ]
        return best

    def _homeward(self, handle: str, routes: Mapping[Hex, Route]) -> list[Hex]:
        """The hexes nearest those whom it traces to, or who trace to it."""
        game = self.game
        others = [
            *lines.superiors(game, handle, game.at(handle)),
            *self.contact.brigades.get(handle, ()),
        ]
        hexes = [game.at(other) for other in game.alive(others)]
        return sorted(routes, key=lambda at: game.board.gap(at, hexes))[: _SHORTLIST // 2]
