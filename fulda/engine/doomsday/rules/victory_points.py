"""8.2: victory points, and the objectives that give them."""

from collections.abc import Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of

from ..game import Game
from . import topics
from .questions import Choice

MOST = 21  # 8.2.2
REFUGEES = 8


def gain(game: Game, side: Side, points: int) -> None:
    """8.2.1: what is gained past 21 comes off the enemy's total."""
    own, enemy = game.stores[side], game.stores[enemy_of(side)]
    enemy.victory = max(0, enemy.victory - max(0, own.victory + points - MOST))
    own.victory = min(MOST, own.victory + points)


def spend(game: Game, side: Side, points: int) -> None:
    """8.2.1: what cannot be paid goes to the enemy."""
    own = game.stores[side]
    short, own.victory = max(0, points - own.victory), max(0, own.victory - points)
    gain(game, enemy_of(side), short)


def worth(game: Game, at: Hex) -> float:
    """Of a hex's objectives, taking a face-down one at the cup's mean."""
    cup = game.state.objective_cup
    mean = sum(cup) / len(cup) if cup else 0
    return sum(value or mean for value in game.state.objectives.get(at, ()))


def _draw(game: Game) -> int:
    cup = game.state.objective_cup
    for drawn in game.draw([str(value) for value in cup], 1):
        cup.remove(int(drawn))
        return int(drawn)
    return 0


def add_objective(game: Game, at: Hex) -> int:
    """8.2.3: face up, if the cup holds more than the face-down markers have yet to draw."""
    objectives = game.state.objectives
    face_down = sum(values.count(0) for values in objectives.values())
    if value := len(game.state.objective_cup) > face_down and _draw(game):
        objectives.setdefault(at, []).append(value)
    return int(value)


def reveal(game: Game, at: Hex) -> None:
    """13.6: a combat chit or a Pact unit turns the hex's objective over."""
    if 0 in (values := game.state.objectives.get(at, [])):
        values[:] = [value or _draw(game) for value in values]
        game.report("check.objective", "13.6", None, at=at, count=sum(values))


def claim(game: Game, side: Side, at: Hex) -> None:
    points = sum(value or _draw(game) for value in game.state.objectives.pop(at))
    gain(game, side, points)
    game.report("objective", "8.2.4", side, at=at, count=points)


def make_refugees(game: Game) -> None:
    """14.5: each of the eight markers is used once."""
    if game.state.refugees_made < REFUGEES:
        game.state.refugees_made += 1
        game.state.refugees += 1
        game.report("check.refugees", "14.5", None, count=game.state.refugees)


class Claim(Choice):
    name = "doomsday-claim"
    topic = topics.OBJECTIVES
    cites = "8.2.4"
    at: Hex
    by: list[str] = []  # noqa: RUF012

    def scopes(self, game: Game) -> list[str]:
        return game.scopes(self.by, self.at)

    def asks(self, game: Game) -> str:
        return f"Claim the objective in {game.board.describe(self.at)}?"

    def options(self, game: Game) -> Mapping[str, str]:
        return (
            {"claim": "Claim it", "leave": "Leave it"} if self.at in game.state.objectives else {}
        )

    def pick(self, game: Game, options: Sequence[str]) -> str:
        return self.policy(game).option

    def take(self, game: Game, answer: str) -> None:
        if answer == "claim":
            claim(game, self.side, self.at)
