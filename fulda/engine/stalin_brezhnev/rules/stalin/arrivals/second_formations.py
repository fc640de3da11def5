"""Sandown 10.9 and 14.10: the one call-up of Soviet second formations."""

from dataclasses import dataclass

from pydantic import Field

from fulda.engine.core.errors import Illegal
from fulda.engine.core.steps import Offer, Prompt, asked
from fulda.engine.core.text import counted, fold, listed

from ....setup.stalin import SECOND_FORMATIONS
from ...placement import ARRIVALS
from .. import paces
from ..books.book import Book, Zone
from ..game import Order, Phrase, Question, StalinGame, Step, Verb
from .zoned import ZonedPlacement

TURN = 5
POOL = "second formations"


def chance(game: StalinGame) -> list[Step]:
    """They are optional only in a scenario that lists them among its options."""
    optional = SECOND_FORMATIONS in game.scenario.outline.options
    allowed = not optional or SECOND_FORMATIONS in game.state.options
    return [CallUp(side="east")] if allowed and game.state.turn == TURN else []


class CallUp(Question):
    name = "call-up"
    called: dict[str, int] = Field(default_factory=dict)
    """By map. All are announced before any is drawn."""

    takes = frozenset({"mobilize"})

    def rule(self, game: StalinGame) -> str:
        return game.scenario.books[-1].second_formations_rule

    def room(self, game: StalinGame, book: Book) -> int:
        left = len(game.pool(POOL)) - sum(self.called.values())
        if book.most_divisions is None:
            return left
        return max(min(left, book.most_divisions - len(game.forces_on(book, "east"))), 0)

    def undecided(self, game: StalinGame) -> list[Book]:
        return [b for b in game.open_books() if b.sheet not in self.called and self.room(game, b)]

    def forced(self, game: StalinGame) -> list[str] | None:
        return None if self.undecided(game) else []

    def minor(self, game: StalinGame) -> bool:
        return True

    def worth_a_pause(self, game: StalinGame) -> bool:
        return True

    def left_open(self, game: StalinGame) -> str:
        return "no more second formations will be called up, now or later"

    def prompt(self, game: StalinGame) -> Prompt:
        books = self.undecided(game)
        room = listed([f"{self.room(game, book)} ({book.name})" for book in books], "or")
        text = (
            f"This is your one chance to call up second formations: up to {room}. Each raises the "
            "victory points that you need on its map by one. `mobilize 0` declines."
        )
        return Prompt(text, str(Mobilize(1, books[0].sheet)))

    def buttons(self, game: StalinGame) -> list[Offer]:
        book = self.undecided(game)[0]
        return [
            Offer(f"{book.name}: {count or 'none'}", str(Mobilize(count, book.sheet)))
            for count in range(self.room(game, book) + 1)
        ]

    def run(self, game: StalinGame) -> None:
        pool, steps = game.pool(POOL), []
        for sheet, count in self.called.items():
            # Their strengths are dealt when they fight, so taking the first is a blind draw.
            units, pool = pool[:count], pool[count:]
            if units:
                rule = game.scenario.book_of[sheet].second_formations_rule
                game.report("draw.call-up", rule, "east", units=units, count=count, sheet=sheet)
                steps.append(Deployment(side="east", units=units, sheet=sheet))
        game.push(*steps)


class Deployment(ZonedPlacement):
    name = "second-formations"
    sheet: str

    topic = ARRIVALS
    what = "second formation"

    def zones(self, game: StalinGame, handle: str) -> list[Zone]:
        zone = game.scenario.book_of[self.sheet].arrival_zone(game, game.counters[handle])
        return [zone] if zone else []

    def run(self, game: StalinGame) -> None:
        placed = game.alive(self.units)
        game.state.mobilized[self.sheet] = len(placed)
        marching = game.scenario.book_of[self.sheet].second_formations_march
        game.state.tolls |= {h: paces.toll(game, game.at(h)) if marching else 0 for h in placed}
        super().run(game)


@dataclass
class Mobilize(Order):
    kind = "mobilize"
    count: int
    sheet: str
    """Empty for the first map still to be decided."""

    def __str__(self) -> str:
        return f"mobilize {self.count} {self.sheet}".strip()

    def apply(self, game: StalinGame) -> None:
        question = asked(game, CallUp)
        books = question.undecided(game)
        book = game.scenario.book_of[self.sheet] if self.sheet else books[0]
        room = question.room(game, book) if book in books else 0
        if self.count > room or book.sheet in question.called:
            reason = f"That map can take {counted(room, 'more second formation')}"
            raise Illegal(reason, question.rule(game))
        self.sheet = book.sheet
        question.called[book.sheet] = self.count


def _parse(phrase: Phrase) -> Order:
    game = phrase.game
    count = 0 if phrase.flag("none") else phrase.number()
    if count is None:
        raise phrase.malformed("Say how many")
    phrase.skip("second formations", "in", "for", "to", "the")
    sheets = {fold(name): b.sheet for b in game.scenario.books for name in (b.sheet, b.name)}
    if not (sheet := sheets.get(fold("".join(phrase.words)), "")):
        phrase.nothing_more()
    return Mobilize(count, sheet)


MOBILIZE = Verb(
    ("mobilize", "mobilise"),
    "mobilize NUMBER MAP",
    "On Turn 5, call up second formations; the map is `europe` or `mideast`, and optional",
    _parse,
)
