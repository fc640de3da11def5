"""Rule cases: a small position, orders and forced dice, and what should come of them."""

from .file import Case, read
from .running import Report, run
from .writing import from_game

__all__ = ["Case", "Report", "from_game", "read", "run"]
