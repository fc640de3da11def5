"""Random orders of every kind, to shake faults out of the rules. They need not be legal."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.staff import random_player

from ..game import Game, Question
from ..rules import advantage
from ..rules.air.strikes import Raids
from ..rules.air.superiority import Allocation
from ..rules.combat import attackers
from ..rules.combat.declaring import CombatPhase
from ..rules.diplomacy import choosing, deck
from ..rules.movement import moves, reorganizing
from ..rules.movement.phase import MovementPhase
from ..rules.nations.invasions import Invasions, victims
from ..rules.questions import Opportunity
from ..rules.transport import journeys
from ..setup.cards import MILITARY

_MOVES_A_SHEET = 24


class RandomPlayer(random_player.RandomPlayer[Game]):
    def answer(self, question: Question) -> list[str]:
        if isinstance(question, choosing.ChooseCard) and self.sometimes(0.85):
            return [self._card()]
        if isinstance(question, MovementPhase):
            return self._moves(question) if self.sometimes(0.6) else ["done"]
        if isinstance(question, CombatPhase):
            return self._attacks(question)
        if isinstance(question, Invasions):
            victim = self.chance.choice(victims(self.game))
            passage = victim in victims(self.game, passage=True) and self.sometimes(0.5)
            order = f"invade {victim} passage" if passage else f"invade {victim}"
            return [order if self.sometimes(0.15) else "invade none"]
        if isinstance(question, Allocation) and not question.begun and self.sometimes(0.7):
            return ["air superiority all fighters", *self._plans()]
        passing = 0.3 if isinstance(question, Raids) else 0.5
        if isinstance(question, Opportunity) and self.sometimes(passing):
            return ["done"]
        return self.press_buttons()

    def _card(self) -> str:
        """The military cards are favoured, or few games would get as far as the war."""
        choices = deck.choices(self.game, self.side)
        plays = [choice for choice in choices if choice.played]
        urgent = [c for c in plays if deck.card_of(self.game, self.side, c).effect in MILITARY]
        return choosing.line(self.chance.choice(urgent or plays or choices[:1]))

    def _enemy_hex(self) -> Hex:
        return self.chance.choice(
            sorted(self.game.enemy_hexes(self.side) or self.game.scenario.owner)
        )

    def _plans(self) -> list[str]:
        theatre = self.chance.choice(list(self.game.scenario.theatres))
        lines = [
            f"strike {self._enemy_hex()} escort fighter",
            f"logistics {theatre} with bomber",
            f"runways {theatre} with 2 bombers escort all fighters",
            f"transfer aircraft to {theatre}",
            "air superiority 3 fighters",
            "clear",
        ]
        state, early = self.game.state, []
        if state.nuclear.level:
            target = self._enemy_hex()
            lines += [f"strike {target} bombs 1", f"missile 2 on {target}", "missile runways"]
        if "nuclear" in state.options:
            early += ["escalate yes"] * 3 + ["restrain yes"]
        if advantage.OPTION in state.options:
            early.append(f"reroll {self.chance.choice(advantage.ROLLS)} on 1 2 3")
        lines = [*(f"plan {line}" for line in lines), *early]
        return [line for line in lines if self.sometimes(0.2)]

    def _moves(self, question: MovementPhase) -> list[str]:
        if not (able := question.able(self.game)):
            return ["done"]
        lines = [line for handle in self.some(able, _MOVES_A_SHEET) for line in self._move(handle)]
        # The journey comes first, so that no move in the sheet takes its unit away.
        lines = self._journey(able) + lines + self._intent(self.game.alive(able))
        changes = reorganizing.choices(self.game, self.game.alive(able))
        lines += [offer.order for offer in changes if self.sometimes(0.3)]
        if self.sometimes(0.1):
            lines += self.press_buttons() + self._plans()
        return lines

    def _move(self, handle: str) -> list[str]:
        game, reach = self.game, sorted(moves.reach(self.game, [handle]))
        if not reach:
            return []
        hexes = self.some(reach, 8)
        prizes = [
            at for at in reach if at in game.scenario.objectives and game.control(at) != self.side
        ]
        at = (
            self.chance.choice(prizes)
            if prizes
            else min(hexes, key=lambda each: game.gap(self.side, each))
        )
        others = game.stacks[self.side].get(at)
        if others and self.sometimes(0.2):
            return [f"swap {handle} with {others[0]}"]
        return [f"move {handle} to {at}" + (f" via {hexes[0]}" if self.sometimes(0.04) else "")]

    def _journey(self, able: Sequence[str]) -> list[str]:
        game, way = self.game, self.chance.choice(list(journeys.WAYS))
        trait = {"drop": "airborne", "land": "amphibious", "evacuate": "amphibious"}.get(way)
        pool = [
            h
            for h in able
            if not trait or any(t.startswith(trait) for t in game.counters[h].traits)
        ]
        for handle in self.chance.sample(pool, min(len(pool), 12)):
            if found := journeys.journeys(game, handle, way):
                contested = [pair for pair in found if pair[0] in game.enemy_hexes(self.side)]
                order = self.chance.choice(
                    contested if contested and self.sometimes(0.5) else found
                )[1]
                escorted = way in ("airlift", "drop") and self.sometimes(0.3)
                return [str(order) + (" escort fighter" if escorted else "")]
        return []

    def _intent(self, able: Sequence[str]) -> list[str]:
        if not able or not self.sometimes(0.3):
            return []
        units, at = " ".join(self.some(able, 3)), self._enemy_hex()
        return [
            self.chance.choice(
                [f"advance {units} toward {at}", f"hold {units} around {at}", f"withdraw {units}"]
            )
        ]

    def _attacks(self, question: CombatPhase) -> list[str]:
        game = self.game
        if game.state.attacks:
            waiting = self.chance.choice(game.state.attacks).target
            return [
                self.chance.choice(["done", "done", "resolve all", f"resolve {waiting} air none"])
            ]
        lines = []
        for attack, rated in () if question.resolving else attackers.openings(game, self.side):
            if self.sometimes(0.75 if rated.level > 1 else 0.12):
                units = " ".join(self.some(attack.units, 6))
                extras = [
                    f"with {units}",
                    "air aircraft",
                    "cover fighter",
                    f"losses {units}",
                    "advance",
                    "if 2:1",
                    *(["shells 2"] if game.state.nuclear.level else []),
                ]
                chosen = [extra for extra in extras if self.sometimes(0.12)]
                lines.append(" ".join(["attack", attack.target, *chosen]))
        return lines
