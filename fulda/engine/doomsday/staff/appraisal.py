"""What standing in a hex is worth to a unit: its cover and danger, and what it guards."""

from collections.abc import Collection, Hashable, Iterable
from functools import partial

from fulda.engine.core.board import Hex
from fulda.engine.wargame.paths import Table

from ..rules.combat.payment import WORKS
from ..rules.movement import stacking
from . import bills, chances, weights
from .situation import Situation

_ARMS = 5.0
"""What a usual garrison's equipment and guns come to."""


class Appraisal:
    """Good for one sheet."""

    def __init__(self, situation: Situation) -> None:
        self.situation, self.game, self.side = situation, situation.game, situation.side
        self.crowded = weights.CROWDED * (1 if situation.turns_left else situation.future)
        self._bills: dict[object, bills.Bill] = {}
        self._beaten: dict[object, float] = {}
        self._standings: dict[Hex, dict[object, float]] = {}
        self._likeness = Table[str, Hashable](partial(bills.likeness, self.game))
        self._footings = Table[tuple[str, str], float](lambda key: chances.footing(self.game, *key))
        self._guns = Table[str, float](partial(chances.artillery, self.game))
        self._seen, self._stamps = dict(self.game.units), dict(vars(self.game.stamps))

    def _friends(self, at: Hex, but: str) -> list[str]:
        return [h for h in self.game.stacks[self.side].get(at, ()) if h != but]

    def _size(self, hexes: Iterable[Hex], but: str) -> int:
        game, stacks = self.game, self.game.stacks[self.side]
        return sum(game.size(h) for at in hexes if at in stacks for h in stacks[at] if h != but)

    def _falls(self, goal: Hex, but: str, size: int = 0, terrain: str | None = None) -> float:
        """The chance of losing an objective, with a unit beside it or, in a terrain, on it."""
        game, held = self.game, self._friends(goal, but)
        terrains = [game.units[h].terrain for h in held] + ([terrain] if terrain else [])
        if not terrains:
            return 1.0
        size += self._size([goal, *game.scenario.country[goal]], but)
        cover: float = max(game.charts.terrain[each].defence for each in terrains)
        lead = weights.TEMPERS["east"].edge + chances.size_edge(weights.AN_ASSAULT, size)
        if self.situation.approach.garrison:
            garrison = list(zip([*held, but], terrains, strict=False))
            cover = max(map(self._footings.__getitem__, garrison))
            cover += chances.GUNS * max(self._guns[handle] for handle, _ in garrison)
            lead += _ARMS
        return 0.8 * chances.wins(lead - cover)

    def _guarding(self, handle: str, at: Hex, terrain: str) -> float:
        situation, size, worth = self.situation, self.game.size(handle), 0.0
        for goal in (at, *self.game.scenario.country[at]):
            if goal in situation.goals:
                helped = self._falls(goal, handle, size, terrain if goal == at else None)
                saved = self._falls(goal, handle) - helped
                worth += saved * situation.goals[goal] * situation.threat(goal)
        return worth * situation.approach.guard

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
        return weights.SCREEN * self.situation.approach.screen * barred

    def _danger(self, handle: str, at: Hex, cover: int) -> float:
        """Neighbours add their size to a defence, and share its losses."""
        game, situation, stacks = self.game, self.situation, self.game.stacks[self.side]
        if not (pressure := situation.pressure(at)):
            return 0
        around = (to for to in (at, *game.scenario.country[at]) if to in stacks)
        units = handle, *(h for to in around for h in stacks[to] if h != handle)
        mobile = bills.can_retreat(game, handle, at, at, game.stacks[situation.enemy])
        if (key := (*map(self._likeness.__getitem__, units[:2]), mobile)) not in self._bills:
            self._bills[key] = bills.bill(game, units[:2], units[:2] if mobile else units[1:2])
        # 7.4.3: an enemy that starts next to it can make a Deliberate attack, at double size.
        close = situation.gap(at) == 1
        attack = min(pressure, weights.AN_ASSAULT) * (1.5 if close else 1)
        edge = chances.size_edge(attack, sum(map(game.size, units))) + (1 if close else 0)
        lead = weights.TEMPERS[situation.enemy].edge + edge - cover
        attacks = min(1.5, pressure / 12) * situation.future
        if (lead, key) not in self._beaten:
            self._beaten[lead, key] = chances.beaten(lead, self._bills[key])
        return situation.temper.caution * attacks * self._beaten[lead, key]

    def crowding(self, handle: str, at: Hex, others: Collection[str] = ()) -> float:
        """3.5.1. A Fresh friend counts too, since any defence or order will Spend it."""
        game, arriving = self.game, [handle, *others]
        if not (friends := self._friends(at, handle)) and not others:
            return 0
        if not stacking.fits(game, self.side, at, arriving):
            return weights.OVERSTACKED
        return 0 if stacking.fits(game, self.side, at, arriving + friends) else self.crowded

    def standing(self, handle: str, at: Hex, terrain: str) -> float:
        """All but the way to its goal and its line of communication."""
        if vars(self.game.stamps) != self._stamps:
            self._catch_up()
        game, known = self.game, self._standings.setdefault(at, {})
        # Away from its own hex and its friends' stacks, one unit fares as another like it would.
        local = at in game.stacks[self.side] or game.board.distance(game.at(handle), at) <= 2
        local |= self.situation.approach.garrison and at in self.situation.goals
        if (key := (self._likeness[handle], terrain, local and handle)) not in known:
            known[key] = self._standing(handle, at, terrain)
        return known[key]

    def _catch_up(self) -> None:
        """A hex's worth follows from the unit itself, and from the units within two hexes."""
        game, grid, changed = self.game, self.game.scenario.grid, list[Hex]()
        for handle, unit in game.units.items():
            if unit is not (old := self._seen[handle]):
                changed += filter(None, (old.hex, unit.hex))
                self._likeness.pop(handle, None)
        for at in grid.touching.around(grid.touching.around(area := grid.area(changed)) | area):
            self._standings.pop(at, None)
        self._seen, self._stamps = dict(game.units), dict(vars(game.stamps))

    def _standing(self, handle: str, at: Hex, terrain: str) -> float:
        game, situation = self.game, self.situation
        if not situation.turns_left and not situation.ordered:
            return -self.crowding(handle, at)
        cover = game.charts.terrain[terrain].defence
        worth = weights.COVER * cover - self._danger(handle, at, cover) - self.crowding(handle, at)
        worth += weights.WORKS * WORKS.get(game.state.works.get(at, ""), 0)
        if not situation.presses:
            worth += self._guarding(handle, at, terrain) + self._screening(handle, at)
        return worth
