"""Advance after combat."""

from collections.abc import Sequence

from fulda.engine.core import intent
from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Prompt, asked
from fulda.engine.core.text import fold, listed
from fulda.engine.core.view import Mark
from fulda.engine.wargame.questions.advance import as_many_as_fit, groupings
from fulda.engine.wargame.questions.orders import OnUnits

from ...game import Game, Order, Phrase, Question, Step, Verb
from ...state import Attack
from .. import placement
from ..movement.moves import Stop
from . import odds

ADVANCING = Topic(
    "advance",
    "Whether your attackers take an emptied hex, when the order does not say",
    {
        "prudent": Option("advance, unless that gives up a city for open ground"),
        "always": Option("advance with as many as fit"),
        "never": Option("stay"),
    },
    scoped=True,
)


def vanguard(game: Game, handles: Sequence[str], target: Hex) -> list[str]:
    """The strongest of these units that fit in the hex; artillery only if nothing else can go."""
    ranked = sorted(handles, key=lambda h: -sum(game.factors(h)[:2]))
    willing = [handle for handle in ranked if not game.has(handle, "artillery")] or ranked
    return game.in_order(as_many_as_fit(willing, lambda going: not game.closed(going, target)))


def occupy(game: Game, attack: Attack, handles: list[str], probing: bool = False) -> None:
    """Move into the target, and open whatever chance follows.

    Enemy zones do not hinder it: Brezhnev 9.6; Stalin 8.6.
    """
    rule = game.cites.probe if probing else game.cites.advance
    for origin, stack in game.by_hex(handles).items():
        mark = Mark(kind="advance", side=attack.side, path=[origin, attack.target])
        game.report("probe" if probing else "advance", rule, attack.side, units=stack, mark=mark)
    placement.commit(game, attack.side, [attack.target, *game.by_hex(handles)])
    game.enter(handles, [attack.target])
    game.push(*game.after_advance(attack, handles))


class AfterCombat(Step):
    name = "after-combat"
    attack: Attack

    def run(self, game: Game) -> None:
        attack = self.attack
        units = [] if game.stack(attack.target) else odds.adjacent(game, attack)
        units = [h for h in units if not game.forbidden([h], attack.target)]
        if units and attack.advance != "no":
            game.push(Advance(side=attack.side, attack=attack, units=units))


class Advance(Question):
    name = "advance"
    attack: Attack
    units: list[str]

    takes = frozenset({"advance", "stay"})
    topic = ADVANCING

    def rule(self, game: Game) -> str:
        return game.cites.advance

    def scopes(self, game: Game) -> list[str]:
        return game.scopes(game.alive(self.units))

    def minor(self, game: Game) -> bool:
        return True

    def worth_a_pause(self, game: Game) -> bool:
        return self.told_to_ask(game)

    def _line(self, game: Game, handles: Sequence[str]) -> str:
        going = vanguard(game, handles, self.attack.target)
        return f"advance {' '.join(going)}" if going else "stay"

    def forced(self, game: Game) -> list[str] | None:
        if self.attack.advance != "yes":
            return None
        named = [handle for handle in self.attack.advancers if handle in self.units]
        if named and not game.closed(named, self.attack.target):
            return [f"advance {' '.join(named)}"]
        return [self._line(game, named if self.attack.advancers else self.units)]

    def default(self, game: Game, standing: Ruling) -> list[str]:
        option = standing.option
        units = [] if option == "never" else self.units
        if option == "prudent" and not game.is_city(self.attack.target):
            units = [handle for handle in units if not game.is_city(game.at(handle))]
        return [self._line(game, units)]

    def left_open(self, game: Game) -> str:
        return f"the chance to advance into {self.attack.target} gets `{game.defaults(self)[0]}`"

    def prompt(self, game: Game) -> Prompt:
        target = self.attack.target
        text = (
            f"{game.board.describe(target)} is empty. {listed(self.units)} may advance, or `stay`."
        )
        return Prompt(text, self._line(game, self.units), target)

    def buttons(self, game: Game) -> list[Offer]:
        lines = dict.fromkeys([self._line(game, self.units), "stay"])
        lines |= dict.fromkeys(self._line(game, group) for group in groupings(game, self.units))
        return [Offer(line[0].upper() + line[1:], line) for line in lines]


class AdvanceWith(OnUnits[Game]):
    kind = "advance"

    def apply(self, game: Game) -> None:
        question = asked(game, Advance)
        target = question.attack.target
        going = self.units or vanguard(game, question.units, target)
        if strangers := [handle for handle in going if handle not in question.units]:
            hint = f"Choose among {listed(question.units)}."
            raise Illegal(f"{listed(strangers)} cannot advance", game.cites.advance, hint)
        refuse(game.closed(going, target))
        self.units = going
        game.answered()
        occupy(game, question.attack, going)


class Stay(Order):
    kind = "stay"

    def apply(self, game: Game) -> None:
        game.answered()


def _parse(phrase: Phrase) -> Order:
    question = phrase.game.question
    offered = question.units if isinstance(question, Advance) else []
    if any(fold(word) in intent.TOWARD for word in phrase.words):
        goal = Phrase(phrase.game, phrase.side, list(phrase.words), phrase.usage)
        clause = goal.clauses(toward=intent.TOWARD)["toward"]
        if not isinstance(question, Advance) or question.attack.target not in clause.spot():
            return intent.parse_approach(phrase)
        phrase = goal
    phrase.skip("with", "all")
    if not offered and any(named.is_ground for named in phrase.named()[1:]):
        raise phrase.malformed("`toward` is missing")
    return AdvanceWith(phrase.units(offered.__contains__) if phrase.words else [])


def _stay(phrase: Phrase) -> Order:
    phrase.nothing_more()
    return Stop(phrase.side) if phrase.game.state.halted else Stay()


ADVANCE = Verb(
    ("advance",),
    "advance FORMATION toward PLACE",
    "Go as far toward a place as supply allows; after a battle, `advance UNITS` takes the hex",
    _parse,
)
STAY = Verb(
    ("stay", "stop", "pass"),
    "stay",
    "Decline an advance or a follow-up attack, or end a move",
    _stay,
)
