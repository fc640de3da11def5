"""The random player's orders that only Stalin's World War III has."""

from fulda.engine.core.board import Hex
from fulda.engine.core.steps import Question

from ...rules.combat.attacks import Assault
from ...rules.combat.retreat import retreat_hexes
from ...rules.stalin import dikes, rebuilding, sea
from ...rules.stalin.arrivals import paradrops, reserves
from ...rules.stalin.arrivals.second_formations import CallUp
from ...rules.stalin.arrivals.western import Arrivals
from ...rules.stalin.atomic import bombs
from ...rules.stalin.atomic.interrupts import Window
from ...rules.stalin.bloodbath import Escalation, Pressed
from ...rules.stalin.game import StalinGame
from ...rules.stalin.setup import SetUp
from ..random_player import RandomPlayer


class StalinRandomPlayer(RandomPlayer):
    game: StalinGame

    def answer(self, question: Question) -> list[str]:
        game, choice = self.game, self.chance.choice
        match question:
            case Escalation():
                return [choice(["escalate", "stay"])]
            case Pressed():
                retreats = [f"retreat to {at}" for at in retreat_hexes(game, question.units)]
                return [choice(["pay", f"pay {choice(question.units)}", "yield", *retreats[:1]])]
            case Window():
                return self._drastic() or [choice(["pass", "waive"])]
            case CallUp():
                book = choice(question.undecided(game))
                return [
                    f"mobilize {self.chance.randint(0, question.room(game, book))} {book.sheet}"
                ]
            case SetUp():
                return self._set_up(question) if self.sometimes(0.7) else []
            case Arrivals():
                return self._drop() + super().answer(question)
        return super().answer(question)

    def _set_up(self, question: SetUp) -> list[str]:
        game = self.game
        lines = self.placements(question, question.units)
        if self.side == "east" and question.units:
            lines += [f"reserve {handle}" for handle in self.some(question.units, 4)]
            old = self.chance.choice(question.units)
            lines += [f"swap {old} for {new}" for new in self.some(question.spare(game), 1)]
        return [*lines, "done"]

    def _drastic(self) -> list[str]:
        """Now and then, the bomb or the dikes."""
        game, lines = self.game, []
        if self.sometimes(0.03) and not dikes.cannot_flood(game, self.side):
            lines.append("flood")
        if self.sometimes(0.2) and not bombs.cannot_strike(game, self.side):
            targets = [*sorted(game.enemy_hexes(self.side)), self.anywhere()]
            lines.append(f"strike {self.chance.choice(targets)} confirm")
        return lines

    def _drop(self) -> list[str]:
        troops = self.some(paradrops.paratroops(self.game, self.question))
        if not troops or self.sometimes(0.5):
            return []
        return self.some(
            [o.order for o in paradrops.zones(self.game, self.question, troops).offers], 1
        )

    def moves(self) -> list[str]:
        game, lines = self.game, []
        if self.side == "west":
            lines += self.some([str(pair) for pair in rebuilding.pairs(game)], 1)
            convoys = sea.convoys(game)
            chosen = self.some(list(convoys), 1)
            for port in chosen if self.sometimes(0.5) else []:
                ports = self.some(sea.harbours(game, convoys[port]), 1)
                lines += [f"sail {port} to {at}" for at in ports]
        elif self.sometimes(0.5):
            lines += self._drop()
        elif not reserves.too_late(game):
            for handle in self.some(game.reserves(), 1):
                for at in self.some(reserves.entries(game, [handle]), 1):
                    onward = f" to {self.chance.choice(game.scenario.overland[at])}"
                    lines.append(
                        f"enter {handle} at {at}" + (onward if self.sometimes(0.5) else "")
                    )
        moves = super().moves()
        return lines + self._drastic() + moves if moves else []

    def attacks(self, question: Assault) -> list[str]:
        return self._drastic() + super().attacks(question)

    def follow_ups(self, target: Hex) -> list[str]:
        return ["escalate", "escalate 1 advance", "no escalation"]
