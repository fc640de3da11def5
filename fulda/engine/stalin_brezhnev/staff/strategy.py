"""The plans that the look-ahead compares."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.resources.abc import Traversable
from itertools import chain, islice, zip_longest
from random import Random

from fulda.engine.core.board import Hex
from fulda.engine.core.events import Event
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.steps import Question
from fulda.engine.core.title import Advice
from fulda.engine.staff import strategy
from fulda.engine.staff.wording import names

from ..game import Game
from ..rules.air import PlaceAir
from ..rules.brezhnev.electronic import SpendPoints
from ..rules.combat.advance import AfterCombat
from ..rules.combat.attacks import Assault
from ..rules.sequence import CombatPhase, MovementPhase, PhaseOrder
from . import weights, worth
from .battles import strength
from .chief import Staff
from .luck import windfall
from .tempers import Temper
from .variants import variant

_FOCUSES = 5
_RINGS = 2
_BLOWS, _REACH = 4, 6
_OFFENSIVE = "Give up the line, and win back what is lost."


@dataclass
class Strategy(strategy.Strategy[Game, Temper]):
    staff: type[Staff]
    tempers: Mapping[Side, Temper]
    fit: Traversable
    prior = worth.PRIOR
    planning = 2.2

    def answer(self, game: Game, objective: Sequence[Hex], approach: Temper) -> Advice:
        assert game.question
        return self.staff(game, objective, approach).answer(game.question)

    def features(self, game: Game) -> Mapping[str, float]:
        return worth.features(game, self.staff.doctrine_type)

    def variant(self, game: Game, approach: Temper, chance: Random) -> Temper | None:
        if not isinstance(question := game.question, MovementPhase):
            return None
        return variant(self.staff.doctrine_type(game, question.side, approach), chance)

    def occasion(self, game: Game) -> Hashable:
        battles = (step for step in reversed(game.state.steps) if isinstance(step, AfterCombat))
        return next((battle.attack.target for battle in battles), None)

    def luck(self, before: Game, event: Event) -> float:
        if not (event.side and event.at and any(gift := windfall(before, event))):
            return 0.0
        added = worth.fortune(self.staff.doctrine_type(before, event.side), event.at, gift)
        weights = self.weights(before)
        total = sum(weights[name] * value for name, value in added.items())
        return total if event.side == "east" else -total

    def cost(self, game: Game, question: Question | None) -> float:
        units = sum(len(stack) for stacks in game.stacks.values() for stack in stacks.values())
        match question:
            case MovementPhase():
                return units * 1.4
            case PhaseOrder() | PlaceAir() | SpendPoints():
                return units * 0.7
            case CombatPhase() | None:
                return units * 0.3
        return units * 0.1

    def share(self, game: Game, question: Question) -> float:
        return 0.9 if isinstance(question, MovementPhase) else 0.35

    def least_budget(self, game: Game, question: Question) -> float:
        """A trial of a phase order is a whole turn, and one of each tells nothing."""
        moving = self.cost(game, MovementPhase(side=question.side))
        return 5 * moving if isinstance(question, PhaseOrder) else 0.0

    def usual(self, game: Game, question: Question) -> Temper:
        return self.tempers[question.side]

    def approaches(self, game: Game, question: Question) -> Sequence[Temper]:
        side, usual = question.side, self.usual(game, question)
        match question:
            case MovementPhase() | CombatPhase() if self._opens(game, side):
                return [usual]
            case PhaseOrder() if Assault(side=side).targets(game):
                return [usual, replace(usual, fight_first=False), replace(usual, fight_first=True)]
            case MovementPhase():
                kinds = (
                    _moods(usual),
                    self._blows(game, side),
                    self._focuses(game, side),
                    self._rings(game, side),
                    [replace(usual, offensive=True, reason=_OFFENSIVE)] * (side == "west"),
                )
                return [usual, *filter(None, chain(*zip_longest(*kinds)))]
            case CombatPhase():
                return [usual, *islice(_moods(usual), 3)]
        return [usual]

    def _opens(self, game: Game, side: Side) -> bool:
        return bool(self.staff(game.sandbox(side), (), self.tempers[side]).opening())

    def _focuses(self, game: Game, side: Side) -> Iterator[Temper]:
        """The richest prizes near both armies, some way apart."""
        prizes = self.staff.doctrine_type(game, side).prizes(lambda _: [])

        def claim(at: Hex) -> float:
            near = game.scenario.within(at, weights.FOCUS_RANGE)
            gap = max(game.gap(side, at), game.gap(enemy_of(side), at))
            return sum(prizes.get(n, 0.0) for n in near) / (2 + gap) ** 2

        chosen: list[Hex] = []
        for at in sorted(sorted(prizes), key=claim, reverse=True):
            if all(game.board.distance(at, other) > weights.FOCUS_RANGE for other in chosen):
                chosen.append(at)
                reason = f"Put the main effort at {names(game, [at])[0]}, and risk the rest."
                yield replace(self.tempers[side], focus=at, reason=reason)
            if len(chosen) == _FOCUSES:
                return

    def _blows(self, game: Game, side: Side) -> Iterator[Temper]:
        """The stacks in reach that are most worth beating, and then the best of them left alone."""
        if game.state.fight_first:
            return
        doctrine, enemy = self.staff.doctrine_type(game, side), enemy_of(side)
        prizes, spared, usual = doctrine.prizes(lambda _: []), doctrine.spared(), self.tempers[side]
        claims = {
            at: (prizes.get(at, 0.0) + weights.SPEARHEAD)
            / (1 + strength(game, stack)) ** 0.5
            / (2 + gap)
            for at, stack in sorted(game.stacks[enemy].items())
            if at not in spared and (gap := game.gap(enemy, at)) <= _REACH
        }
        targets = sorted(claims, key=lambda at: -claims[at])[:_BLOWS]
        for at in targets:
            reason = f"Mass for a breakthrough at {names(game, [at])[0]}."
            yield replace(usual, blow=at, reason=reason)
        for at in targets[:2]:
            reason = f"Go past the enemy at {names(game, [at])[0]}."
            yield replace(usual, bypass=at, reason=reason)

    def _rings(self, game: Game, side: Side) -> Iterator[Temper]:
        """The strongest enemy stacks that stand close and far from their own rear."""
        doctrine, enemy = self.staff.doctrine_type(game, side), enemy_of(side)
        depth, spared = game.scenario.distances(doctrine.rear(enemy)), doctrine.spared()
        claims = {
            at: strength(game, stack) * depth.get(at, 0) / game.gap(enemy, at)
            for at, stack in sorted(game.stacks[enemy].items())
            if at not in spared
        }
        for at in sorted(claims, key=lambda at: -claims[at])[:_RINGS]:
            reason = f"Encircle the enemy at {names(game, [at])[0]}, to cut his supply and retreat."
            yield replace(self.tempers[side], encircle=at, reason=reason)


def _moods(usual: Temper) -> Iterator[Temper]:
    yield replace(
        usual,
        reason="Take risks for the places that win the game.",
        greed=2 * usual.greed,
        own_losses=usual.own_losses * 0.7,
        caution=usual.caution / 2,
    )
    yield replace(
        usual,
        reason="Keep the army whole and a reserve in hand, and fight only at good odds.",
        own_losses=usual.own_losses * 1.5,
        caution=usual.caution * 2,
        detachment=usual.detachment * 2,
    )
    yield replace(
        usual,
        reason="Go for the enemy's units before his ground.",
        greed=usual.greed / 2,
        urgent=usual.urgent * 3,
        detachment=usual.detachment / 2,
        exposed=usual.exposed / 2,
    )
    yield replace(
        usual,
        reason="Secure the objectives first, and stand behind rivers.",
        urgent=usual.main_effort,
        reinforce=usual.reinforce + 1,
        river=usual.river * 3,
        give_ground=usual.give_ground + 1,
    )
