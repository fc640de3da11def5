from collections.abc import Sequence

from fulda.bot.chat.messages import Buttons, Menu


class Declined(Exception):
    """A command that cannot be carried out. Nothing is stored; the text goes to its sender."""

    def __init__(self, text: str, rows: Sequence[Buttons | Menu] = ()) -> None:
        super().__init__(text)
        self.rows = list(rows)


class TryLater(Exception):
    """A platform, the staff or the sender's queue could not take it now."""

    def __init__(self, reason: str, seconds: float = 0) -> None:
        super().__init__(reason)
        self.seconds = seconds
