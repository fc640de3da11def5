"""13.2 and 13.3.3: the Aces, guns and vehicles that the schedule brings, and who gets them."""

from collections.abc import Mapping, Sequence

from ...game import Game
from ...setup.counters import SLOTS
from .. import topics
from ..air import planes
from ..questions import Choice


class Ace(Choice):
    name = "doomsday-ace"
    topic = topics.TARGETS
    cites = "13.3.3"

    def asks(self, game: Game) -> str:
        return "An Ace arrives. Which aircraft gets him?"

    def options(self, game: Game) -> Mapping[str, str]:
        return {
            handle: f"{handle}, {game.charts.aircraft[handle].name}"
            for handle, plane in game.state.aircraft.items()
            if planes.side_of(game, handle) == self.side
            and plane.box != "lost"
            and not plane.ace
            and not planes.has(game, handle, "reforger")
        }

    def pick(self, game: Game, options: Sequence[str]) -> str:
        return max(options, key=lambda plane: planes.rating(game, plane, "air"))

    def take(self, game: Game, answer: str) -> None:
        planes.change(game, answer, ace=True)
        game.report("check.ace", "13.3.3", self.side, plane=answer)


class Guns(Choice):
    name = "doomsday-guns"
    topic = topics.SUPPLY
    cites = "13.2.3"

    def asks(self, game: Game) -> str:
        return "A step of artillery arrives. Which HQ gets it?"

    def options(self, game: Game) -> Mapping[str, str]:
        hqs = sorted(game.hqs(self.side), key=lambda hq: -game.units[hq].artillery)
        return {hq: hq for hq in hqs if game.units[hq].artillery}

    def take(self, game: Game, answer: str) -> None:
        game.change(answer, artillery=game.units[answer].artillery - 1)
        game.report("check.delivery", self.cites, self.side, units=[answer], slot="artillery")


class Vehicles(Choice):
    name = "doomsday-vehicles"
    topic = topics.SUPPLY
    cites = "13.2.1"

    def asks(self, game: Game) -> str:
        return "A step of equipment arrives. Which unit gets it?"

    def options(self, game: Game) -> Mapping[str, str]:
        """Primary equipment first, and the most worn."""
        return {
            f"{handle} {slot}": f"{handle}'s {game.counters[handle].carries(slot)}"
            for slot in SLOTS
            for handle in sorted(game.troops(self.side), key=lambda h: -game.units[h].losses(slot))
            if game.units[handle].losses(slot)
        }

    def take(self, game: Game, answer: str) -> None:
        handle, slot = answer.split()
        game.change(handle, **{slot: getattr(game.units[handle], slot) - 1})
        game.report("check.delivery", self.cites, self.side, units=[handle], slot=slot)
