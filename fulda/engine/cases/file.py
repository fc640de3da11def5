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

    @property
    def names_something(self) -> bool:
        # Whatever a step prints, it holds the empty text.
        named = self.model_dump(exclude_defaults=True, exclude={"says"})
        return bool(named) or any(map(str.strip, self.says))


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

    @property
    def expects(self) -> bool:
        """Without an expectation, a case only shows what the referee does."""
        return any(
            step.refused or step.skipped or step.expect.names_something
            for step in (self, *self.then)
        )


def read(data: bytes) -> dict[str, Case]:
    """A file's cases by name, such as `b` or `sandown b`. A file's only case has an empty name."""
    if len(data) > MAX_CASE_BYTES:
        raise DataError(f"a case file may have at most {MAX_CASE_BYTES:,} bytes")
    try:
        table = parse_toml(decode(data), "not valid TOML")
    except Malformed:
        raise DataError("the file is not plain text; save it in UTF-8") from None
    except RecursionError:
        raise DataError("not valid TOML: its tables nest too deeply") from None
    others = table.pop("also", {})
    if not isinstance(others, dict) or not all(isinstance(v, dict) for v in others.values()):
        raise DataError("also: write a table for each other title, such as [also.TITLE]")
    found = _variants(table, "")
    for title, changes in others.items():
        found |= _variants(merged(table, changes | {"title": title}), title)
    return found


def _variants(table: dict[str, Any], prefix: str) -> dict[str, Case]:
    lettered = {key: v for key, v in table.items() if len(key) == 1 and isinstance(v, dict)}
    shared = {key: value for key, value in table.items() if key not in lettered}
    named = {f"{prefix} {letter}".strip(): over for letter, over in lettered.items()}
    return {
        name: _case(merged(shared, over), name) for name, over in (named or {prefix: {}}).items()
    }


def _case(table: dict[str, Any], variant: str) -> Case:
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
    raise DataError(f"variant {variant}: {problem}" if variant else problem)
