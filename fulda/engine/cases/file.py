"""What a rule case file holds. docs/cases.md describes the format."""

import difflib
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StrictBool, StrictInt, StrictStr, ValidationError

from ..core.datafiles import Record, WordList, merged, parse_toml
from ..core.errors import DataError, Malformed
from ..core.sides import Side
from ..core.text import decode

MAX_CASE_BYTES = 2_000_000

Lines = Annotated[tuple[str, ...], BeforeValidator(lambda v: (v,) if isinstance(v, str) else v)]


class Expected(Record):
    """What a step must leave. Anything not named is not checked."""

    units: dict[str, str] = Field(default_factory=dict)
    control: dict[str, Side] = Field(default_factory=dict)
    supplied: dict[str, bool] = Field(default_factory=dict)
    strengths: str | None = None
    odds: str | None = None
    result: str | None = None
    rules: WordList = ()
    not_rules: WordList = ()
    says: Lines = ()
    question: str | None = None
    turn: int | None = None
    winner: str | None = None
    tracks: dict[str, int] = Field(default_factory=dict)
    state: dict[str, Any] = Field(default_factory=dict)


class CaseStep(Record):
    side: Side | None = None
    """By default, the side whose move it is."""
    orders: Lines = ()
    dice: tuple[Annotated[StrictInt, Field(ge=1)], ...] = ()
    refused: StrictStr | StrictBool = False
    """The rule that refuses the sheet, or true for any refusal."""
    skipped: StrictStr | StrictBool = False
    """The same, for a line that passes the check and is then made illegal by the dice."""
    expect: Expected = Expected()


class Grid(Record):
    """Changes to the plain grid. Each value is a list of hexes."""

    terrain: dict[str, WordList] = Field(default_factory=dict)
    country: dict[str, WordList] = Field(default_factory=dict)
    features: dict[str, WordList] = Field(default_factory=dict)
    hexsides: dict[str, WordList] = Field(default_factory=dict)
    places: dict[str, WordList] = Field(default_factory=dict)


class Case(CaseStep):
    """A position, its first step, and those that follow."""

    title: str
    about: str = ""
    rules: WordList = ()
    scenario: str = ""
    options: WordList = ()
    outline: dict[str, Any] = Field(default_factory=dict)
    files: dict[str, str] = Field(default_factory=dict)
    board: Grid = Grid()
    units: dict[str, str] = Field(default_factory=dict)
    turn: int | None = Field(default=None, ge=0)
    phase: str = ""
    state: dict[str, Any] = Field(default_factory=dict)
    standing: dict[Side, str] = Field(default_factory=dict)
    then: tuple[CaseStep, ...] = ()


def read(data: bytes) -> dict[str, Case]:
    """A file's cases by letter; a file with no variants has one, under the empty string."""
    if len(data) > MAX_CASE_BYTES:
        raise DataError(f"a case file may have at most {MAX_CASE_BYTES:,} bytes")
    try:
        table = parse_toml(decode(data), "not valid TOML")
    except Malformed:
        raise DataError("the file is not plain text; save it in UTF-8") from None
    except RecursionError:
        raise DataError("not valid TOML: its tables nest too deeply") from None
    letters = [key for key, value in table.items() if len(key) == 1 and isinstance(value, dict)]
    variants = {letter: table.pop(letter) for letter in letters} or {"": {}}
    return {letter: _case(merged(table, over), letter) for letter, over in variants.items()}


def _case(table: dict[str, Any], letter: str) -> Case:
    try:
        return Case.model_validate(table)
    except ValidationError as error:
        # A misspelt key also shows as a missing one, and the misspelling is the cause.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    key = ".".join(str(part) for part in first["loc"])
    problem = f"{key}: {first['msg']}"
    if first["type"] == "extra_forbidden":
        known = [name for model in (Case, Expected, Grid) for name in model.model_fields]
        typed = str(first["loc"][-1])
        near = [name for name in difflib.get_close_matches(typed, known, n=1) if name != typed]
        problem = f"unknown key `{key}`" + (f"; did you mean `{near[0]}`?" if near else "")
    raise DataError(f"variant {letter}: {problem}" if letter else problem)
