"""A scenario: a title's rules with a board, forces and a length."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from pydantic import ConfigDict, Field

from .board import Board, Hex
from .datafiles import DataFiles, InPacks, Record
from .errors import DataError, Flaw
from .forces import Counter, Formation
from .names import Names
from .sides import Side
from .standing import Topic
from .view import Livery

if TYPE_CHECKING:
    from .title import Title


class Hint(Record):
    """Advice shown with a question, in a teaching scenario."""

    question: str = ""
    """The step's stable name; empty for any that has no hint of its own."""
    text: str
    side: Side | None = None
    turn: int | None = None
    unit: str = ""
    """The hint is shown only while this unit has yet to act."""
    at: str = ""
    """The hex that it sends the player to, which the board rings."""
    typed: tuple[str, ...] = ()
    """The commands that do what it says. Only chat shows them."""


class Outline(Record):
    """`scenario.toml`, as far as every title shares it."""

    model_config = ConfigDict(extra="ignore")

    id: Annotated[str, InPacks.FIXED]
    title: Annotated[str, InPacks.FIXED]
    name: str
    summary: str
    goal: str
    """How each side wins, in a sentence or two."""
    margin: str
    """How the victory margin is counted, and an unfinished game adjudicated."""
    turns: int = Field(ge=1)
    area: tuple[Hex, Hex] | None = None
    """Opposite corners of the part of the map in play."""
    options: Annotated[dict[str, str], InPacks.FIXED] = Field(default_factory=dict)
    """Optional rules on offer, each with what it does. Those chosen are in `State.options`."""
    teaches: Annotated[Side | None, InPacks.FIXED] = None
    """The side that a learner takes, in a teaching scenario."""
    hints: Annotated[tuple[Hint, ...], InPacks.FIXED] = ()
    printed: Annotated[tuple[str, ...], InPacks.FIXED] = ()
    """The settings, or tables of them, whose figures are the rulebook's."""


class Colours(Record):
    """`sides.toml`."""

    names: dict[Side, str]
    liveries: dict[str, Livery]


class Front(NamedTuple):
    """One part of a linked game, which a team can give to one commander."""

    name: str
    hexes: frozenset[Hex]
    """Neighbouring fronts share those where their maps meet."""
    aliases: tuple[str, ...] = ()


class Scenario:
    def __init__(
        self, title: "Title", files: DataFiles, outline: Outline, counters: list[Counter]
    ) -> None:
        self.title = title
        self.files = files
        self.outline = outline
        self.memos: dict[object, Callable[..., Any]] = {}
        board = Board.load(files)
        self.board = board.cropped(*outline.area) if outline.area else board
        self.board.legend = title.legend
        colours = files.toml("sides.toml", Colours)
        self.side_names = colours.names
        self.liveries = colours.liveries
        self.counters: Mapping[str, Counter] = {counter.handle: counter for counter in counters}
        if len({handle.casefold() for handle in self.counters}) < len(counters):
            raise DataError(Flaw("two units have the same handle", "units.csv", column="handle"))
        self.formations = {row.handle: row for row in files.rows("formations.csv", Formation)}

    @cached_property
    def topics(self) -> Sequence[Topic]:
        return self.title.topics_in(self)

    @cached_property
    def fronts(self) -> Mapping[str, Front]:
        """By the keys that counters have. Empty unless there are several."""
        return {}

    @cached_property
    def names(self) -> Names:
        return Names(self.board, self.counters.values(), self.formations.values())
