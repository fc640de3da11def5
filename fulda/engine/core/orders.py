"""From the words of a line to an order."""

import difflib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple

from typing_extensions import TypeVar

from . import budget
from .board import Hex
from .errors import Illegal, Malformed, quoted
from .events import Modifier
from .names import Named
from .sides import Side
from .steps import G
from .text import fold, words_of
from .view import Mark

if TYPE_CHECKING:
    from .game import Game

_WORD_WORK = 10


Read = TypeVar("Read", bound="Game", default=Any, covariant=True)


class Forecast(NamedTuple):
    """What an order would do, before any die."""

    text: str = ""
    marks: Sequence[Mark] = ()
    chances: Mapping[str, float] = {}
    column: int | None = None
    """The likely column of the `combat` table."""
    row: int | None = None
    """Or its row, in a table whose odds run downward."""
    units: Sequence[str] = ()
    """An attack's. The rest is its sum, as `Battle` has it."""
    strengths: Sequence[str] = ()
    odds: str = ""
    modifiers: Sequence[Modifier] = ()
    remark: str = ""


class Sequel(NamedTuple):
    """A line that must wait until the sheet leaves this phase, and the units that it needs."""

    text: str
    units: Sequence[str]


class Order(Generic[G]):
    """One understood order. Its `str` is a line that means exactly the same."""

    kind: ClassVar[str]
    anytime: ClassVar[bool] = False
    """Given at any point in one's own sitting, whatever the question."""
    fights: ClassVar[bool] = False
    """It leads to a battle, though it is of another kind."""
    sequel: Sequel | None = None
    """Known once it has been expanded."""
    remark: str = ""
    """A sentence of advice, for its giver alone."""

    def __str__(self) -> str:
        return self.kind

    def public(self) -> str:
        """As much of it as the enemy may read in the log. If empty, the log shows them nothing."""
        return str(self)

    def heed(self, game: G, later: Iterable[Sequence[str]]) -> None:
        """Take note of the words of the lines that follow it, up to the next `done`."""

    def expand(self, game: G) -> Sequence["Order[G]"]:
        """The plain orders that it comes to."""
        return [self]

    def forecast(self, game: G) -> Forecast:
        """What a plain order would do. It changes nothing."""
        return Forecast()

    def apply(self, game: G) -> None:
        """Carry it out. Every `Refusal` must come before the first change or die."""
        raise TypeError(f"{self.kind} orders are expanded, not applied")


class Done(Order["Game"]):
    kind = "done"


@dataclass
class Phrase(Generic[Read]):
    """The words after a verb, or one clause of them."""

    game: Read
    side: Side
    words: list[str]
    usage: str

    def malformed(self, reason: str) -> Malformed:
        return Malformed(reason, hint=f"Write it like `{self.usage}`.")

    def flag(self, *keywords: str) -> bool:
        """Take out a keyword, of one word or several, and say whether it was there."""
        keys = [fold(word) for word in self.words]
        for keyword in keywords:
            wanted = keyword.split()
            for at in range(len(keys)):
                if keys[at : at + len(wanted)] == wanted:
                    del self.words[at : at + len(wanted)]
                    return True
        return False

    def clauses(self, **keywords: tuple[str, ...]) -> dict[str, "Phrase[Read]"]:
        """Cut off the clauses that the keywords open. The words before them stay here."""
        opens = {word: name for name, words in keywords.items() for word in words}
        words, self.words = self.words, []
        found: dict[str, Phrase[Read]] = {}
        current = self
        for word in words:
            if name := opens.get(fold(word)):
                current = found.setdefault(name, replace(self, words=[]))
            else:
                current.words.append(word)
        return found

    def clause(self, *keywords: str) -> "Phrase[Read] | None":
        """Cut off the one clause that any of the keywords opens."""
        return self.clauses(only=keywords).get("only")

    def skip(self, *fillers: str) -> None:
        """Take out each of these words that is there."""
        for filler in fillers:
            self.flag(filler)

    def number(self) -> int | None:
        """Take out a small whole number, if the phrase starts or ends with one."""
        for at in (-1, 0):
            if self.words and self.words[at].isdecimal() and len(self.words[at]) < 3:
                return int(self.words.pop(at))
        return None

    def named(self) -> list[Named]:
        return self.game.scenario.names.read(self.words, self.side)

    def nothing_more(self) -> None:
        if self.words:
            raise self.malformed(f"{quoted(' '.join(self.words))} means nothing here")

    def ground(self, named: Named) -> tuple[Hex, ...]:
        """The hexes of a place, or where a unit or formation stands."""
        if named.is_ground:
            return named.members
        hexes = [at for handle in named.members if (at := self.game.state.units[handle].hex)]
        if not hexes:
            raise Illegal(f"{named.name} is not on the map")
        return tuple(dict.fromkeys(hexes))

    def spot(self) -> tuple[Hex, ...]:
        """The hexes of the one place named."""
        named = self.named()
        if len(named) != 1:
            raise self.malformed("Name one hex or place" if named else "The hex is missing")
        return self.ground(named[0])

    def hexes(self) -> list[Hex]:
        """One hex for each thing named."""
        if not (named := self.named()):
            raise self.malformed("The hex is missing")
        return [self.ground(each)[0] for each in named]

    def units(
        self, able: Callable[[str], bool] = lambda _: True, named: Sequence[Named] | None = None
    ) -> list[str]:
        """The side's units named. A stack or formation means those in it that are `able`."""
        named = self.named() if named is None else named
        if not named:
            raise self.malformed("The units are missing")
        return list(dict.fromkeys(h for each in named for h in self._members(each, able)))

    def _members(self, named: Named, able: Callable[[str], bool]) -> list[str]:
        game = self.game
        members = [h for h in named.members if named.is_ground or game.side_of(h) == self.side]
        if not members:
            raise Illegal(f"{named} belongs to the other side")
        if named.is_ground:
            members = [h for h in game.forces(self.side) if game.state.units[h].hex in members]
            if not members:
                raise Illegal(f"You have no unit in {named.name}")
        members = [handle for handle in members if game.commands(handle)]
        if not members:
            raise Illegal(f"{named.name} is not under your command")
        members = [handle for handle in members if handle not in game.pledged] or members
        # With none able, the order goes on to be refused for the first one's own reason.
        return [handle for handle in members if able(handle)] or members[:1]

    def units_and_spot(
        self, able: Callable[[str], bool], destination: "Phrase[Read] | None"
    ) -> tuple[list[str], tuple[Hex, ...]]:
        """`UNITS to PLACE`, where the `to` may be left out."""
        if destination:
            return self.units(able), destination.spot()
        named = self.named()
        if len(named) < 2:
            raise self.malformed("Name the units, then where they go")
        return self.units(able, named[:-1]), self.ground(named[-1])


@dataclass(frozen=True)
class Verb(Generic[G]):
    words: tuple[str, ...]
    """The verb, then other words for it."""
    usage: str
    meaning: str
    parse: Callable[[Phrase[G]], Order[G]]
    subject: str = ""
    """The keyword for units that are typed before the verb, if they do not simply follow it."""


def _done(phrase: Phrase["Game"]) -> Done:
    phrase.flag("anyway")
    phrase.flag("phase")
    phrase.nothing_more()
    return Done()


DONE = Verb(
    ("done", "end", "accept"), "done", "End the phase, taking defaults for what is open", _done
)


def says_done(words: Sequence[str]) -> bool:
    keys = [key for key in map(fold, words) if key not in ("anyway", "phase")]
    return len(keys) == 1 and keys[0] in DONE.words


def parse(game: G, side: Side, words: Sequence[str]) -> Order[G]:
    """Read a line. Units may come before the verb, and `A to B` needs none."""
    budget.spend(_WORD_WORK * len(words))
    verbs = game.title.verbs
    keys = [fold(word) for word in words]
    in_name = game.scenario.names.inside_name
    found = (i for i, key in enumerate(keys) if key in verbs and not (i and in_name(keys, i)))
    at = next(found, None)
    near = difflib.get_close_matches(keys[0], verbs, n=1, cutoff=0.7) if at != 0 else []
    if at is None and "to" in keys and "move" in verbs and not near:
        return parse(game, side, ["move", *words])
    if at is None or near:
        hint = f"Did you mean `{near[0]}`?" if near else "`help orders` lists them."
        raise Malformed(f"{quoted(words[0])} is not an order", hint=hint)
    verb, subject, rest = verbs[keys[at]], list(words[:at]), list(words[at + 1 :])
    rest = [*rest, verb.subject, *subject] if subject and verb.subject else subject + rest
    return verb.parse(Phrase(game, side, rest, verb.usage))


def parse_line(game: G, side: Side, line: str) -> Order[G]:
    return parse(game, side, words_of(line))
