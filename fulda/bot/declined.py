from collections.abc import Sequence

from .chat import Buttons, Menu


class Declined(Exception):
    """A command that cannot be carried out. Nothing is stored; the text goes to its sender."""

    def __init__(self, text: str, rows: Sequence[Buttons | Menu] = ()) -> None:
        super().__init__(text)
        self.rows = list(rows)
