"""Random orders for self-play, which lean toward the enemy so that the rules get used."""

from collections.abc import Sequence
from typing import get_args

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import enemy_of
from fulda.engine.core.steps import Question
from fulda.engine.staff import random_player
from fulda.engine.staff.draft import Draft

from ..game import Game
from ..rules import strategy
from ..rules.air import allocation, missiles, planes
from ..rules.command import readiness
from ..rules.command.activation import Manoeuvre
from ..rules.command.headquarters import HqSegment
from ..rules.command.phase import Command
from ..rules.logistics import detachments, purchases, supply
from ..rules.movement import moves, stacking
from ..rules.movement.segments import Segment
from ..setup.charts import KINDS
from ..state import Posture

_CLAUSES = (
    "only",
    "tank",
    "apc",
    "no equipment",
    "no artillery",
    "no air",
    "helicopters",
    "engineers",
    "stay",
    "press 1",
)


class RandomPlayer(random_player.RandomPlayer[Game]):
    """It drafts on its sandbox, to keep track of its own moves."""

    def answer(self, question: Question) -> list[str]:
        self.draft = Draft(self.game, self.side)
        match question:
            case Command():
                self._activation(question)
            case HqSegment():
                self._headquarters()
            case Segment() if self.game.leg:
                self._moves(question)
                self.draft.write("next")
            case strategy.Strategy():
                self._strategy()
            case _:
                return self.press_buttons()
        return self.draft.lines

    def _forward(self, hexes: Sequence[Hex]) -> Hex:
        some = self.chance.sample(list(hexes), min(len(hexes), self.chance.choice((1, 6, 20))))
        return min(some, key=lambda at: self.game.gap(self.side, at))

    def _activation(self, question: Command) -> None:
        game, chance = self.game, self.chance
        hqs = readiness.ready_hqs(game, self.side)
        if (waiting := detachments.waiting(game, self.side, "airmobile")) and self.sometimes(0.05):
            self.draft.write(
                f"land {chance.choice(waiting)} at {self._forward(sorted(game.scenario.land))}"
            )
        elif (alone := question.stragglers(game)) and self.sometimes(0.3):
            self.draft.write(f"activate {chance.choice(alone)}")
        elif hqs and self.sometimes(0.02):
            self.draft.write(f"displace {chance.choice(hqs)}")
        elif hqs and self.sometimes(0.97):
            hq = chance.choice(hqs)
            able = readiness.candidates(game, hq)[:8]
            units = chance.sample(able, min(len(able), readiness.limit(game, hq)))
            if units and (goals := sorted(game.state.objectives)) and self.sometimes(0.15):
                self.draft.write(f"advance {hq} {' '.join(units)} toward {chance.choice(goals)}")
            elif self.draft.give(f"activate {hq} {' '.join(units) or 'only'}") and isinstance(
                game.question, Manoeuvre
            ):
                self._moves(game.question)
                self.draft.write("next")

    def _moves(self, segment: Segment) -> None:
        game, chance = self.game, self.chance
        for handle in segment.able(game):
            if game.question is not segment or handle not in segment.able(game):
                continue
            if isinstance(segment, Manoeuvre) and self._deed(handle):
                continue
            found = moves.reach(game, handle, game.state.legs[-1], risky=self.sometimes(0.2))
            room = [at for at in found if stacking.fits(game, self.side, at, [handle])]
            if room and self.sometimes(0.8):
                more = chance.choice(("", "", "", " deploy", " by road", " overstack"))
                line = f"{segment.verb} {handle} to {self._forward(room)}"
                if not self.draft.give(line + more):
                    self.draft.give(line)

    def _deed(self, handle: str) -> bool:
        """Whether it has used up its move."""
        game, chance, at = self.game, self.chance, self.game.at(handle)
        if self.sometimes(0.1):
            self.draft.give(f"{chance.choice(('detach', 'refit', 'deploy'))} {handle}")
            return False
        near = sorted(
            t for t in game.stacks[enemy_of(self.side)] if game.board.distance(at, t) <= 4
        )
        if not near or not self.sometimes(0.75):
            return False
        target = chance.choice(near)
        if self.draft.give(f"overrun {target} with {handle} {chance.choice(('d6', 'd10'))}"):
            return False
        friends = chance.sample(game.activation.units, chance.randrange(2))
        words = [
            *friends,
            chance.choice(("", *KINDS)),
            *chance.sample(_CLAUSES, chance.randrange(2)),
        ]
        goal = chance.choice(near)
        if self.sometimes(0.2):
            words += ["toward", goal]
        line = f"attack {target} with {handle}"
        return self.draft.give(f"{line} {' '.join(words)}") or self.draft.give(line)

    def _headquarters(self) -> None:
        game, hq = self.game, self.game.activation.hq
        if self.sometimes(0.4) and (found := moves.reach(game, hq, game.state.legs[-1])):
            safe = [at for at in found if game.gap(self.side, at) > 2] or list(found)
            self.draft.write(f"move {hq} to {self._forward(safe)}")
        else:
            stocked = game.stores[self.side].supply > 3 and self.sometimes(0.4)
            self.draft.write(
                "refresh" if stocked and not supply.cannot_refresh(game, hq) else "next"
            )

    def _strategy(self) -> None:
        game, chance, side = self.game, self.chance, self.side
        targets = [*missiles.soft_targets(game, side), *game.forces(enemy_of(side))]
        lines = [
            f"fly {plane} {chance.choice(list(allocation.ROLES))}"
            for plane in planes.in_box(game, side, "available")
        ]
        for orders in (strategy.musters(game, side), purchases.choices(game, side)):
            lines += map(str, chance.sample(orders, min(2, len(orders))))
        for target in chance.sample(targets, min(2, len(targets))):
            lines.append(
                f"missile {target} {chance.choice(('', '', 'above 3', 'chemical', 'persistent'))}"
            )
        for _ in game.stores[side].warheads if targets else ():
            lines.append(f"missile {chance.choice(targets)} nuclear")
            bombers = [
                h for h in planes.in_box(game, side, "available") if planes.has(game, h, "nuclear")
            ]
            lines[:0] = [f"fly {plane} nuclear {chance.choice(targets)}" for plane in bombers[:1]]
        troops = game.troops(side)
        for handle in chance.sample(troops, min(2, len(troops))):
            post = self._forward(sorted(game.stacks[side]))
            lines.append(
                f"plan if {post} {chance.choice(('attacked', 'neared'))} send {handle} to {post}"
            )
        if game.state.commanders and self.sometimes(0.03):
            lines.append(
                f"relieve {chance.choice(('GSFG', 'CENTAG'))} {chance.choice(get_args(Posture))}"
            )
        for line in ["plan clear", *lines] if self.sometimes(0.3) else lines:
            self.draft.give(line)
        self.draft.write("done")
