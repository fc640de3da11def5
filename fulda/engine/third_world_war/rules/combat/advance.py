"""6.8: advance after combat."""

from collections.abc import Sequence
from dataclasses import dataclass

from fulda.engine.core import intent
from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Prompt, asked
from fulda.engine.core.text import fold, listed
from fulda.engine.core.view import Mark
from fulda.engine.wargame.questions.orders import bare

from ...game import Game, Order, Phrase, Verb
from .. import stacking
from ..movement import interdiction
from ..movement.passage import Passage, barred
from ..questions import Interruption
from . import odds

ADVANCING = Topic(
    "advance",
    "Who advances when an attack does not say",
    {
        "one": Option("only the unit with the best defence"),
        "all": Option("as many as the hex will hold, unless a strike marker is on it"),
    },
    scoped=True,
)


class Advance(Interruption):
    name = "tww-advance"
    target: Hex
    units: list[str]
    """Those that have yet to advance."""
    named: list[str] | None = None
    """The attack's own word on it; empty for all."""
    taken: bool = False
    """A unit has gone into the hex to stay."""

    takes = frozenset({"advance", "stay"})
    topic = ADVANCING
    cites = "6.8"

    def scopes(self, game: Game) -> list[str]:
        return game.scopes(self.units, self.target)

    def able(self, game: Game) -> list[str]:
        """Best defence first."""
        able = [
            h for h in game.alive(self.units) if Passage.of(game, h).allows(game.at(h), self.target)
        ]
        return sorted(able, key=lambda handle: -game.counters[handle].defence)

    def beyond(self, game: Game, handle: str) -> list[Hex]:
        """Where a second hex of advance could take the unit."""
        rows = [game.scenario.terrain(self.target), *odds.crossed(game, handle, self.target)]
        if any(row.ends_advance for row in rows):
            return []
        return [at for at in Passage.of(game, handle).steps(self.target) if at != game.at(handle)]

    def _filling(self, game: Game, handles: Sequence[str]) -> list[str]:
        fitting = stacking.as_many_as_fit(game, handles, self.target, game.stack(self.target))
        return [f"advance {' '.join(fitting)}"] if fitting else []

    def _least(self, game: Game) -> list[str]:
        return [] if self.taken else self._filling(game, self.able(game)[:1])

    def forced(self, game: Game) -> list[str] | None:
        able = self.able(game)
        if self.named is not None:
            wanted = [handle for handle in self.named or able if handle in able]
            return self._filling(game, wanted) or self._least(game)
        return self._least(game) if len(able) <= (0 if self.taken else 1) else None

    def default(self, game: Game, standing: Ruling) -> list[str]:
        safe = not interdiction.marked(game, self.target)
        if standing.option == "all" and safe and not self.taken:
            return [*self._filling(game, self.able(game)), "stay"]
        return [*self._least(game), "stay"]

    def left_open(self, game: Game) -> str:
        first = self.answer(game)
        return "" if first == "stay" else f"it will order `{first}`"

    def prompt(self, game: Game) -> Prompt:
        where, able = game.board.describe(self.target), self.able(game)
        duty = "" if self.taken else " One must stay there."
        text = f"{listed(able)} may advance into {where}, and perhaps one hex further.{duty}"
        if interdiction.marked(game, self.target):
            text += " The strike marker there attacks each unit that enters, yours too."
        return Prompt(text, self.answer(game), self.target)

    def buttons(self, game: Game) -> list[Offer]:
        able = self.able(game)
        label = f"All that fit{interdiction.warning(game, self.target)}"
        offers = [Offer(label, line) for line in self._filling(game, able)]
        if self.taken:
            offers.append(Offer("No more", "stay"))
        for handle in able:
            others = self.taken or len(able) > 1
            for at in (self.target, *(self.beyond(game, handle) if others else ())):
                if stacking.has_room(game, [handle], at):
                    where = game.board.describe(at) + interdiction.warning(game, self.target, at)
                    offers.append(Offer(f"{handle} to {where}", f"advance {handle} to {at}"))
        return offers


@dataclass
class AdvanceTo(Order):
    kind = "advance"
    units: list[str]
    """Empty for as many as fit."""
    goal: Hex | None

    def __str__(self) -> str:
        return " ".join(["advance", *self.units, *(["to", self.goal] if self.goal else [])])

    def apply(self, game: Game) -> None:
        question = asked(game, Advance)
        target, able = question.target, question.able(game)
        goal = self.goal or target
        units = self.units or stacking.as_many_as_fit(game, able, goal, game.stack(goal))
        if not units:
            raise Illegal(f"No other unit fits in {goal}", "4.4")
        for handle in units:
            if handle not in able:
                refuse(game.absent(handle), barred(game, handle, target))
                raise Illegal(f"{handle} has no advance to make here", "6.8")
            if goal != target and goal not in question.beyond(game, handle):
                raise Illegal(f"{handle} cannot advance through {target} to {goal}", "6.8")
        if goal != target and not question.taken and set(able) <= set(units):
            raise Illegal(f"At least one unit must stay in {game.board.describe(target)}", "6.8")
        refuse(stacking.no_room(game, units, goal))
        self.units, self.goal = units, goal
        question.units = [handle for handle in question.units if handle not in units]
        question.taken |= goal == target
        path = list(dict.fromkeys([target, goal]))
        for origin, group in game.by_hex(units).items():
            mark = Mark(kind="advance", side=question.side, path=[origin, *path])
            game.report("advance", "6.8", question.side, units=group, mark=mark)
        interdiction.pass_through(game, units, path)


class Stay(Order):
    kind = "stay"

    def apply(self, game: Game) -> None:
        question = asked(game, Advance)
        if not question.taken and (able := question.able(game)):
            reason = f"At least one unit must advance into {game.board.describe(question.target)}"
            raise Illegal(reason, "6.8", f"`advance {able[0]}` would work.")
        game.answered()


def _advance(phrase: Phrase) -> Order:
    question = phrase.game.question
    keys = {fold(word) for word in phrase.words}
    after_combat = phrase.game.stage.phase == "combat"
    if keys & {"toward", "towards", "on"} or ("to" in keys and not after_combat):
        return intent.parse_approach(phrase)
    goal = phrase.clause("to", "into")
    phrase.flag("all")
    waiting = question.units if isinstance(question, Advance) else []
    return AdvanceTo(
        phrase.units(waiting.__contains__) if phrase.words else [], goal.spot()[0] if goal else None
    )


VERBS = (
    Verb(
        ("advance",),
        "advance FORMATION toward PLACE",
        "Move as far toward a place as is safe; after combat, `advance UNITS to HEX`",
        _advance,
    ),
    Verb(("stay",), "stay", "Advance no more units after this battle", bare(Stay)),
)
