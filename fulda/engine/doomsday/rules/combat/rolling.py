"""7.7.6 to 7.7.9: the dice, re-rolls, troop quality and pressing."""

from collections.abc import Mapping, Sequence

from fulda.engine.core.sides import Side, enemy_of

from ...game import Game, Step
from ...setup.charts import GONE
from ...state import Force
from .. import topics
from ..casualties import lose_equipment
from ..movement import stacking
from ..questions import NONE, Choice
from . import modifiers, outlook

PRESS_GAIN = 2
_SUPPORT_RULES = ("7.7.4.2", "7.7.4.3", "7.7.4.4")


def lead_of(game: Game) -> int:
    """The attacker's total less the defender's."""
    fight = game.fight
    return fight.forces[fight.attacker].total - fight.forces[enemy_of(fight.attacker)].total


def _throw(game: Game, side: Side) -> None:
    force = game.fight.forces[side]
    force.roll = game.roll(force.die)
    # Rehearsals run from the best case to the worst, where equal dice would show only one result.
    if game.rehearsing and side == game.fight.attacker:
        force.roll = force.die + 1 - force.roll


class BattleChoice(Choice):
    def scopes(self, game: Game) -> list[str]:
        return game.scopes(game.fight.forces[self.side].units[:1], game.fight.attack.target)

    def standing(self, game: Game) -> str:
        totals = (f"{game.side_name(s)} {force.total}" for s, force in game.fight.forces.items())
        return f"At {game.board.describe(game.fight.attack.target)} it stands {', '.join(totals)}."


class DefendersDie(BattleChoice):
    name = "doomsday-die"
    topic = topics.DIE
    cites = "7.7.6"

    def asks(self, game: Game) -> str:
        lead = game.fight.forces[self.side].lead
        return f"{self.standing(game)} Does {lead} roll a D10 and become Spent, or a D6?"

    def options(self, game: Game) -> Mapping[str, str]:
        fresh = not game.units[game.fight.forces[self.side].lead].spent
        return {"d6": "D6"} | ({"d10": "D10, and be Spent"} if fresh else {})

    def pick(self, game: Game, options: Sequence[str]) -> str:
        option = self.policy(game).option
        if option != "gain":
            return option
        fight = game.fight
        room = stacking.fits(game, self.side, fight.attack.target, [fight.forces[self.side].lead])
        attack_die = fight.forces[fight.attacker].die
        return "d10" if room and outlook.worth_a_d10(lead_of(game), attack_die) else "d6"

    def take(self, game: Game, answer: str) -> None:
        fight, force = game.fight, game.fight.forces[self.side]
        if answer == "d10":
            force.die = 10
            game.change(force.lead, spent=True)
        for side in (fight.attacker, self.side):
            _throw(game, side)
        dice = [(side, each.die, each.roll) for side, each in fight.forces.items()]
        game.report("check.dice", "7.7.6", fight.attacker, dice=dice)


def _leader(game: Game, force: Force) -> str:
    """One marker counts: the lead unit's, or else Poor before Great."""
    marks = [game.units[handle].leader for handle in force.units]
    return marks[0] or max(marks)


class Reroll(BattleChoice):
    """13.1.2: one's own die for a Great Leader, and the enemy's for its Poor one."""

    name = "doomsday-reroll"
    topic = topics.REROLL
    cites = "13.1.2"
    whose: Side

    def asks(self, game: Game) -> str:
        force = game.fight.forces[self.whose]
        return (
            f"{self.standing(game)} Re-roll the {game.side_name(self.whose)} die, a {force.roll}?"
        )

    def options(self, game: Game) -> Mapping[str, str]:
        needed = "great" if self.whose == self.side else "poor"
        allowed = _leader(game, game.fight.forces[self.whose]) == needed
        return {"reroll": "Re-roll it", NONE: "Let it stand"} if allowed else {}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        policy, force = self.policy(game), game.fight.forces[self.whose]
        owed = modifiers.spread(lead_of(game)) * (-1 if self.side == game.fight.attacker else 1)
        helps = (force.roll * 2 <= force.die) == (self.whose == self.side)
        return (
            "reroll"
            if policy.option != "never" and helps and owed >= max(1, policy.number)
            else NONE
        )

    def take(self, game: Game, answer: str) -> None:
        if answer != NONE:
            _throw(game, self.whose)
            die = game.fight.forces[self.whose].roll
            game.report("check.reroll", "13.1.2", self.side, whose=self.whose, die=die)


class Quality(BattleChoice):
    name = "doomsday-quality"
    topic = topics.QUALITY
    cites = "7.7.8"

    def _mark(self, game: Game) -> str:
        force = game.fight.forces[self.side]
        return {1: "poor", force.die: "elite"}.get(force.roll, "")

    def asks(self, game: Game) -> str:
        return f"Which of your units in the combat becomes {self._mark(game).capitalize()}?"

    def options(self, game: Game) -> Mapping[str, str]:
        units = game.alive(game.fight.forces[self.side].units) if self._mark(game) else []
        return {h: h for h in [h for h in units if not game.units[h].quality] or units}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        named = self.policy(game).arguments
        if self._mark(game) == "elite":
            return min(options, key=lambda h: (h not in named, game.units[h].quality == "elite"))
        return min(
            options, key=lambda h: (h in named, game.units[h].quality != "poor", game.size(h))
        )

    def take(self, game: Game, answer: str) -> None:
        game.change(answer, quality=(quality := self._mark(game)))
        game.report("check.quality", "7.7.8", self.side, units=[answer], quality=quality)


class Press(BattleChoice):
    name = "doomsday-press"
    topic = topics.PRESS
    cites = "7.7.9.3"

    def _most(self, game: Game) -> int:
        """What pressing may add."""

        def edge(rules: Sequence[str]) -> int:
            own, other = (game.fight.forces[s].terms for s in (self.side, enemy_of(self.side)))
            return sum(v for _, r, v in own if r in rules) - sum(
                v for _, r, v in other if r in rules
            )

        return edge(_SUPPORT_RULES[:1]) if lead_of(game) <= 0 < edge(_SUPPORT_RULES) else 0

    def asks(self, game: Game) -> str:
        return f"{self.standing(game)} How many equipment steps do you spend to press the attack?"

    def options(self, game: Game) -> Mapping[str, str]:
        force, most = game.fight.forces[self.side], self._most(game)
        if most <= 0 or not force.slot:
            return {}
        steps = min(GONE - game.units[force.lead].losses(force.slot), -(-most // PRESS_GAIN))
        return {str(n): f"{n}, for +{min(most, n * PRESS_GAIN)}" for n in range(steps + 1)}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        allowed = game.fight.attack.wishes.press
        if allowed is None:
            allowed = GONE if self.policy(game).option == "win" else 0
        wins = (n for n in options if min(self._most(game), int(n) * PRESS_GAIN) > -lead_of(game))
        return next((n for n in wins if int(n) <= allowed), "0")

    def take(self, game: Game, answer: str) -> None:
        force = game.fight.forces[self.side]
        if force.slot and (steps := int(answer)):
            force.terms.append(("pressing", "7.7.9.3", min(self._most(game), steps * PRESS_GAIN)))
            lose_equipment(game, force.lead, force.slot, steps, "7.7.9.3")


class Reckon(Step):
    """Fix both sides' modifiers, and go on to the dice."""

    name = "doomsday-reckon"

    def run(self, game: Game) -> None:
        fight = game.fight
        attacker, defender = fight.attacker, enemy_of(fight.attacker)
        assert fight.attack.chit
        fight.forces[attacker].die = fight.attack.chit.die
        fight.sizes = (
            modifiers.size_of(game, fight, attacker),
            modifiers.size_of(game, fight, defender),
        )
        if not game.alive(fight.forces[attacker].units):
            return
        for side in (attacker, defender):
            fight.forces[side].terms = modifiers.terms(game, fight, side)
        game.push(
            DefendersDie(side=defender),
            *(Reroll(side=s, whose=w) for s in (attacker, defender) for w in (s, enemy_of(s))),
            Quality(side=attacker),
            Quality(side=defender),
            Press(side=attacker),
        )
