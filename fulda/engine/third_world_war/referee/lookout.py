"""The system's part in the warning of the enemy's next move."""

from collections.abc import Hashable

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.view import Outcome
from fulda.engine.wargame.areas import Area
from fulda.engine.wargame.referee import lookout

from ..game import Game
from ..rules import isolation, sequence, victory
from ..rules.diplomacy import limits, timing


class Lookout(lookout.Lookout[Game]):
    def timely(self, game: Game) -> bool:
        return super().timely(game) and not (game.reacting or limits.pre_war(game))

    def hand_over(self, game: Game, side: Side) -> bool:
        """If that is NATO's reserve impulse, its engaged units cannot move (5.1)."""
        state = game.state
        while True:
            if (following := timing.next_stage(game, state.stage)) is None:
                if state.turn >= game.last_turn:
                    return False
                state.turn, state.diplomacy.first = state.turn + 1, None
            state.stage = following or 0
            stage = game.stage
            if (stage.phase, stage.side) == ("movement", side) and "impulse" in stage.flags:
                break
        state.phasing = side
        sequence.stand_down(game)
        sequence.note_the_engaged(game, side)
        return True

    def verdict(self, game: Game) -> Outcome | None:
        return victory.outcome(game) if game.state.turn >= game.last_turn else None

    def gait(self, game: Game, handle: str) -> Hashable:
        counter, unit = game.counters[handle], game.units[handle]
        kind = counter.gait, counter.nation, counter.army, tuple(counter.traits)
        return kind, game.size([handle]), unit.unsupplied

    def occupy(self, game: Game, handle: str, at: Hex) -> None:
        game.pass_over(handle, [at])
        game.put(handle, at)

    def prizes(self, game: Game, side: Side) -> list[Hex]:
        """The most valuable first."""
        worth = game.scenario.objectives
        held = game.held(side, worth.keys() - game.neutral_ground)
        return sorted(held, key=lambda at: (-worth[at], at))

    def lanes(self, game: Game, side: Side) -> Area:
        return isolation.network(game, side)[2] & super().lanes(game, side)
