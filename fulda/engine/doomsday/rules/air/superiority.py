"""10.3.1 and 10.4.1: air combat in the Air Superiority and Bounce boxes."""

from collections.abc import Mapping, Sequence

from fulda.engine.core.sides import SIDES, Side, enemy_of

from ...game import Game, Step
from ...state import Mission
from .. import topics, victory_points
from ..questions import NONE, Choice
from . import planes

STRATEGIC: tuple[Mission, ...] = ("sams", "airfields", "infrastructure", "nuclear", "reforger")


def _prey(game: Game, option: str, plane: str) -> tuple[int, ...]:
    """Higher is a better target."""
    state = game.state.aircraft[plane]
    wanted = state.reduced if option == "reduced" else option == state.box
    role: planes.Role = "strategic" if state.box in STRATEGIC else "air"
    return wanted, state.box == "nuclear", not state.fired, planes.rating(game, plane, role)


class Contest(Step):
    name = "doomsday-superiority"

    def run(self, game: Game) -> None:
        counts = {side: len(planes.in_box(game, side, "superiority")) for side in SIDES}
        more = max(SIDES, key=lambda side: counts[side])
        if all(counts.values()):
            game.push(_Spares(side=more), Dogfight(box="superiority"), _Result())
        elif counts[more]:
            game.state.advantage, stores = more, game.stores[enemy_of(more)]
            stores.awacs = max(0, stores.awacs - 1)
            game.report("sky.unopposed", "10.3.1.1", more)
            game.push(_FreeAttack(side=more))


class _Spares(Choice):
    name = "doomsday-spares"
    topic = topics.TARGETS
    cites = "10.3.1.1"

    def asks(self, game: Game) -> str:
        return "You outnumber the enemy's fighters. Move one to the Bounce box?"

    def options(self, game: Game) -> Mapping[str, str]:
        own, enemy = (
            planes.in_box(game, s, "superiority", "air") for s in (self.side, enemy_of(self.side))
        )
        return {h: f"Move {h}" for h in reversed(own) if len(own) > len(enemy)} | {NONE: "No more"}

    def take(self, game: Game, answer: str) -> None:
        if answer != NONE:
            planes.send(game, answer, "bounce")
            game.push(_Spares(side=self.side))


class Dogfight(Step):
    """The best rating fires next. Equals take turns, beginning with the AWACS advantage."""

    name = "doomsday-dogfight"
    box: Mission
    last: tuple[Side, int] | None = None

    def run(self, game: Game) -> None:
        boxes = [planes.in_box(game, side, self.box) for side in SIDES]
        ready = [h for box in boxes for h in box if not game.state.aircraft[h].fired]
        if not all(boxes) or not ready:
            return
        top = max(planes.rating(game, plane, "air") for plane in ready)
        turn = enemy_of(self.last[0]) if self.last and self.last[1] == top else game.state.advantage
        equals = [plane for plane in ready if planes.rating(game, plane, "air") == top]
        plane = min(equals, key=lambda each: planes.side_of(game, each) != turn)
        side = planes.side_of(game, plane)
        game.push(
            _Shot(side=side, plane=plane, box=self.box), Dogfight(box=self.box, last=(side, top))
        )


class _Shot(Choice):
    name = "doomsday-shot"
    topic = topics.TARGETS
    cites = "10.3.1.2"
    plane: str
    box: Mission

    def asks(self, game: Game) -> str:
        return f"At which aircraft does {self.plane} fire?"

    def options(self, game: Game) -> Mapping[str, str]:
        enemy = planes.in_box(game, enemy_of(self.side), self.box)
        return {h: f"{h}, rated {planes.rating(game, h, 'air')}" for h in enemy}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        option = self.policy(game).option
        return max(options, key=lambda plane: _prey(game, option, plane))

    def take(self, game: Game, answer: str) -> None:
        planes.change(game, self.plane, fired=True)
        planes.fire(
            game, self.plane, answer, "10.3.1.2" if self.box == "superiority" else "10.4.1.2"
        )


class _Result(Step):
    name = "doomsday-superiority-result"

    def run(self, game: Game) -> None:
        left = {side: planes.in_box(game, side, "superiority") for side in SIDES}
        if all(left.values()):
            game.report("sky.contested", "10.3.1.4", None, left={s: len(left[s]) for s in SIDES})
            return
        victor = max(SIDES, key=lambda side: len(left[side]))
        victory_points.gain(game, victor, 1)
        game.report("sky.cleared", "10.3.1.3", victor)
        game.push(_FreeAttack(side=victor, won=True))


class _FreeAttack(Choice):
    name = "doomsday-free-attack"
    topic = topics.TARGETS
    cites = "10.3.1.5"
    won: bool = False
    box: Mission | None = None
    """All free attacks go at one Strategic Mission box."""

    def _fighter(self, game: Game) -> str:
        own = planes.in_box(game, self.side, "superiority", "air")
        return next((plane for plane in own if not game.state.aircraft[plane].fired), "")

    def asks(self, game: Game) -> str:
        return f"{self._fighter(game)} has a free attack. At which aircraft?"

    def options(self, game: Game) -> Mapping[str, str]:
        if not self._fighter(game):
            return {}
        boxes: list[Mission] = [self.box] if self.box else list(STRATEGIC)
        boxes += ["bounce"] if self.won else []
        found = {
            h: f"{h}, on {box}"
            for box in boxes
            for h in planes.in_box(game, enemy_of(self.side), box)
        }
        return found | ({NONE: "Go home"} if self.won else {"bounce": "Move to the Bounce box"})

    def pick(self, game: Game, options: Sequence[str]) -> str:
        option = self.policy(game).option
        return max(options[:-1], key=lambda plane: _prey(game, option, plane))

    def take(self, game: Game, answer: str) -> None:
        fighter, box = self._fighter(game), self.box
        if answer in game.state.aircraft:
            found = game.state.aircraft[answer].box
            box = next((each for each in STRATEGIC if each == found), box)
            planes.fire(game, fighter, answer, "10.3.1.5", harmless=found == "bounce")
        planes.send(game, fighter, "bounce" if answer == "bounce" else "flown")
        game.push(self.model_copy(update={"box": box}))
