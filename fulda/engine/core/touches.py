"""What a title tells a board that is played by touch. The defaults serve a simple one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Generic, Literal

from .board import Hex
from .forms import Form, of_usage
from .sides import Side
from .steps import G

if TYPE_CHECKING:
    from .title import Reach


class Touches(Generic[G]):
    forms: Sequence[Form] = ()
    """Any verb that has none gets one from its usage."""
    layers: Sequence[str] = ("supply", "threat")
    """With `zones` and `objectives`, where the title has them. Its `overlays` are added."""

    def forms_in(self, game: G) -> list[Form]:
        verbs = {verb.words[0]: verb for verb in game.title.orders_in(game.scenario)}
        written = [form for form in self.forms if form.verb in verbs]
        covered = {form.verb for form in written}
        return written + [of_usage(verb) for word, verb in verbs.items() if word not in covered]

    def moving(self, game: G) -> bool:
        """Whether the side that is asked can order a move now."""
        return bool(game.question and "move" in game.question.takes)

    def attacking(self, game: G) -> bool:
        """Whether it can order an attack, for now or for the phase that follows."""
        return bool(game.question and {"move", "attack"} & game.question.takes)

    def move_verb(self, game: G, handle: str) -> str:
        """The verb that would move the unit. Empty if it has no move left."""
        return "move" if game.title.ground.can_move(game, handle) else ""

    def reach(self, game: G, handles: Sequence[str]) -> Mapping[Hex, "Reach"]:
        """Of units in one hex that have the same `move_verb`."""
        return game.title.ground.reach(game, handles)

    def points(self, cost: int) -> str:
        """A reach's cost in the game's own figures."""
        return str(cost)

    def zones(self, game: G, side: Side) -> Iterable[Hex]:
        """The hexes in the enemy's zones of control."""
        return ()

    def objectives(self, game: G) -> Mapping[Hex, Side | None]:
        """The hexes that decide the game, and who holds each."""
        return {m.hex: m.side for m in game.view(None).markers if m.kind == "objective"}

    def worth(self, game: G, at: Hex) -> str:
        """What one of the `objectives` counts for, in a few letters that anyone may read."""
        return "objective"

    def holder(self, game: G, at: Hex) -> Side | None:
        view = game.view(None)
        return view.captured.get(at) or view.homelands.get(game.board.cells[at].country)

    def shift(self, amount: int) -> str:
        """A modifier as the game writes it: by default, in columns."""
        return f"{abs(amount)}{'R' if amount > 0 else 'L'}"

    def meaning(self, result: str) -> str:
        """A battle's result in words."""
        return ""

    def explained(self, result: str) -> str:
        """Its code, with its words if it has any."""
        return f"{result} ({words})" if (words := self.meaning(result)) else result

    def tones(self, game: G, results: Iterable[str]) -> dict[str, Literal["good", "fair", "bad"]]:
        """How the attacker likes each result."""
        tones = game.title.tables(game.scenario)["combat"].tones
        return {result: tones.get(result, "fair") for result in results}
