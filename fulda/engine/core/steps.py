"""The flow of a game is a stack of small steps, kept in its state."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, TypeVar

from pydantic import BaseModel, PlainSerializer, PlainValidator

from .board import Hex
from .sides import Side
from .standing import StandingOrder, Topic
from .view import Shading

if TYPE_CHECKING:
    from .orders import Order

AnyGame = Any
"""Each rule system's steps and orders take that system's own kind of `Game`."""

_STEPS: dict[str, type["Step"]] = {}


class Step(BaseModel):
    """Something that happens by itself. `name` is stored in games, so it never changes."""

    name: ClassVar[str]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "name" in vars(cls) and _STEPS.setdefault(cls.name, cls) is not cls:
            raise TypeError(f"two steps are named {cls.name}")

    def run(self, game: AnyGame) -> None:
        """Act, and push whatever comes next. The step is already off the stack."""

    def unforeseeable(self, game: AnyGame) -> bool:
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


class Offers(NamedTuple):
    text: str
    offers: Sequence[Offer]
    focus: Hex | None = None
    overlay: Sequence[Shading] = ()


class Question(Step):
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
    optional: ClassVar[bool] = False
    """An order that it leads to ends it, even if the sheet gave no order here."""
    drafted: ClassVar[bool] = False
    """Buttons add their orders to the draft, in place of running them at once."""
    senior: ClassVar[bool] = False
    """In a team, only the senior commander can answer it."""
    charts: ClassVar[tuple[str, ...]] = ()
    """The displays that a player needs to answer it, shown in place of the whole map."""

    def rule(self, game: AnyGame) -> str:
        return ""

    def prompt(self, game: AnyGame) -> Prompt:
        return Prompt("Say when you are ready.", "done")

    def offers(self, game: AnyGame, picks: Sequence[str]) -> Offers:
        """What can be chosen without typing, after the picks made so far."""
        prompt = self.prompt(game)
        return Offers(prompt.text, (), prompt.focus)

    def default(self, game: AnyGame, standing: StandingOrder | None) -> list[str]:
        """Orders that settle whatever is open, as the standing order would have it."""
        return []

    def forced(self, game: AnyGame) -> list[str] | None:
        """The one legal answer, where public facts leave no other."""
        return None

    def scopes(self, game: AnyGame) -> list[str]:
        """The hexes, units and formations whose standing orders apply, narrowest first."""
        return []

    def idle(self, game: AnyGame) -> list[str]:
        """Units that could still act here."""
        return []

    def concerns(self, game: AnyGame) -> Sequence[str]:
        """The units whose commanders, in a team, are called to answer. With none, all are."""
        return self.idle(game)

    def left_open(self, game: AnyGame) -> str:
        """What `done` would decide or give up, if anything."""
        return ""

    def accepts(self, game: AnyGame, order: "Order") -> bool:
        return order.kind in self.takes

    def minor(self, game: AnyGame) -> bool:
        """Whether any other order, `done` too, takes the default here and passes on."""
        return False

    def precious(self, game: AnyGame) -> bool:
        """Whether a sheet should pause rather than pass this minor or optional one unseen."""
        return False

    def leads_to(self, game: AnyGame, order: "Order") -> bool:
        """Whether the order belongs to a later step of this sitting, so implies `done`."""
        return False

    def closing(self, game: AnyGame) -> list[Step]:
        """The enemy's last chance to cut in before a sheet ends the question."""
        return []

    def implied(self, game: AnyGame, order: "Order") -> list[str] | None:
        """The answer that a passing order implies, where it is not the default."""
        return None


Q = TypeVar("Q", bound=Question)


def asked(game: AnyGame, kind: type[Q]) -> Q:
    """The open question, which an order that it has accepted knows to be of this kind."""
    assert isinstance(game.question, kind)
    return game.question


def _load(value: Any) -> Step:
    if isinstance(value, Step):
        return value
    fields = dict(value)
    name = fields.pop("step", None)
    if name not in _STEPS:
        raise ValueError(f"unknown step {name}")
    return _STEPS[name].model_validate(fields)


def _dump(step: Step) -> dict[str, Any]:
    return {"step": step.name, **step.model_dump(mode="json", exclude_defaults=True)}


StoredStep = Annotated[Step, PlainValidator(_load), PlainSerializer(_dump)]
