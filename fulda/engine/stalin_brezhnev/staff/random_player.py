"""The random orders that the titles share."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.steps import Question
from fulda.engine.staff import random_player

from ..game import Game
from ..rules import air
from ..rules.combat.advance import Advance
from ..rules.combat.attacks import Assault
from ..rules.combat.losses import Loss
from ..rules.combat.retreat import Retreat, retreat_hexes
from ..rules.movement import routes
from ..rules.movement.moves import can_move
from ..rules.place_orders import rearrangeable_units
from ..rules.placement import Placement
from ..rules.sequence import MovementPhase, PhaseOrder, order_name

_PACE_WORDS = {"regular": "on foot", "column": "in column", "heliborne": "by air"}


class RandomPlayer(random_player.RandomPlayer[Game]):
    def anywhere(self) -> Hex:
        return self.chance.choice(list(self.game.scenario.overland))

    def orders(self) -> list[str]:
        lines = self.answer(self.question)
        if self.sometimes(0.1) and not air.no_airlift(self.game, self.side):
            lines[:0] = [
                f"airlift {at}" for at in self.some(sorted(self.game.stacks[self.side]), 1)
            ]
        return lines or ["done"]

    def answer(self, question: Question) -> list[str]:
        game, choice = self.game, self.chance.choice
        match question:
            case PhaseOrder():
                return [*self._rearranging(), f"phases {order_name(self.sometimes(0.4))}"]
            case MovementPhase():
                return self.moves()
            case Assault():
                return self.attacks(question)
            case Advance():
                return [choice(["stay", "advance", f"advance {choice(question.units)}"])]
            case Retreat():
                return [f"retreat to {choice(retreat_hexes(game, question.units))}"]
            case Loss():
                return [f"lose {choice(game.alive(question.units))}"]
            case air.AirliftCall():
                return [choice(["pass", f"airlift {question.target}"])]
            case air.PlaceAir():
                hexes = [at for at in game.enemy_hexes(self.side) if question.covers(game, at)]
                count = question.left(game)
                chosen = self.some(sorted(hexes), count) if count else []
                return [*(f"air {at}" for at in chosen), "done"]
            case Placement():
                return [*self.placements(question, question.units), "done"]
        return []

    def placements(self, question: Placement, handles: Sequence[str]) -> list[str]:
        lines = []
        for handle in self.some(handles, 6):
            units = question.companions(self.game, handle)
            hexes = self.some(question.open_hexes(self.game, units), 1)
            lines += [f"place {' '.join(units)} in {at}" for at in hexes]
        return lines

    def _rearranging(self) -> list[str]:
        game = self.game
        return [
            f"place {handle} in {self.chance.choice(game.board.neighbours[game.at(handle)])}"
            for handle in self.some(rearrangeable_units(game, self.side), 2)
        ]

    def moves(self) -> list[str]:
        game = self.game
        stacks = [
            [h for h in stack if can_move(game, h)] for stack in game.stacks[self.side].values()
        ]
        stacks = sorted(filter(None, stacks))
        # A sheet that follows a skipped line only ends the phase.
        if not stacks or any(game.units[handle].march for handle in game.forces(self.side)):
            return []
        self.chance.shuffle(stacks)
        lines = [self._intent(stacks.pop())] if self.sometimes(0.6) else []
        for stack in stacks:
            if self.sometimes(0.6):
                lines += self._move(stack if self.sometimes(0.7) else self.some(stack))
        return [*self._taking(), *lines, "done"]

    def _taking(self) -> list[str]:
        game = self.game
        reached = {at for own in game.stacks[self.side] for at in game.scenario.within(own, 2)}
        targets = sorted(reached.intersection(game.enemy_hexes(self.side)))
        return [f"take {at} at 1:1" for at in self.some(targets, 1) if self.sometimes(0.1)]

    def _intent(self, stack: list[str]) -> str:
        game, who = self.game, " ".join(stack)
        near, far = self.chance.choices(game.scenario.within(game.at(stack[0]), 4), k=2)
        return self.chance.choice(
            [
                f"advance {who} toward {self.anywhere()}",
                f"hold {who} line {near} to {far}",
                f"hold {who} around {near}",
                f"withdraw {who}",
                f"withdraw {who} toward {far}",
            ]
        )

    def _move(self, handles: list[str]) -> list[str]:
        game, choice = self.game, self.chance.choice
        pace = choice(routes.paces(game, handles))
        start = game.at(handles[0])
        search = pace.search(start, pace.allowance, worst=self.sometimes(0.7))
        hexes = sorted(set(search.all()) - {start})
        if not hexes:
            return []
        # Seeking contact half the time is what makes it fight.
        contact = [at for at in hexes if at in game.enemy_zones(self.side)]
        goal = choice(contact if contact and self.sometimes(0.5) else hexes)
        line = f"move {' '.join(handles)} to {goal}"
        if (before := search.path(goal)[-2]) != start and self.sometimes(0.1):
            line += f" via {before}"
        if self.sometimes(0.2):
            line += f" {_PACE_WORDS.get(pace.name, '')}"
        if self.sometimes(0.1):
            return [line, f"continue {choice(handles)} to {choice(game.board.neighbours[goal])}"]
        return [line]

    def attacks(self, question: Assault) -> list[str]:
        game = self.game
        lines = [self.attack(question, at) for at in self.some(question.targets(game), 4)]
        if self.sometimes(0.5):
            lines += [f"probe {at}" for at in self.some(question.probes(game), 1)]
        self.chance.shuffle(lines)
        return [*lines, "done"] if self.sometimes(0.5) else lines

    def attack(self, question: Assault, target: Hex) -> str:
        game, choice = self.game, self.chance.choice
        units, words = question.full_force(game, target), ["attack", target]
        if self.sometimes(0.3):
            units = self.some(units)
            words += ["with", *units]
        words += [marker for marker in game.support if self.sometimes(0.1)]
        least = f"at {choice(['1:2', '1:1', '3:1'])}"
        if self.sometimes(0.15):
            words.append(least)
        loser = choice(units)
        if self.sometimes(0.2):
            words += ["losing", loser]
        endings = ["", "", "stay", "advance", f"advance {choice(units)}", *self.follow_ups(target)]
        return " ".join([*words, choice(endings)]).strip()

    def follow_ups(self, target: Hex) -> list[str]:
        """A title's own ways to end an attack order."""
        return []
