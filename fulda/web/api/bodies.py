"""What each route is sent, and its limits."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from fulda.engine.core.text import MAX_SHEET_CHARACTERS, MAX_SHEET_LINES
from fulda.engine.core.title import Level
from fulda.play.board.sandbox import Sandbox
from fulda.play.staff import DEFAULT_LEVEL

_CHAT_MARKS = "\ue000\ue001"


def _plain(text: str) -> str:
    """Chat marks its own tokens with these, and would show what is between them as a mention."""
    if any(mark in text for mark in _CHAT_MARKS):
        raise ValueError("it holds a character that is kept for private use")
    return text


def _plain_lines(sandbox: Sandbox) -> Sandbox:
    _plain("".join(sandbox.lines))
    return sandbox


Word = Annotated[str, Field(max_length=100), AfterValidator(_plain)]
Words = Annotated[list[Word], Field(max_length=200)]
Units = Annotated[Words, Field(min_length=1)]
Text = Annotated[str, Field(max_length=MAX_SHEET_CHARACTERS), AfterValidator(_plain)]
Values = Annotated[dict[Word, Words], Field(max_length=40)]
Count = Annotated[int, Field(ge=0, le=10**6)]
Trial = Annotated[Sandbox, AfterValidator(_plain_lines)]


class Look(BaseModel):
    model_config = ConfigDict(extra="forbid")

    sandbox: Trial | None = None


class Hex(Look):
    hex: Word


class Layer(Look):
    name: Word
    units: Words = []


class Reach(Look):
    units: Units


class Route(Reach):
    to: Word
    via: Words = []
    toward: bool = False


class Attack(Hex):
    values: Values | None = None


class Picks(Look):
    picks: Annotated[list[Word], Field(max_length=30)] = []


class Form(Look):
    id: Word
    values: Values = {}


class Past(Look):
    stop: Count


class Log(Look):
    part: Count | None = None


class Rule(Look):
    rule: Word


class Act(Look):
    id: Annotated[str, Field(pattern=r"^[\w.-]+$", max_length=64)]  # Counted in the pattern: 7 MB.
    stamp: Annotated[str, Field(pattern=r"^[^.]+\.[^.]+(\.[^.]+)?$", max_length=100)]


class Write(Act):
    text: Text


class Order(Write):
    now: bool = False


class Change(Write):
    number: Count


class Reorder(Act):
    number: Count
    to: Count


class Suggest(Act):
    toward: Word = ""
    plan: Count | None = None


class Auto(Act):
    level: Level = DEFAULT_LEVEL


class Undo(Act):
    count: Annotated[int, Field(ge=1, le=MAX_SHEET_LINES)] = 1


class Done(Act):
    anyway: bool = False


class Attend(Act):
    front: Word


class Keep(Act):
    sandbox: Trial
