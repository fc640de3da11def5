"""The staff's appreciation: what each hex is worth, and what the enemy could do there."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from statistics import fmean

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import enemy_of
from fulda.engine.wargame.areas import Area

from ..rules import supply
from ..rules.combat import odds
from ..rules.movement import routes
from . import weights
from .battles import Stakes, step_value, strength
from .doctrine import Doctrine, Reachers


class Situation:
    def __init__(
        self, doctrine: Doctrine, objective: Sequence[Hex], reachers: Reachers = lambda _: []
    ) -> None:
        self.game, self.side, self.doctrine = doctrine.game, doctrine.side, doctrine
        self.objective = [at for at in objective if at in self.game.scenario.overland]
        self.temper = doctrine.temper
        self._main_goal = doctrine.main_goal()
        prizes = sorted(doctrine.prizes(reachers).items())
        self.prizes = {at: value * self._emphasis(at) for at, value in prizes}
        for at in self.objective:
            extra = weights.ORDERED_OBJECTIVE / len(self.objective)
            self.prizes[at] = self.prizes.get(at, 0.0) + extra
        self.stakes = Stakes(doctrine, self.prizes)
        brink = doctrine.on_the_brink
        self.retaken = weights.RETAKEN_AT_A_CHECK if brink else min(self.temper.retaken, 1.0)
        self.passed: Sequence[Hex] = ()
        """Hexes that count as taken, while a move through them is weighed."""
        self._networks: dict[frozenset[Hex], Area] = {}
        self._sources: dict[str, frozenset[Hex]] = {}
        self._rivers: dict[Hex, float] = {}
        self._dangers: dict[tuple[object, ...], float] = {}

    def _emphasis(self, at: Hex) -> float:
        greed, focus = self.temper.greed, self.temper.focus
        greed *= self.temper.aim if at in self._main_goal else 1.0
        if not focus:
            return greed
        near = self.game.board.distance(at, focus) <= weights.FOCUS_RANGE
        return greed * (weights.IN_FOCUS if near else weights.OUT_OF_FOCUS)

    def wanted(self, at: Hex) -> float:
        """What entering the hex would capture."""
        if at not in self.prizes or at in self.passed or self.game.control(at) == self.side:
            return 0.0
        return self.prizes[at]

    @cached_property
    def enemy_reach(self) -> list[tuple[list[str], Area]]:
        """Each mobile enemy stack, with the hexes that it could be next to in its coming turn."""
        game, links, found = self.game, self.game.scenario.links, []
        stacks = {} if self.doctrine.last_word else game.stacks[enemy_of(self.side)]
        for origin, stack in sorted(stacks.items()):
            if mobile := [handle for handle in stack if game.factors(handle).movement]:
                pace = routes.paces(game, mobile)[0]
                stands = routes.costs(game, pace, origin, pace.allowance, worst=True)
                found.append((mobile, links.around(links.grid.area(stands))))
        return found

    @cached_property
    def threats(self) -> Mapping[Hex, int]:
        """The enemy attack strength that could be brought against each hex."""
        found: dict[Hex, int] = {}
        for stack, near in self.enemy_reach:
            attack = sum(self.game.factors(handle).attack for handle in stack)
            for at in near:
                found[at] = found.get(at, 0) + attack
        return found

    @cached_property
    def risks(self) -> Mapping[Hex, float]:
        """The chance of losing each prize if it is left empty. A raider cannot take them all."""
        found = {at: float(self.doctrine.open_to_drop(at)) for at in self.prizes}
        around, wanted = self.game.board.neighbours, {at: self.wanted(at) for at in self.prizes}
        besides = {at: len(self.prizes.keys() & around[at]) for at in self.prizes}
        prizes = self.game.scenario.grid.area(self.prizes)
        for stack, near in self.enemy_reach:
            hexes = sorted(near & prizes)
            takes = self.temper.raided * len(stack)
            total = sum(self.prizes[at] for at in hexes if not wanted[at])
            for at in hexes:
                share, beside = self.prizes[at] / (total + wanted[at]), besides[at]
                found[at] = min(found[at] + takes * share * (1 + weights.SWEPT * beside), 1.0)
        return found

    def river_front(self, at: Hex) -> float:
        """The share of the hexsides facing the enemy that are river."""
        if at not in self._rivers:
            game, behind = self.game, self._from_enemy_rear
            around = game.scenario.overland[at]
            facing = [n for n in around if behind.get(n, 0) <= behind.get(at, 0)]
            rivers = sum("river" in game.board.between(at, n) for n in facing)
            self._rivers[at] = rivers / len(facing) if facing else 0.0
        return self._rivers[at]

    @cached_property
    def _from_enemy_rear(self) -> Mapping[Hex, int]:
        return self.game.scenario.distances(self.doctrine.rear(enemy_of(self.side)))

    def danger(self, at: Hex, defenders: Sequence[str]) -> float:
        """What the enemy would gain, on average, by attacking these units there."""
        if not defenders or at not in self.threats:
            return 0.0
        threat = min(self.threats[at] * weights.THREAT_SHARE, weights.THREAT_CAP)
        attack = round(threat * (1 - weights.RIVER_SHIELD * self.river_front(at)))
        key = (attack, self.game.scenario.terrain_at(at).terrain, self.prizes.get(at), *defenders)
        if key not in self._dangers:
            self._dangers[key] = self.expected_loss(at, defenders, attack) * self.temper.caution
        return self._dangers[key]

    def _results(self, at: Hex, defenders: Sequence[str], attack: int) -> Sequence[str]:
        defence = sum(self.game.factors(handle).defence for handle in defenders)
        column = odds.Odds(attack, defence, [], False).base + self.game.terrain(at).shift
        return odds.results(self.game, column + self.doctrine.weakness(defenders))

    def falls(self, at: Hex, defenders: Sequence[str], attack: int) -> float:
        """The chance that one attack clears the hex."""
        game, held = self.game, self.game.total_steps(defenders)
        pressed = held == 1 or game.escalates
        cleared = {
            "DE": held == len(defenders),
            "DR": pressed or not game.is_city(at),
            game.exchange: pressed,
        }
        return fmean(cleared.get(result, False) for result in self._results(at, defenders, attack))

    def expected_loss(self, at: Hex, defenders: Sequence[str], attack: int) -> float:
        game = self.game
        steps = [step_value(game, handle) * self.doctrine.blood for handle in defenders]
        prize = self.prizes.get(at, 0.0) * self.retaken
        held = sum(map(game.steps, defenders))
        exchange, beaten = prize / held, prize * len(defenders) / held
        if self.doctrine.enemy_closing and not game.escalates:  # No later blow can finish it.
            exchange, beaten = prize * (held == 1), prize * (held == len(defenders))
        losses = {
            "DE": sum(steps) + beaten,
            "DR": exchange if game.is_city(at) else prize + min(steps) * weights.WORN_DOWN,
            game.exchange: exchange,
            "AL1": -min(steps),
        }
        faces = self._results(at, defenders, attack)
        return max(0.0, sum(losses[result] for result in faces) / len(faces))

    def retrace_supply(self) -> None:
        """Lines are traced once for many moves; call this when enough has changed."""
        self._networks.clear()

    def cut_off(self, handle: str, at: Hex) -> bool:
        """Whether the unit would begin next turn there out of supply."""
        game = self.game
        if handle not in self._sources:
            self._sources[handle] = game.sources(handle)
        # This turn's free supply will have lapsed by then.
        game.state.turn += 1
        exception = game.supply_exception(handle, at)
        game.state.turn -= 1
        if exception is not None:
            return not exception
        if (sources := self._sources[handle]) not in self._networks:
            self._networks[sources] = supply.network(game, self.side, sources)
        return at not in self._networks[sources]

    def hardship(self, handles: Sequence[str], at: Hex, friends: Sequence[str] = ()) -> float:
        """What it costs these units to stand in a hex, beside the friends who stay there."""
        if self.doctrine.last_word:
            return 0.0
        stranded = [handle for handle in handles if self.cut_off(handle, at)]
        added = self.danger(at, [*friends, *handles]) - self.danger(at, friends)
        added += self.doctrine.exposure([*friends, *handles], at)
        added -= self.doctrine.exposure(friends, at)
        return added + self.temper.out_of_supply * strength(self.game, stranded)
