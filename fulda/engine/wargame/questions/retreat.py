"""A beaten stack's choice among the retreats that its rules allow."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ...core.board import Hex
from ...core.errors import Illegal
from ...core.orders import Order, Phrase
from ...core.standing import Option, Ruling
from ...core.steps import Offer, Offers, Prompt, asked
from ...core.text import listed
from ...core.view import Shading
from ..position import Position
from .base import Decision, P
from .orders import ROUTE

Path = tuple[Hex, ...]
"""The hexes entered."""
Rank = Callable[[Path], tuple[Any, ...]]
"""Lower is better."""

LEANINGS = {
    "toward": Option("as near the named place as possible", "hexes"),
    "join": Option("onto friendly units where possible"),
    "apart": Option("away from friendly units where possible"),
}
"""Options for a system's topic, which `Retreat` obeys by itself."""
_HINTED = 6


def spell(path: Path) -> str:
    return f"retreat to {path[-1]}" + (f" via {' '.join(path[:-1])}" if len(path) > 1 else "")


class Retreat(Decision[P]):
    takes = frozenset({"retreat"})

    @abstractmethod
    def beaten(self, game: P) -> list[str]: ...

    @abstractmethod
    def paths(self, game: P) -> list[Path]:
        """The legal retreats."""

    @abstractmethod
    def rank(self, game: P, standing: Ruling) -> Rank:
        """The system's own preferences, which come after the `LEANINGS`."""

    @abstractmethod
    def fall_back(self, game: P, path: Path) -> None:
        """Report it, move the stack, and take what it costs."""

    def objection(self, game: P, goal: Hex) -> tuple[str, str]:
        """Why a retreat that is not among the `paths` is refused, and by which rule."""
        return f"They cannot retreat to {goal}", self.rule(game)

    def warning(self, game: P, paths: Sequence[Path]) -> str:
        return ""

    def label(self, game: P, path: Path) -> str:
        return " → ".join(map(game.board.describe, path))

    def give_way(self, game: P) -> None:
        """Answer a `retreat` that names no hex."""
        raise Illegal("Say where to", self.rule(game), f"`{self.answer(game)}` would work.")

    def scopes(self, game: P) -> list[str]:
        return game.scopes(self.beaten(game))

    def forced(self, game: P) -> list[str] | None:
        paths = self.paths(game)
        return [spell(paths[0])] if len(paths) == 1 else None

    def default(self, game: P, standing: Ruling) -> list[str]:
        rank = self.rank(game, standing)
        best = min(self.paths(game), key=lambda way: (_leaning(game, standing, way[-1]), rank(way)))
        return [spell(best)]

    def left_open(self, game: P) -> str:
        return f"{listed(self.beaten(game))} will `{self.answer(game)}`"

    def prompt(self, game: P) -> Prompt:
        units, paths = self.beaten(game), self.paths(game)
        origin = game.at(units[0])
        text = f"{listed(units)} must retreat from {origin} to {listed(_ends(paths), 'or')}."
        return Prompt(text + self.warning(game, paths), self.answer(game), origin)

    def buttons(self, game: P) -> list[Offer]:
        ways = [Offer(self.label(game, path), spell(path)) for path in self.paths(game)]
        return [*self.answers, *ways]

    def offers(self, game: P, picks: Sequence[str]) -> Offers:
        ends = Shading(label="Can retreat", tone="good", hexes=_ends(self.paths(game)))
        return self.menu(game, self.buttons(game), [ends])


def _ends(paths: Sequence[Path]) -> list[Hex]:
    return sorted({path[-1] for path in paths})


def _leaning(game: Position, standing: Ruling, end: Hex) -> int:
    match standing.option:
        case "toward":
            return min(game.board.distance(end, goal) for goal in standing.arguments)
        case "join":
            return not game.stack(end)
        case "apart":
            return bool(game.stack(end))
    return 0


@dataclass
class RetreatTo(Order[Position]):
    kind = "retreat"
    goal: Sequence[Hex]
    """The hexes of the place named, if one is."""
    via: Sequence[Hex]

    def __str__(self) -> str:
        return spell((*self.via, self.goal[0])) if self.goal else "retreat"

    def apply(self, game: Position) -> None:
        question: Retreat = asked(game, Retreat)  # type: ignore[type-abstract]
        if not self.goal:
            question.give_way(game)
            return
        legal = question.paths(game)
        meant = (p for at in self.goal for p in legal if p[-1] == at and set(self.via) <= set(p))
        if not (path := next(meant, None)):
            lines = listed([f"`{spell(each)}`" for each in legal], "or", limit=_HINTED)
            raise Illegal(*question.objection(game, self.goal[0]), lines and f"Choose {lines}.")
        self.goal, self.via = path[-1:], path[:-1]
        game.answered()
        question.fall_back(game, path)


def read(phrase: Phrase[Position]) -> RetreatTo:
    """`retreat to B via A`, or `retreat A B`."""
    clauses = phrase.clauses(**ROUTE)
    places = [phrase.ground(each) for each in clauses.get("to", phrase).named()]
    if not places and (clauses or phrase.words):
        raise phrase.malformed("The hex is missing")
    via = clauses["via"].hexes() if "via" in clauses else [place[0] for place in places[:-1]]
    return RetreatTo(places[-1] if places else (), via)
