"""The ways in which orders and data are refused."""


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


class DataError(Exception):
    """A scenario, case or export file is wrong."""


def quoted(text: str, limit: int = 60) -> str:
    """A player's words as a code span that they cannot break out of."""
    shown = "".join(c if c.isprintable() else " " for c in text[: limit + 1]).replace("`", "'")
    if len(shown) > limit:
        shown = shown[: limit - 1] + "…"
    return f"`{shown.strip() or ' '}`"
