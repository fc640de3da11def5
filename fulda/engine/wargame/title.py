"""A hex wargame's title. Its staff and its random player are classes of the shared shape."""

import random
from collections.abc import Callable, Sequence

from typing_extensions import TypeVar

from ..core import title
from ..core.board import Hex
from ..core.orders import Forecast, parse
from ..core.sides import Side
from ..staff.chief import Staff
from ..staff.random_player import RandomPlayer
from .position import Position
from .scenario import Scenario

G = TypeVar("G", bound=Position, default=Position)
S = TypeVar("S", bound=Scenario, default=Scenario)


class Title(title.Title[G, S]):
    staff: Callable[[G, Sequence[Hex]], Staff]
    random_player: Callable[[G, random.Random], RandomPlayer] = RandomPlayer

    def odds(self, game: G, side: Side, words: Sequence[str]) -> Forecast:
        return self.forecast(game, parse(game, side, ["attack", *words]))

    def advise(self, game: G, objective: Sequence[Hex]) -> title.Advice:
        assert game.question
        return self.staff(game, objective).answer(game.question)

    def improvise(self, game: G, chance: random.Random) -> list[str]:
        return self.random_player(game, chance).orders()
