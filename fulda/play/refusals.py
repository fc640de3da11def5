"""Why something was not done."""

from collections.abc import Callable

from .people import Namer, bare_name


class Declined(Exception):
    """A request that cannot be carried out. Nothing is stored; the words go to its sender."""

    def __init__(self, words: str | Callable[[Namer], str]) -> None:
        """Words that name people are a function, as each interface has its way to show a name."""
        self.words = words if callable(words) else lambda _: words
        super().__init__(self.words(bare_name))


class Stale(Declined):
    def __init__(self) -> None:
        super().__init__("The game or your draft has changed since you last looked.")


class TryLater(Exception):
    """A platform, the staff or the sender's queue could not take it now."""

    def __init__(self, reason: str, seconds: float = 0) -> None:
        super().__init__(reason)
        self.seconds = seconds
