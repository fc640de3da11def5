"""13.1: the Cup of SNAFU. A marker is its side's colour and its kind, such as `west fuel`."""

from collections.abc import Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of

from ..game import Game, Step
from . import topics
from .questions import NONE, Choice

_FACES = {
    "fuel": {"lowfuel": "Low Fuel", "nofuel": "No Fuel"},
    "ammo": {"lowammo": "Low Ammo", "noammo": "No Ammo"},
    "leader": {"great": "Great Leader", "poor": "Poor Leader"},
    "radio": {"radio": "Radio Out"},
    "casualty": {"casualty": "Key Leader Casualty"},
}
_KIND = {face: kind for kind, faces in _FACES.items() for face in faces}


def give_back(game: Game, handle: str, kind: str) -> None:
    """Take a unit's marker of this kind off it, if it has one."""
    unit, side = game.units[handle], game.side_of(handle)
    field, blank = ("radio_out", False) if kind == "radio" else (kind, "")
    if getattr(unit, field):
        game.change(handle, **{field: blank})
        game.state.snafu.append(f"{side} {kind}")


def _place(game: Game, face: str, handle: str, again: bool) -> None:
    unit, side, kind = game.units[handle], game.side_of(handle), _KIND[face]
    game.report("event.snafu", "13.1.2", side, units=[handle], at=unit.hex, face=face)
    if kind == "casualty":
        game.change(handle, out_of_contact=True)
        if unit.leader == "great":
            give_back(game, handle, "leader")
        if not again:
            game.push(Draw(side=enemy_of(side), units=[handle], again=True))
    else:
        give_back(game, handle, kind)
        game.state.snafu.remove(f"{side} {kind}")
    if kind == "fuel":
        if face == "nofuel" or unit.mode == "column":
            game.change(handle, mode="")
            if game.state.activation and handle in game.activation.units:
                game.activation.settled.append(handle)
        game.change(handle, fuel=face.removesuffix(kind))
    elif kind == "ammo":
        game.change(handle, ammo=face.removesuffix(kind))
    elif kind == "leader":
        game.change(handle, leader=face)
    elif kind == "radio":
        game.change(handle, radio_out=True)


class Draw(Step):
    """`side` draws, for these units. The markers stay in the cup until one is placed."""

    name = "doomsday-snafu-draw"
    side: Side
    units: list[str]
    count: int = 1
    must: bool = False
    again: bool = False
    """It follows a Key Leader Casualty, so another is ignored."""

    def run(self, game: Game) -> None:
        if game.alive(self.units) and (drawn := game.draw(game.state.snafu, self.count)):
            game.report("check.snafu", "13.1.1", self.side, markers=[m.split() for m in drawn])
            if game.loaded:  # Loaded draws take from the top, so these go to the bottom.
                game.state.snafu[:] = game.state.snafu[len(drawn) :] + drawn
            drawn = [m for m in drawn if not (self.again and m.endswith("casualty"))]
            fields = self.model_dump(exclude={"count"})
            game.push(Placement(drawn=drawn, **fields))


def _colour(marker: str) -> Side:
    return "east" if marker.startswith("east") else "west"


def _applies(game: Game, face: str, handle: str) -> bool:
    """A marker must change something, and can neither ease a shortage nor unseat a leader."""
    unit, kind = game.units[handle], _KIND[face]
    if kind in ("fuel", "ammo"):
        return getattr(unit, kind) not in ("no", face.removesuffix(kind))
    return not {"leader": unit.leader, "radio": unit.radio_out}.get(kind)


class Placement(Choice):
    name = "doomsday-snafu"
    topic = topics.SNAFU
    cites = "13.1.1"
    units: list[str]
    drawn: list[str]
    must: bool = False
    again: bool = False

    def asks(self, game: Game) -> str:
        return "Place a face of the marker that you drew from the Cup of SNAFU."

    def focus(self, game: Game) -> Hex | None:
        return game.units[self.units[0]].hex

    def options(self, game: Game) -> Mapping[str, str]:
        found = {
            f"{face} {handle}": f"{label} on {handle}"
            for marker in self.drawn
            for face, label in _FACES[marker.split()[1]].items()
            for handle in game.alive(self.units)
            if game.side_of(handle) == _colour(marker) and _applies(game, face, handle)
        }
        # 13.1.1: the drawer picks the face, and Low on a unit that is Low already changes nothing.
        spared = all(answer.startswith("no") for answer in found)
        return found | ({NONE: "Put it back"} if found and (spared or not self.must) else {})

    def pick(self, game: Game, options: Sequence[str]) -> str:
        ranking = [*self.policy(game).arguments, *topics.SNAFU_RANKING]

        def worth(answer: str) -> tuple[int, int]:
            if answer == NONE:
                return 0, 0
            face, handle = answer.split()
            harm = (20 - ranking.index(_KIND[face])) * (1 if face.startswith("low") else 2)
            harm = -1 if face == "great" else harm
            score = harm if game.side_of(handle) != self.side else -harm
            return score, -self.units.index(handle) if score > 0 else -game.size(handle)

        return max(options, key=worth)

    def take(self, game: Game, answer: str) -> None:
        if answer != NONE:
            face, handle = answer.split()
            _place(game, face, handle, self.again)
