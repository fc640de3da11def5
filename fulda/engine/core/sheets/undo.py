"""Taking orders back, as far as the last die, draw or reveal."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel, Field

from ..errors import Illegal, Malformed
from ..game import Game
from ..orders import parse_line


class Trail(BaseModel):
    """One checkpoint and the orders since, not a copy of the state for each order."""

    checkpoint: str = ""
    lines: list[list[str]] = Field(default_factory=list)
    """For each line of a sheet, the plain orders that it came to."""
    public: dict[str, str] = Field(default_factory=dict)
    """What the enemy may read of each of those orders."""
    authors: list[int | None] = Field(default_factory=list)
    """Which of a team gave each line. It may stop short, and the rest are nobody's."""

    def clear(self) -> None:
        self.checkpoint, self.lines, self.public, self.authors = "", [], {}, []

    @contextmanager
    def written_by(self, author: int) -> Iterator[None]:
        self._sign(None)
        yield
        self._sign(author)

    def _sign(self, author: int | None) -> None:
        self.authors += [author] * (len(self.lines) - len(self.authors))

    def all_by(self, author: int, count: int) -> bool:
        """Whether the last `count` lines are one player's."""
        self._sign(None)
        return all(each == author for each in self.authors[-count:])


def undo(game: Game, trail: Trail, count: int) -> tuple[Game, list[str]]:
    """The game as it was `count` lines ago, or as far back as is free, and what was undone."""
    side = game.waiting
    if not trail.lines or not side:
        raise Illegal(
            "There is nothing to undo since the last die, draw or end of a phase",
            hint="`game rollback` asks your opponent to go further back.",
        )
    if count < 1:
        raise Malformed("The number of lines to undo must be 1 or more")
    kept, undone = trail.lines[:-count], trail.lines[-count:]
    earlier = game.title.open(game.scenario, trail.checkpoint)
    for line in (line for lines in kept for line in lines):
        for order in parse_line(earlier, side, line).expand(earlier):
            order.apply(earlier)
        earlier.settle()
    earlier.state.standing, earlier.state.dice = game.state.standing, game.state.dice
    earlier.events = []
    trail.lines, trail.authors = kept, trail.authors[: len(kept)]
    if not kept:
        trail.clear()
    return earlier, [line for lines in undone for line in lines]
