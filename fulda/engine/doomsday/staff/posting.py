"""A unit's best move when it does not attack."""

from collections.abc import Collection, Iterable
from functools import cached_property, partial
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.wargame.paths import Table

from ..rules.command import lines
from ..rules.movement import legs, zones
from ..rules.movement.routes import NOWHERE, Pathfinder, Routes, modes
from ..rules.politics import france
from ..scenario import FAR, MP
from ..state import Leg
from . import tasking, weights
from .appraisal import Appraisal
from .contact import Contact
from .situation import Situation

_SHORTLIST = 14
_POISED = 0.7


class March(NamedTuple):
    value: float
    """Over staying as it is."""
    to: Hex
    terrain: str = "clear"


def _appeal(situation: Situation, at: Hex, manned: bool = False) -> float:
    """A cheap guess at `standing`, to draw up the shortlist."""
    game = situation.game
    cover = game.charts.terrain[game.board.cells[at].terrain].defence
    traffic = 0 if situation.presses else situation.traffic.get(at, 0)
    guard = 0 if situation.presses else situation.goals.get(at, 0) / (10 if manned else 2)
    return 0.4 * cover + weights.SCREEN * traffic + guard - (1 if manned else 0)


class Posting:
    def __init__(self, situation: Situation) -> None:
        self.situation, self.game, self.side = situation, situation.game, situation.side
        self.tasks = tasking.tasks(situation)
        self._dashers = {task.goal: handle for handle, task in self.tasks.items() if task.dash}
        self.contact, self.appraisal = Contact(situation), Appraisal(situation)
        self._appeals = Table[Hex, float](partial(_appeal, situation))

    def routes(self, handle: str, leg: Leg) -> Routes:
        """By road where it may, which reaches all that Cross-Country does.

        A unit that is to join a declared combat stays for it.
        """
        game = self.game
        pledged = any(handle in attack.wishes.joining for attack in game.state.attacks)
        if pledged or game.units[handle].fuel == "no" or game.units[handle].morale:
            return NOWHERE
        # A reserve has only the one mode.
        return Pathfinder(game, handle, leg, modes(game, handle, leg)[-1]).routes()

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
        if task.dash:
            return self._dashing(handle, task.goal, hexes)
        if task.slack:
            pull *= situation.haste
            away, slack = situation.distances[task.goal], task.slack
            return {at: -pull * (far - slack) if (far := away[at]) > slack else 0 for at in hexes}
        way = situation.way(task.goal, self.game.at(handle))
        pull = weights.TEMPERS["east"].pull * situation.haste / MP
        return {at: -pull * way[at] for at in hexes}

    def _dashing(self, handle: str, goal: Hex, hexes: Iterable[Hex]) -> dict[Hex, float]:
        """7.6: a move that ends clear of zones, and near enough, leaves a bonus move to enter."""
        game, situation = self.game, self.situation
        road, leg = situation.free_road(goal), game.leg
        first = not leg or leg.kind == "initial"

        def worth(at: Hex) -> float:
            cost = tasking.A_DASH * 2 if road[at] == FAR else road[at]
            poised = first and cost <= legs.ALLOWANCES["bonus"]
            poised = poised and at != goal and not zones.felt(game, self.side, at, handle)
            prize = _POISED * situation.goals[goal] if poised else 0
            return prize - situation.temper.pull * situation.haste * cost / MP

        return {at: worth(at) for at in hexes}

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

    def _spoils(self, handle: str, routes: Routes) -> dict[Hex, float]:
        """What is picked up on the way to each hex, unless another is being sent for it."""
        game = self.game
        prizes = {
            at: prize
            for at, prize in self._prizes.items()
            if at in routes.costs
            and (game.control(at) != self.side or at in game.state.objectives)
            and self._dashers.get(at, handle) == handle
        }
        nearest = min(map(routes.costs.__getitem__, prizes), default=FAR)
        beyond = (to for to, cost in routes.costs.items() if cost >= nearest)
        return {to: sum(prizes[at] for at in routes[to].path if at in prizes) for to in beyond}

    def worth(self, handle: str, at: Hex, terrain: str) -> float:
        return self._nearness(handle, [at])[at] + self.appraisal.standing(handle, at, terrain)

    def stranding(self, handle: str, at: Hex, moving: Collection[str] = ()) -> float:
        return weights.STRANDED * self.situation.haste * self.contact.stranded(handle, at, moving)

    def present(self, handle: str, moving: Collection[str] = ()) -> float:
        at = self.game.at(handle)
        worth = self.worth(handle, at, self.game.units[handle].terrain)
        return worth - self.stranding(handle, at, moving)

    def _terrain(self, handle: str, leg: Leg, at: Hex, cost: int) -> str:
        """The best that it can Deploy in there, with its bonus move if it has one."""
        game, unit = self.game, self.game.units[handle]
        spare = legs.left(leg, handle) - cost
        bonus = leg.kind == "initial" and not unit.fuel and not unit.out_of_contact
        if bonus and not zones.felt(game, self.side, at, handle):
            spare = max(spare, legs.ALLOWANCES["bonus"])
        return legs.best_cover(game, at, spare if unit.fuel != "no" else 0)

    def march(self, handle: str, leg: Leg, routes: Routes, moving: Collection[str] = ()) -> March:
        game, origin, stacks = self.game, self.game.at(handle), self.game.stacks[self.side]
        costs, appeals = {origin: 0, **routes.costs}, self._appeals
        rough = self._nearness(handle, costs)
        for at, spoils in self._spoils(handle, routes).items():
            rough[at] += spoils
        guesses = {
            at: worth + (_appeal(self.situation, at, True) if at in stacks else appeals[at])
            for at, worth in rough.items()
        }
        shortlist = sorted(guesses, key=guesses.__getitem__, reverse=True)[:_SHORTLIST]
        present = self.present(handle, moving)
        if self.contact.stranded(handle, origin, moving) >= 1:
            shortlist += self._homeward(handle, costs)

        def marches(hexes: Iterable[Hex]) -> list[March]:
            found = []
            for at in dict.fromkeys(hexes):
                terrain = self._terrain(handle, leg, at, costs[at])
                value = rough[at] + self.appraisal.standing(handle, at, terrain) - present
                found.append(
                    March(value - (weights.WORTH_MOVING if at != origin else 0), at, terrain)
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
                at
                for far in shortlist[:3]
                if far != origin
                for at in routes[far].path[:-1]
                if at in costs
            ]
        return best

    def _homeward(self, handle: str, routes: Iterable[Hex]) -> list[Hex]:
        """The hexes nearest those whom it traces to, or who trace to it."""
        game = self.game
        others = [
            *lines.superiors(game, handle, game.at(handle)),
            *self.contact.brigades.get(handle, ()),
        ]
        hexes = [game.at(other) for other in game.alive(others)]
        return sorted(routes, key=lambda at: game.board.gap(at, hexes))[: _SHORTLIST // 2]
