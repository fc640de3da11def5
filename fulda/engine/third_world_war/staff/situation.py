"""The staff's appreciation: what each hex is worth, and what the enemy could do there."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.wargame.areas import Area, Gaps

from ..game import Game
from ..rules import isolation, regrouping
from ..rules.combat import odds
from ..rules.movement.routes import ALLOWANCE
from ..setup.charts import LOWEST
from ..setup.counters import Gait
from . import aims, incursions, stakes, tempers, weights
from .approaches import Approach
from .rear import Rear
from .stakes import Force
from .terrain import approaches, bearing, steps_from

_HORIZON = max(weights.GARRISON)
_TURNS_AWAY = 99


class Situation:
    def __init__(
        self, game: Game, side: Side, objective: Sequence[Hex], approach: Approach
    ) -> None:
        self.game, self.side, self.enemy = game, side, enemy_of(side)
        self.scenario, self.approach, self.table = game.scenario, approach, stakes.Table(game)
        self.closing = tempers.overall(game, side) is weights.CLOSING
        """It is the advancing side's last impulse."""
        self.temper = tempers.adjusted(tempers.overall(game, side), approach)
        self.objective = [at for at in objective if at not in self.scenario.sea]
        self.neutral = game.neutral_ground
        self.hostile = sorted(at for at in game.enemy_hexes(side) if at not in self.neutral)
        self.turns_left = game.last_turn - game.state.turn
        self.rear = Rear(self)
        self._forces: dict[str, Force] = {}
        self._lines: dict[str, Area] = {}
        self._garrisons: dict[Hex, Force] = {}
        self._assaults: dict[tuple[Hex, float], tuple[int, int]] = {}
        self._thrifts: dict[Hex, float] = {}
        self._dangers: dict[tuple[Hex, Force, bool], float] = {}

    @cached_property
    def _tempers(self) -> Mapping[str, weights.Temper]:
        usual = tempers.by_theatre(self.game, self.side)
        return {key: tempers.adjusted(temper, self.approach) for key, temper in usual.items()}

    def temper_at(self, at: Hex | None) -> weights.Temper:
        return self._tempers[self.scenario.theatre[at]] if at else self.temper

    @cached_property
    def point(self) -> float:
        """What a victory point is worth now."""
        late = max(self.game.war_turn, 0) / self.scenario.outline.turns
        point = weights.POINT_EARLY + (weights.POINT_LATE - weights.POINT_EARLY) * late
        if self.finishing:
            point *= weights.LAST_TURN if self.exposure else weights.LAST_MOVES
        return point * self.approach.point

    @property
    def finishing(self) -> bool:
        """Only NATO can throw everything at the points, since it has the last move."""
        last = self.game.state.turn == self.game.last_turn
        return last and self.approach.finish and self.side == "west"

    @cached_property
    def raiding(self) -> bool:
        """The enemy has made his last move, so that nothing is too far out on a limb."""
        return self.approach.wary and self.finishing and not self.exposure

    @cached_property
    def marches(self) -> Mapping[Hex, int]:
        return incursions.marches(self.game, self.side)

    def open_to(self, at: Hex) -> float:
        """The chance that the enemy could march into the hex, if it were left empty."""
        costs = [self.marches.get(at, _TURNS_AWAY)]
        if self.game.stack(at):
            roads = approaches(self.scenario, Gait(mountain=True))[at]
            costs += [self.marches.get(n, _TURNS_AWAY) + 1 for n in roads]
        if min(costs) > incursions.SEGMENT:
            return 0.0
        return 1.0 if min(costs) <= ALLOWANCE else weights.SECOND_IMPULSE

    @cached_property
    def back_doors(self) -> list[Hex]:
        """The Pact's major cities that have the enemy near, because it has invaded a neutral.

        Behind the main front a garrison would cost more than it saves, since help is at hand.
        """
        invaded = self.game.state.invaded if self.side == "east" else ()
        near = (at for code in invaded for at in incursions.beside(self.game, code))
        board = self.game.board
        return [
            at for at in dict.fromkeys(near) if board.near(at, self.hostile, weights.SECTOR_REACH)
        ]

    @cached_property
    def airfields(self) -> Mapping[Hex, float]:
        """Their added worth, while the Norwegian Sea is still to be diced for (13.4.3.1)."""
        if not self.approach.sea or self.game.state.turn == self.game.last_turn:
            return {}
        fields = self.scenario.region(aims.NORWEGIAN_AIRFIELDS) - self.neutral
        return dict.fromkeys(sorted(fields), self.approach.sea * self.point)

    @cached_property
    def prizes(self) -> Mapping[Hex, float]:
        """Every hex that counts toward victory, and any that was ordered."""
        points = aims.points(self.game, self.side, conquest=not self.approach.wary)
        found = {at: worth * self.point for at, worth in points.items()}
        if self.approach.wary and not self.turns_left:
            found = {at: worth * self.rear.scoring(at) for at, worth in found.items()}
        for at, worth in self.airfields.items():
            found[at] = found.get(at, 0.0) + worth
        if (focus := self.approach.focus) in found:
            found[focus] *= weights.FOCUS
        for at in self.objective:
            found[at] = found.get(at, 0.0) + weights.ORDERED_OBJECTIVE / len(self.objective)
        return found

    @cached_property
    def wanted(self) -> Mapping[Hex, float]:
        """The prizes that the enemy holds."""
        game = self.game
        return {
            at: worth * (weights.UNLINKED if self._out_on_a_limb(at) else 1)
            for at, worth in self.prizes.items()
            if game.control(at) != self.side
        }

    def _out_on_a_limb(self, at: Hex) -> bool:
        """An objective that is held in force is cut off only by its garrison's own zone."""
        game = self.game
        oil = at in self.scenario.region(aims.OIL)  # 21.2.2.1: it counts even when isolated.
        if oil or at in self.airfields or at in self.objective or at in game.enemy_hexes(self.side):
            return False
        return at not in isolation.locations(game, self.side)

    @cached_property
    def exposure(self) -> float:
        """How much of the enemy's answer falls on units where this phase leaves them."""
        state = self.game.state
        moves = [s for s in self.scenario.sequence[state.stage + 1 :] if s.phase == "movement"]
        if state.turn == self.game.last_turn and all(s.side == self.side for s in moves):
            return 0.0
        if moves and (moves[0].side == self.side or "reserve" in moves[0].flags):
            return weights.BETWEEN_IMPULSES
        return 1.0

    @cached_property
    def reserve(self) -> float:
        """For each attack factor left clear of enemy zones, where only those can move next."""
        later = self.scenario.sequence[self.game.state.stage + 1 :]
        moves = (s for s in later if s.phase == "movement" and s.side == self.side)
        following = next(moves, None)
        unengaged = "unengaged" in following.flags if following else self.side == "west"
        return self.approach.reserve if unengaged and self.exposure else 0.0

    @cached_property
    def gaps(self) -> Mapping[Hex, int]:
        """Hexes from the enemy, as far as he matters."""
        return steps_from(self.scenario, self.hostile, _HORIZON, self.neutral)

    def gap(self, at: Hex | None) -> int:
        return self.gaps.get(at or "", _TURNS_AWAY)

    @cached_property
    def friends(self) -> Mapping[Hex, int]:
        """Hexes from the side's own units."""
        own = self.game.occupied(self.side) - self.scenario.area(self.neutral)
        return Gaps(self.scenario.grid.touching, own, _TURNS_AWAY)

    def faces(self, at: Hex) -> list[Hex]:
        """The hexes at or by the side's units from which the enemy there can be attacked."""
        enemy, roads = self.game.enemy_hexes(self.side), approaches(self.scenario, Gait())
        return [n for n in roads[at] if n not in enemy and self.friends[n] <= 1]

    @cached_property
    def queues(self) -> Mapping[Hex, float]:
        """In movement points, how badly each enemy stack in a defile is holding up an advance."""
        game, terrain = self.game, self.scenario.terrain
        if not self.temper.presses:
            return {}
        rooms = {at: sum(terrain(n).stacking for n in self.faces(at)) for at in self.hostile}
        waiting = {at: 0.0 for at, room in rooms.items() if room}
        for origin, stack in game.stacks[self.side].items():
            if self.gap(origin) > 1 and origin not in self.neutral:
                away = game.board.near(origin, waiting, weights.COLUMN_DEPTH)
                least = min(away.values(), default=0)
                ahead = [at for at, n in away.items() if n <= least + 1]
                for at in ahead:
                    # Those on the march count for less, but must count, or they would turn back.
                    waiting[at] += (
                        game.size(stack) / len(ahead) / (2 if least > weights.SECTOR else 1)
                    )
        return {
            at: min(weights.QUEUE * excess, weights.MOST_GLUT)
            for at, size in waiting.items()
            if (excess := size / rooms[at] - weights.RESERVE) > 0
        }

    def stake(self, at: Hex) -> float:
        """What an enemy hex is worth, for itself and for the troops that it would let through."""
        turns = min(self.turns_left, 2) / 2
        worth = self.prizes.get(at, 0.0) + self.rear.keys.get(at, 0.0)
        return worth + weights.UNCORKED * turns * self.queues.get(at, 0.0)

    def relief(self, at: Hex) -> float:
        """The share of an objective that is likely to be kept, so far from the rest of the army."""
        if self.game.state.turn == self.game.last_turn or at in self.objective:
            return 1.0
        if at in self.airfields:
            return 1 - weights.RETAKEN * self.open_to(at)
        return min(weights.RELIEF / max(self.friends[at], 1), 1.0)

    @cached_property
    def threats(self) -> Mapping[Hex, float]:
        """The enemy attack strength that bears on each hex."""
        game, found = self.game, dict[Hex, float]()
        for origin in self.hostile:
            attack = sum(
                game.counters[h].attack * (weights.BESIEGED if isolation.isolated(game, h) else 1)
                for h in game.stack(origin)
            )
            for at, share in bearing(self.scenario, origin):
                found[at] = found.get(at, 0.0) + attack * share
        if self.approach.wary and (self.side == "east" or not self.turns_left):
            for at, attack in incursions.landing_threats(game, self.side).items():
                found[at] = found.get(at, 0.0) + attack
        return found

    @cached_property
    def _enemy_proficiency(self) -> int:
        """Of his units near ours, weighted by their attack."""
        game = self.game
        near = steps_from(self.scenario, game.stacks[self.side], _HORIZON, self.neutral)
        units = [h for at in self.hostile if at in near for h in game.stack(at)]
        total = sum(game.counters[h].attack * self.force(h).proficiency for h in units)
        return round(total / max(sum(game.counters[h].attack for h in units), 1))

    def force(self, handle: str) -> Force:
        if handle not in self._forces:
            game = self.game
            proficiency = game.fitness(handle)
            self._forces[handle] = stakes.force_of(game, handle, proficiency)
        return self._forces[handle]

    def garrison(self, at: Hex) -> Force:
        """The enemy in a hex, isolation and morale counted."""
        if at not in self._garrisons:
            game = self.game
            self._garrisons[at] = stakes.together(
                stakes.force_of(game, h, odds.proficiency(game, h)) for h in game.stack(at)
            )
        return self._garrisons[at]

    def cover(self, at: Hex) -> int:
        return self.game.title.ground.cover(self.game, at)

    def rest(self, handle: str) -> float:
        """What the unit gains by sitting this impulse out."""
        game = self.game
        able = game.units[handle].hex and regrouping.rested(game, handle)
        return weights.REST * self.approach.rest * stakes.disruption(game, handle) if able else 0.0

    def gain(self, target: Hex, attackers: Sequence[str], column: int, rout: int = 0) -> float:
        """What an attack is worth, on average. A retreat would cost him `rout` disruptions."""
        outlook, defenders = self.table.at(column), self.garrison(target)
        temper = self.temper_at(target)
        ground = temper.ground + self.stake(target)
        won = stakes.harm(outlook, defenders, ground, target in self.scenario.major_cities)
        if rout and target not in self.scenario.major_cities:
            known = defenders.losses[min(rout, len(defenders.losses) - 1) - 1]
            won += outlook.retreat * (known - weights.ROUT * defenders.losses[0])
        won *= weights.IRRELEVANT if self.rear.sideshow(target) else 1
        lost = sum(stakes.expected(outlook.attacker, self.force(h)) for h in attackers)
        lost *= self._thrift(target)
        if outlook.exchange:
            purse = ((self.game.counters[h].attack, self.force(h).losses[-1]) for h in attackers)
            lost += outlook.exchange * stakes.forfeit(purse, defenders.defence)
        return won - temper.own_losses * lost

    def least_odds(self, target: Hex) -> int:
        """The lowest level, before aircraft, at which it attacks while it has units to lose."""
        if not self.exposure:
            return LOWEST
        vital = self.approach.wary and self.stake(target) >= weights.WORTH_A_RISK * self.point
        return weights.LEAST_ODDS[self.side] + (0 if vital else self.approach.odds)

    def _thrift(self, target: Hex) -> float:
        """What disruptions count for. An advancing side with troops to spare can rotate them."""
        game = self.game
        if self.temper.presses and target not in self._thrifts:
            near = [
                at for at in game.board.within(target, weights.SECTOR) if at not in self.neutral
            ]
            own, enemy = (
                sum(stakes.strength(game, h) for at in near for h in game.stacks[side].get(at, ()))
                for side in (self.side, self.enemy)
            )
            least, most = weights.THRIFT
            share = (weights.USUAL_LEAD * enemy / max(own, 1.0)) ** 0.5
            self._thrifts[target] = min(max(share, least), most)
        return self._thrifts.get(target, 1.0)

    def assault(self, at: Hex, attack: float) -> tuple[int, int]:
        """What is left of an attack on a hex after rivers and terrain, and the columns for them."""
        if (key := (at, attack)) not in self._assaults:
            game, gap = self.game, self.gap(at)
            facing = [n for n in game.board.neighbours[at] if self.gap(n) <= gap] or [at]
            if self.approach.wary:  # 6.2.5
                room = self.scenario.terrain(at).stacking * min(len(facing), weights.MOST_FACES)
                attack = min(attack, room * weights.BRIGADE)
            rivers = [
                [row for key, row in game.charts.hexsides.items() if key in sides]
                for sides in (game.board.between(at, n) for n in facing)
            ]
            halved = sum(any(row.halves for row in rows) for rows in rivers)
            attack *= 1 - halved / len(facing) / 2
            attack /= 2 if self.scenario.terrain(at).halves else 1
            shift = min(row.shift for rows in rivers for row in rows) if all(rivers) else 0
            self._assaults[key] = round(attack), shift - self.cover(at)
        return self._assaults[key]

    @cached_property
    def _company(self) -> Mapping[Hex, int]:
        """The side's stacks near each hex."""
        stacks = self.game.stacks[self.side].keys() & self.gaps.keys()
        return Counter(
            at for each in stacks for at in self.game.board.within(each, weights.COMPANY)
        )

    def _caution(self, at: Hex) -> float:
        """In a line the enemy must pick among many targets, and in open country he need not."""
        return max(self.temper_at(at).caution, weights.ALONE / max(self._company[at], 1))

    def danger(self, at: Hex, force: Force, ground: bool = True) -> float:
        """What it costs to offer the enemy an attack on this force there, and on the `ground`."""
        if not force.size or at not in self.threats or not self.exposure:
            return 0.0
        if (known := self._dangers.get((at, force, ground))) is None:
            threat = min(self.threats[at] * weights.THREAT_SHARE, weights.THREAT_CAP)
            attack, shift = self.assault(at, threat)
            shift += stakes.lead(self._enemy_proficiency, 1, force.proficiency, force.size)
            outlook = self.table.at(stakes.level(attack, force.defence) + shift + weights.AIR_HOPE)
            prize, road = (each.get(at, 0.0) * ground for each in (self.prizes, self.rear.roads))
            stake = weights.TEMPERS[self.enemy].ground + prize + road
            lost = stakes.harm(outlook, force, stake, at in self.scenario.major_cities)
            repaid = sum(n * chance for n, chance in enumerate(outlook.attacker, 1))
            known = self._caution(at) * max(lost - weights.ATTACKER_LOSS * repaid, 0.0)
            if self.approach.wary and at not in self.scenario.major_cities:
                known += weights.KEPT * (prize * self.rear.lasting + road) * outlook.cleared
            self._dangers[at, force, ground] = known
        return known

    def _linked(self, handle: str) -> Area:
        if handle not in self._lines:
            self._lines[handle] = isolation.linked(self.game, handle)
        return self._lines[handle]

    def stranding(self, handle: str, at: Hex) -> float:
        """What it costs the unit to have no line of communication there (8.1)."""
        counter = self.game.counters[handle]
        if not self.exposure or at in self._linked(handle):
            return 0.0
        return weights.CUT_OFF * self.approach.cut_off * (counter.attack + counter.defence)
