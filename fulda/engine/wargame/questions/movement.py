"""A movement phase's prompt and menus: pick a stack, then where it goes."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence

from ...core.board import Hex
from ...core.steps import Offer, Offers, Prompt, Question
from ...core.text import counted, listed
from .base import P

OFF_MAP = "off-map"
"""In place of a hex, for units that wait to enter."""
_NONE_LEFT = "No unit has a move left."


class Movement(Question[P]):
    drafted = True

    @abstractmethod
    def stacks(self, game: P) -> Mapping[Hex, list[str]]:
        """The units that can move, the most pressing stack first."""

    @abstractmethod
    def destinations(self, game: P, handles: Sequence[str]) -> list[tuple[Hex, bool]]:
        """Best first, with whether each is sure to be reached."""

    @abstractmethod
    def of_stack(self, game: P, stack: list[str], picks: Sequence[str]) -> Offers:
        """`picks` are those after the stack's own."""

    def briefing(self, game: P, able: Sequence[str]) -> str:
        return f"{counted(len(able), 'unit')} can move."

    def left_open(self, game: P) -> str:
        idle = self.idle(game)
        return f"{counted(len(idle), 'unit')} not moved: {listed(idle)}" if idle else ""

    def prompt(self, game: P) -> Prompt:
        stacks = self.stacks(game)
        for first, *_ in stacks.values():
            for at, _sure in self.destinations(game, [first])[:1]:
                text = self.briefing(game, [h for stack in stacks.values() for h in stack])
                return Prompt(text, f"move {first} to {at}", game.units[first].hex or at)
        return Prompt(_NONE_LEFT, "done", game.front(self.side))

    def offers(self, game: P, picks: Sequence[str]) -> Offers:
        stacks = self.stacks(game)
        if picks and picks[0] in stacks:
            return self.of_stack(game, stacks[picks[0]], picks[1:])
        offers = [
            Offer(f"{counted(len(stack), 'unit')} to enter the map", pick=at)
            if at == OFF_MAP
            else Offer(f"{' '.join(stack)} · {game.board.locate(at)}", pick=at)
            for at, stack in stacks.items()
        ]
        focus = next((at for at in stacks if at != OFF_MAP), None) or game.front(self.side)
        return Offers("Pick a stack to move." if stacks else _NONE_LEFT, offers, focus)
