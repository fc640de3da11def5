"""The ways in which orders and data are refused."""

from typing import Self


class Refusal(Exception):
    """An order that was not carried out. Nothing has changed."""

    def __init__(self, reason: str, rule: str = "", hint: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.rule = rule
        self.hint = hint

    def __str__(self) -> str:
        cited = f"{self.reason} (rule {self.rule})." if self.rule else f"{self.reason}."
        return f"{cited} {self.hint}".strip()


class Malformed(Refusal):
    """The words cannot be understood, or name nothing in the game."""


class Ambiguous(Refusal):
    """The words could mean several things."""


class Illegal(Refusal):
    """The order is understood, and the rules forbid it."""


class Withheld(Refusal):
    """The order's own condition is not met, which is no fault in a sheet."""


def refuse(*objections: Refusal | None) -> None:
    """Raise the first that there is."""
    for objection in objections:
        if objection:
            try:
                raise objection
            finally:
                # Its traceback holds this frame, and the cycle would keep every caller's alive.
                del objection, objections


class Flaw(str):
    """A sentence on what is wrong with a scenario's data, with the facts that lead to its cell."""

    cause: str
    """The sentence without its file."""
    file: str
    row: str
    """The key of the row at fault, or the name of the setting."""
    column: str
    value: str
    """What is objected to, such as a hex. It may be the key of a row in another file."""

    def __new__(
        cls,
        cause: str,
        file: str = "",
        row: str = "",
        column: str = "",
        value: str | None = None,
        line: int = 0,
    ) -> Self:
        where = f"{file} row {line}" if line else file
        self = super().__new__(cls, f"{where}: {cause}" if where else cause)
        self.cause, self.file, self.row, self.column = cause, file, row, column
        self.value = value or ""
        return self

    @classmethod
    def of(cls, sentence: str) -> Self:
        return sentence if isinstance(sentence, cls) else cls(sentence)


class CutIn(Exception):
    """The enemy has acted, or must be asked, before a legal order could be carried out."""


class DataError(Exception):
    """A scenario, case or export file is wrong, in one way or several."""

    def __init__(self, *flaws: str) -> None:
        super().__init__("\n".join(flaws))
        self.flaws = [Flaw.of(flaw) for flaw in flaws]


def quoted(text: str, limit: int = 60) -> str:
    """A player's words as a code span that they cannot break out of."""
    shown = "".join(c if c.isprintable() else " " for c in text[: limit + 1]).replace("`", "'")
    if len(shown) > limit:
        shown = shown[: limit - 1] + "…"
    return f"`{shown.strip() or ' '}`"
