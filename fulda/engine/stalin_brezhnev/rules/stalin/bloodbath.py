"""12.20: the attacker presses a bloodbath, and the defender pays or gives way."""

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import enemy_of
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Prompt, asked
from fulda.engine.core.text import listed
from fulda.engine.wargame.questions.base import Decision
from fulda.engine.wargame.questions.orders import OnUnits, bare

from ...game import Game, Order, Step, Verb
from ...state import Attack
from ..combat.battle import consequences
from ..combat.losses import Loss
from ..combat.retreat import RETREAT, Retreat, retreat_hexes

RULE = "12.20"
ESCALATION = Topic(
    "escalate",
    "Whether you press a bloodbath, when the attack order does not say",
    {
        "never": Option("stop after the first exchange"),
        "winning": Option("press on while you can pay for every step that the defender has"),
        "steps": Option("pay up to this many more steps", "number"),
    },
    scoped=True,
)
BLOODBATH = Topic(
    "bloodbath",
    "Your answer when the attacker presses a bloodbath",
    {
        "prudent": Option("retreat if that costs nothing, else pay a step"),
        "pay": Option("always pay"),
        "after": Option("retreat once this many steps are lost in the battle", "number"),
        "keep": Option("pay while that leaves at least this many steps, then retreat", "number"),
    },
    scoped=True,
)


class Escalation(Decision[Game]):
    name = "escalation"
    attack: Attack
    paid: int = 0
    """Steps that each side has paid after the first."""

    takes = frozenset({"escalate", "stay"})
    topic = ESCALATION
    cites = RULE
    answers = (Offer("Pay a step to press on", "escalate"), Offer("End the battle", "stay"))

    def scopes(self, game: Game) -> list[str]:
        return game.scopes(game.alive(self.attack.units))

    def minor(self, game: Game) -> bool:
        return True

    def worth_a_pause(self, game: Game) -> bool:
        return self.told_to_ask(game)

    def steps(self, game: Game) -> tuple[int, int]:
        """The attacker's and the defender's."""
        attackers, defenders = game.alive(self.attack.units), game.stack(self.attack.target)
        return game.total_steps(attackers), game.total_steps(defenders)

    def forced(self, game: Game) -> list[str] | None:
        ours, theirs = self.steps(game)
        if ours < 2 or not theirs:
            return ["stay"]
        if self.attack.escalate is None:
            return None
        return ["escalate" if self.paid < self.attack.escalate else "stay"]

    def default(self, game: Game, standing: Ruling) -> list[str]:
        ours, theirs = self.steps(game)
        press = ours > theirs if standing.option == "winning" else self.paid < standing.number
        return ["escalate" if press else "stay"]

    def left_open(self, game: Game) -> str:
        return f"the bloodbath at {self.attack.target} gets `{self.answer(game)}`"

    def prompt(self, game: Game) -> Prompt:
        (ours, theirs), target = self.steps(game), self.attack.target
        answer = "lose one too" if game.is_city(target) else "lose one too or retreat"
        text = (
            f"Bloodbath at {game.board.describe(target)}: {ours} steps against {theirs}. "
            f"`escalate` pays another step, and the defender must {answer}; `stay` ends it."
        )
        return Prompt(text, "escalate", target)


class Pressed(Retreat):
    name = "bloodbath"
    attack: Attack
    paid: int

    takes = frozenset({"retreat", "pay", "yield"})
    topic = BLOODBATH

    def forced(self, game: Game) -> list[str] | None:
        return ["pay"] if game.is_city(self.attack.target) else None  # 12.16

    def default(self, game: Game, standing: Ruling) -> list[str]:
        option, hexes = standing.option, retreat_hexes(game, self.units)
        if option == "prudent":
            zones, friends = game.enemy_zones(self.side), game.stacks[self.side]
            leaves = any(at not in zones or at in friends for at in hexes)
        elif option == "after":
            leaves = self.paid + 1 >= standing.number
        else:
            leaves = option == "keep" and game.total_steps(self.units) <= standing.number
        if not (leaves and hexes):
            return ["pay"]
        return super().default(game, game.ruling(self.side, RETREAT, self.scopes(game)))

    def prompt(self, game: Game) -> Prompt:
        hexes = retreat_hexes(game, self.units)
        other = (
            f"`retreat to` {listed(hexes, 'or')}"
            if hexes
            else "`yield`, which ends the battle but, with no retreat open, costs each unit a step"
        )
        text = f"The attacker presses on against {listed(self.units)}. `pay` a step, or {other}."
        return Prompt(text, self.answer(game), self.attack.target)

    def buttons(self, game: Game) -> list[Offer]:
        paying = [Offer(f"Pay a step from {h} {game.shown(h)}", f"pay {h}") for h in self.units]
        return paying + (
            super().buttons(game) or [Offer("Each unit loses a step, ending it", "yield")]
        )


class Escalate(Order):
    kind = "escalate"

    def apply(self, game: Game) -> None:
        question = asked(game, Escalation)
        attack, defenders = question.attack, game.stack(question.attack.target)
        game.answered()
        game.report(
            "escalation", RULE, attack.side, units=game.alive(attack.units), at=attack.target
        )
        game.push(
            Loss(side=attack.side, units=attack.units, named=attack.losses),
            Pressed(side=enemy_of(attack.side), units=defenders, attack=attack, paid=question.paid),
        )


class Pay(OnUnits[Game]):
    kind = "pay"

    def apply(self, game: Game) -> None:
        question = asked(game, Pressed)
        if strangers := [handle for handle in self.units if handle not in question.units]:
            hint = f"Choose {listed(question.units, 'or')}."
            raise Illegal(f"{strangers[0]} is not in this battle", RULE, hint)
        game.answered()
        game.push(
            Loss(side=question.side, units=question.units, named=self.units),
            *chance(question.attack, question.paid + 1),
        )


class Yield(Order):
    kind = "yield"

    def apply(self, game: Game) -> None:
        question = asked(game, Pressed)
        game.answered()
        game.push(*consequences(game, question.attack, question.units, "DR"))


def chance(attack: Attack, paid: int = 0) -> list[Step]:
    return [Escalation(side=attack.side, attack=attack, paid=paid)]


VERBS = (
    Verb(
        ("escalate",),
        "escalate",
        "Pay another step to press a bloodbath; `escalate 2` in an attack order decides ahead",
        bare(Escalate),
    ),
    Verb(
        ("pay",),
        "pay UNIT",
        "Lose a step to stand in a pressed bloodbath; the unit may be left out",
        lambda phrase: Pay(phrase.units() if phrase.words else []),
    ),
    Verb(
        ("yield",),
        "yield",
        "Take a DR to end a pressed bloodbath",
        bare(Yield),
    ),
)
