"""The flow of a game is a stack of small steps, kept in its state."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, NamedTuple

from pydantic import BaseModel, PlainSerializer, PlainValidator
from typing_extensions import TypeVar

from .board import Hex
from .sides import Side
from .standing import Ruling, Topic
from .view import Shading

if TYPE_CHECKING:
    from .game import Game
    from .orders import Order

G = TypeVar("G", bound="Game", default=Any, contravariant=True)
"""The rule system's own kind of `Game`, which its steps and orders take."""

_STEPS: dict[str, type["Step[Any]"]] = {}


class Step(BaseModel, Generic[G]):
    """Something that happens by itself. `name` is stored in games, so it never changes."""

    name: ClassVar[str]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "name" in vars(cls) and _STEPS.setdefault(cls.name, cls) is not cls:
            raise TypeError(f"two steps are named {cls.name}")

    def run(self, game: G) -> None:
        """Act, and push whatever comes next. The step is already off the stack."""

    def unforeseeable(self, game: G) -> bool:
        """Whether so much hangs on its dice that a sheet cannot be checked past it."""
        return False


class Prompt(NamedTuple):
    text: str
    example: str
    """An order that would work now."""
    focus: Hex | None = None


class Offer(NamedTuple):
    """A choice on a button or in a menu: an order, or a `pick` that leads to more offers."""

    label: str
    order: str = ""
    pick: str = ""
    tag: str = ""
    """A few characters for its hex on a board, such as the odds."""


class Offers(NamedTuple):
    text: str
    offers: Sequence[Offer]
    focus: Hex | None = None
    overlay: Sequence[Shading] = ()


class Question(Step[G]):
    """A step that waits for one side's orders.

    A player, a standing order, a timeout and the staff all answer it with order lines. It
    leaves the stack when an order settles it, or at `done`, which takes the default for
    whatever is still open and then calls `run`.
    """

    side: Side

    takes: ClassVar[frozenset[str]] = frozenset()
    """The kinds of order that answer it."""
    topic: ClassVar[Topic | None] = None
    """With a topic, a standing order can answer it."""
    routine: ClassVar[bool] = False
    """The standing order answers even when its side is at the table."""
    preliminary: ClassVar[bool] = False
    """It decides nothing but the side's standing orders, before the enemy first moves."""
    optional: ClassVar[bool] = False
    """An order that it leads to ends it, even if the sheet gave no order here."""
    drafted: ClassVar[bool] = False
    """Buttons add their orders to the draft, in place of running them at once."""
    senior: ClassVar[bool] = False
    """In a team, only the senior commander can answer it."""
    charts: ClassVar[tuple[str, ...]] = ()
    """The displays that a player needs to answer it, shown in place of the whole map."""
    cites: ClassVar[str] = ""
    """Its rule's number, where that is fixed."""
    answers: ClassVar[Sequence[Offer]] = ()
    """Its buttons, where they are fixed."""

    def rule(self, game: G) -> str:
        return self.cites

    def prompt(self, game: G) -> Prompt:
        return Prompt("Say when you are ready.", "done")

    def offers(self, game: G, picks: Sequence[str]) -> Offers:
        """What can be chosen without typing, after the picks made so far."""
        return self.menu(game, self.buttons(game))

    def buttons(self, game: G) -> Sequence[Offer]:
        """The offers of a question that needs no picks."""
        return self.answers

    def menu(self, game: G, offers: Sequence[Offer], overlay: Sequence[Shading] = ()) -> Offers:
        """These offers, under the prompt."""
        prompt = self.prompt(game)
        return Offers(prompt.text, offers, prompt.focus, overlay)

    def policy(self, game: G) -> Ruling:
        """What the side's standing order chooses here."""
        return game.ruling(self.side, self.topic, self.scopes(game)) if self.topic else Ruling()

    def told_to_ask(self, game: G) -> bool:
        """Whether the standing order says to ask."""
        return bool(self.topic and game.wants_asking(self.side, self.topic, self.scopes(game)))

    def default(self, game: G, standing: Ruling) -> list[str]:
        """Orders that settle whatever is open, as the standing order would have it."""
        return []

    def forced(self, game: G) -> list[str] | None:
        """The one legal answer, where public facts leave no other."""
        return None

    def only_done(self, game: G) -> bool:
        """Whether `done` is all that is left here, by public facts: a skip must tell no secret."""
        return False

    def scopes(self, game: G) -> list[str]:
        """The hexes, units and formations whose standing orders apply, narrowest first."""
        return []

    def idle(self, game: G) -> list[str]:
        """Units that could still act here."""
        return []

    def concerns(self, game: G) -> Sequence[str]:
        """The units whose commanders, in a team, are called to answer. With none, all are."""
        return self.idle(game)

    def left_open(self, game: G) -> str:
        """What `done` would decide or give up, if anything."""
        return ""

    def accepts(self, game: G, order: "Order[G]") -> bool:
        return order.kind in self.takes

    def minor(self, game: G) -> bool:
        """Whether any other order, `done` too, takes the default here and passes on."""
        return False

    def worth_a_pause(self, game: G) -> bool:
        """Whether a sheet should pause rather than pass this minor or optional one unseen."""
        return False

    def leads_to(self, game: G, order: "Order[G]") -> bool:
        """Whether the order belongs to a later step of this sitting, so implies `done`."""
        return False

    def implied(self, game: G, order: "Order[G]") -> list[str] | None:
        """The answer that a passing order implies, where it is not the default."""
        return None


Q = TypeVar("Q", bound=Question[Any])


def asked(game: "Game", kind: type[Q]) -> Q:
    """The open question, which an order that it has accepted knows to be of this kind."""
    assert isinstance(game.question, kind)
    return game.question


def _load(value: Any) -> Step[Any]:
    if isinstance(value, Step):
        return value
    fields = dict(value)
    name = fields.pop("step", None)
    if name not in _STEPS:
        raise ValueError(f"unknown step {name}")
    return _STEPS[name].model_validate(fields)


def _dump(step: Step[Any]) -> dict[str, Any]:
    return {"step": step.name, **step.model_dump(mode="json", exclude_defaults=True)}


StoredStep = Annotated[Step[Any], PlainValidator(_load), PlainSerializer(_dump)]
