"""A simple, legal answer to every question."""

from collections.abc import Sequence

from ...core.board import Hex
from ...core.sheet import Runner
from ...core.sides import Side, enemy_of
from ...core.text import split_sheet
from ...core.title import Advice
from .. import strategy
from ..combat import chits
from ..command import readiness
from ..command.activation import Manoeuvre
from ..command.headquarters import HqSegment
from ..command.phase import Command
from ..game import Doomsday
from ..logistics import supply
from ..movement import legs, moves, stacking
from ..movement.segments import Segment
from ..questions import gap
from ..world import FAR

ATTACK_RANGE = 3
HQ_DEPTH = 4


class Chief:
    def __init__(self, game: Doomsday, side: Side, objective: Sequence[Hex]) -> None:
        self.game, self.side, self.objective = game, side, objective
        self.lines: list[str] = []

    def give(self, line: str) -> bool:
        worked = bool(Runner(self.game, self.side).run(split_sheet(line)).having("done"))
        self.lines += [line] * worked
        return worked

    def goals(self) -> frozenset[Hex]:
        game = self.game
        return frozenset(
            self.objective or game.state.objectives or game.stacks[enemy_of(self.side)]
        )

    def activation(self) -> None:
        game = self.game
        for hq in sorted(
            readiness.ready_hqs(game, self.side), key=lambda h: game.counters[h].kind != "corps"
        ):
            able = [
                h for h in readiness.candidates(game, hq) if game.commands(h) and self._needed(h)
            ]
            units = able[: readiness.limit(game, hq)]
            if units and self.give(f"activate {hq} with {' '.join(units)}"):
                if isinstance(game.question, Manoeuvre):
                    self.moves(game.question)
                return
        self.lines.append("done")

    def _needed(self, handle: str) -> bool:
        """NATO's units stay once they are in cover on an objective."""
        game = self.game
        posted = game.at(handle) in self.goals() and game.units[handle].terrain != "clear"
        return self.side == "east" or not posted or bool(game.units[handle].morale)

    def moves(self, segment: Segment) -> None:
        game = self.game
        for handle in segment.able(game):
            if (
                game.question is segment
                and not legs.halted(game, handle)
                and not self._attack(handle)
            ):
                self._march(segment, handle)
        self.lines.append("next")

    def _attack(self, handle: str) -> bool:
        game, at, enemy = self.game, self.game.at(handle), self.game.stacks[enemy_of(self.side)]
        near = [t for t in enemy if game.board.distance(at, t) <= ATTACK_RANGE]
        if game.state.legs[-1].kind != "initial":
            return False
        if any(chits.declared(game, t) for t in game.scenario.country[at]):
            return stacking.fits(game, self.side, at)
        weak = [t for t in near if sum(map(game.size, enemy[t])) < game.size(handle)]
        weak.sort(key=lambda t: (t not in self.goals(), game.board.distance(at, t), t))
        return any(
            self.give(f"attack {t} with {handle} {kind}")
            for t in weak
            for kind in ("deliberate", "prepared", "hasty")
        )

    def _march(self, segment: Segment, handle: str) -> None:
        game, at = self.game, self.game.at(handle)
        away = game.scenario.field("country", self.goals())
        found = {
            to: route.cost for to, route in moves.reach(game, handle, game.state.legs[-1]).items()
        }
        found[at] = 0
        to = min(
            found,
            key=lambda h: (
                not stacking.fits(game, self.side, h, [handle]),
                away.get(h, FAR),
                found[h],
                h,
            ),
        )
        if to != at:
            self.give(f"{segment.verb} {handle} to {to}")

    def headquarters(self) -> None:
        game, hq = self.game, self.game.activation.hq
        if any(map(self._needed, readiness.candidates(game, hq))) and not supply.cannot_refresh(
            game, hq
        ):
            self.lines.append("refresh")
            return
        units = [game.at(h) for h in game.troops(self.side) if game.counters[h].corps == hq]
        found = [
            at
            for at in moves.reach(game, hq, game.state.legs[-1])
            if gap(game, self.side, at) >= HQ_DEPTH
        ]
        to = min(
            [game.at(hq), *found], key=lambda at: sum(game.board.distance(at, u) for u in units)
        )
        if to == game.at(hq) or not self.give(f"move {hq} to {to}"):
            self.lines.append("next")


def advise(game: Doomsday, objective: Sequence[Hex]) -> Advice:
    question = game.question
    assert question
    chief, plan = Chief(game, question.side, objective), ""
    if isinstance(question, Command):
        plan = "Make for the objectives, and attack what is smaller."
        chief.activation()
    elif isinstance(question, HqSegment):
        chief.headquarters()
    elif isinstance(question, Segment):
        chief.moves(question) if question.able(game) else chief.lines.append("next")
    elif isinstance(question, strategy.Strategy):
        plan = "Rebuild what can be paid for, and leave the rest to standing orders."
        for order in strategy.musters(game, question.side):
            chief.give(str(order))
        chief.lines.append("done")
    else:
        chief.lines.append("done")
    return Advice(plan, chief.lines)
