"""23.2: restraint, deliberate escalation, and the die that moves the conflict level."""

from dataclasses import dataclass
from typing import ClassVar

from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Prompt
from fulda.engine.core.title import Forecast
from fulda.engine.wargame.questions.base import Decision
from fulda.engine.wargame.questions.orders import YesOrNo, yes_or_no

from ...game import Game, Order, Phrase, Step, Verb
from ...setup.nuclear import DEEP, STRATEGIC
from .. import advantage
from ..questions import after, senior_only
from . import arsenal, strategic

RESTRAINT = Topic(
    "restraint",
    "Whether you announce nuclear restraint",
    {
        "never": Option("you keep all your weapons"),
        "always": Option("at every level"),
        "from": Option("at this level and above", "number"),
    },
)
ESCALATION = Topic(
    "escalation",
    "Whether you press for nuclear escalation",
    {
        "never": Option("you leave it to the die"),
        "always": Option("at every level"),
        "until": Option("until it reaches this level", "number"),
    },
)
FALLS_FROM = 7


def _at_war(game: Game) -> bool:
    return arsenal.in_play(game) and game.at_war  # 20.5.2.1.6


def _present_first(game: Game) -> list[Side]:
    return sorted(SIDES, key=lambda side: side != game.state.phasing)


def restraint_phase(game: Game) -> None:
    if _at_war(game) and game.state.nuclear.level and game.scenario.nuclear.announcements:
        game.push(*(Restraint(side=side) for side in _present_first(game)), Restrained())
    else:
        _unseal(game, "restrain")


def escalation_phase(game: Game) -> None:
    if _at_war(game):
        strategic.burn(game)
        game.push(*(Escalation(side=side) for side in _present_first(game)), Throw())


def rises_on(game: Game, modifier: int) -> int:
    """The highest die that would raise the level."""
    level = game.state.nuclear.level
    needed = game.scenario.nuclear.levels[level].rises_on
    return max(needed - modifier, 0) if level < STRATEGIC else 0


class Window(Decision[Game]):
    """One side's sealed answer to the ten seconds in which either may speak."""

    optional = True
    senior = True
    charts = ("nuclear",)
    verb: ClassVar[str]

    def default(self, game: Game, standing: Ruling) -> list[str]:
        (option, number), level = standing, game.state.nuclear.level
        announces = (level >= int(number[0])) == (option == "from") if number else None
        sealed = game.state.nuclear.sealed.get(self.side, {})
        answer = sealed.get(self.verb, announces or option == "always")
        return [f"{self.verb} {'yes' if answer else 'no'}"]


class Restraint(Window):
    name = "tww-restraint"
    takes = frozenset({"restrain"})
    topic = RESTRAINT
    verb = "restrain"
    answers = (Offer("Announce restraint", "restrain yes"), Offer("No restraint", "restrain no"))
    cites = "23.2.1"

    def leads_to(self, game: Game, order: Order) -> bool:
        return order.kind in after("restrain")

    def prompt(self, game: Game) -> Prompt:
        text = (
            f"The nuclear level is {game.state.nuclear.level}. Restraint adds 1 to this turn's "
            "escalation die, and halves your weapons next turn. Your answer is sealed."
        )
        return Prompt(text, "restrain no")


class Escalation(Window):
    name = "tww-escalation"
    takes = frozenset({"escalate"})
    topic = ESCALATION
    verb = "escalate"
    answers = (
        Offer("Press for escalation", "escalate yes"),
        Offer("Leave it to the die", "escalate no"),
    )
    cites = "23.2.2.1"

    def forced(self, game: Game) -> list[str] | None:
        return [] if cannot_escalate(game, self.side) else None

    def prompt(self, game: Game) -> Prompt:
        state = game.state.nuclear
        most = rises_on(game, len(state.restraining))
        chance = f"rises on a die of {most} or less" if most else "cannot rise by itself"
        text = (
            f"The nuclear level is {state.level}, and {chance}. Each side that presses for "
            "escalation takes 1 from the die. Your answer is sealed."
        )
        return Prompt(text, "escalate no")


def _no_say(game: Game, rule: str) -> Illegal | None:
    if not arsenal.in_play(game):
        return Illegal(f"This game is played without the option `{arsenal.OPTION}`", "23.1")
    if not game.scenario.nuclear.announcements:
        return Illegal("Only a game that includes Germany gives you a say in the level", rule)
    return None


def cannot_escalate(game: Game, side: Side) -> Illegal | None:
    state = game.state.nuclear
    if silenced := _no_say(game, "23.2.2.1"):
        return silenced
    if side in state.restraining:
        return Illegal("You have announced restraint in this turn", "23.2.2.1")
    return Illegal("There is no higher level", "23.2.2.1") if state.level == STRATEGIC else None


@dataclass
class Restrain(YesOrNo[Game]):
    """Given ahead of its phase, it outranks the standing order once."""

    kind = "restrain"
    anytime = True
    side: Side

    def public(self) -> str:
        return f"{self.kind} (sealed)"

    def forecast(self, game: Game) -> Forecast:
        return Forecast("sealed until both sides have answered")

    def apply(self, game: Game) -> None:
        senior_only(game, "speaks on nuclear war")
        game.state.nuclear.sealed.setdefault(self.side, {})[self.kind] = self.wanted
        if game.question and self.kind in game.question.takes:
            game.answered()


class Escalate(Restrain):
    kind = "escalate"


def _unseal(game: Game, verb: str) -> list[Side]:
    state = game.state.nuclear
    sides = [side for side in SIDES if state.sealed.get(side, {}).pop(verb, False)]
    state.sealed = {side: rest for side, rest in state.sealed.items() if rest}
    return sides


class Restrained(Step):
    name = "tww-restrained"

    def run(self, game: Game) -> None:
        game.state.nuclear.restraining = sides = _unseal(game, "restrain")
        game.reveals += 1
        for side in sides:
            game.report("nuclear.restraint", "23.2.1", side)


class Throw(Step):
    name = "tww-escalation-die"

    def unforeseeable(self, game: Game) -> bool:
        return True

    def run(self, game: Game) -> None:
        pressing = [side for side in _unseal(game, "escalate") if not cannot_escalate(game, side)]
        game.reveals += 1
        for side in pressing:
            game.report("nuclear.escalation", "23.2.2.1", side)
        modifier = len(game.state.nuclear.restraining) - len(pressing)
        advantage.roll_for(game, Shift(modifier=modifier))


class Shift(advantage.Rolled):
    name = "tww-nuclear-level"
    modifier: int

    roll = "escalation"

    def _next(self, game: Game) -> int:
        level = game.state.nuclear.level
        if self.die <= rises_on(game, self.modifier):
            return level + 1
        return max(level - 1, 0) if self.die + self.modifier >= FALLS_FROM else level

    def announce(self, game: Game) -> None:
        game.report("die.escalation", "27.2", None, die=self.die, level=self._next(game))

    def outlook(self, game: Game) -> str:
        return f"the escalation die is {self.die}, for nuclear level {self._next(game)}"

    def run(self, game: Game) -> None:
        state, level = game.state.nuclear, self._next(game)
        state.past.append(state.level)
        state.halved, state.restraining, state.used = state.restraining, [], {}

        game.report(
            "nuclear.level",
            "23.2.2.2",
            None,
            die=self.die,
            modifier=self.modifier,
            was=state.level,
            level=level,
        )
        first_exchange = level == STRATEGIC and not arsenal.exchanged(game)
        state.level, state.peak = level, max(state.peak, state.level, level)
        if level >= DEEP:
            _recall_bombers(game)
        if first_exchange:
            strategic.end_reinforcements(game)
        if level == STRATEGIC and game.scenario.nuclear.cities and game.state.turn < game.last_turn:
            game.push(*(strategic.Targets(side=side) for side in _present_first(game)))


def _recall_bombers(game: Game) -> None:
    """9.12.4.2."""
    bombers = [
        handle
        for handle, plane in game.aircraft.items()
        if plane.aircraft == "B-52" and not game.units[handle].eliminated
    ]
    game.destroy(bombers, "23.1.1")


def _restrain(phrase: Phrase) -> Order:
    game, announced = phrase.game, yes_or_no(phrase)
    refuse(_no_say(game, "23.2.1"))
    if announced and not game.state.nuclear.level:
        raise Illegal("There is nothing to restrain at nuclear level 0", "23.2.1")
    return Restrain(announced, phrase.side)


def _escalate(phrase: Phrase) -> Order:
    game, announced = phrase.game, yes_or_no(phrase)
    refuse(cannot_escalate(game, phrase.side) if announced else _no_say(game, "23.2.2.1"))
    return Escalate(announced, phrase.side)


VERBS = (
    Verb(("restrain", "restraint"), "restrain yes", "Seal nuclear restraint, or `no`", _restrain),
    Verb(("escalate",), "escalate yes", "Seal a call for nuclear escalation, or `no`", _escalate),
)
