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
        setattr(unit, field, blank)
        game.state.snafu.append(f"{side} {kind}")
        game.forget(side)


def _place(game: Game, face: str, handle: str, again: bool) -> None:
    unit, side, kind = game.units[handle], game.side_of(handle), _KIND[face]
    game.record(
        "event", "13.1.2", f"SNAFU for {handle}: {_FACES[kind][face]}.", side, units=[handle]
    )
    if kind == "casualty":
        unit.out_of_contact = True
        if unit.leader == "great":
            give_back(game, handle, "leader")
        if not again:
            game.push(Draw(side=enemy_of(side), units=[handle], again=True))
    else:
        give_back(game, handle, kind)
        game.state.snafu.remove(f"{side} {kind}")
    if kind == "fuel":
        if face == "nofuel" or unit.mode == "column":
            unit.mode = ""
            if game.state.activation and handle in game.activation.units:
                game.activation.settled.append(handle)
        unit.fuel = "no" if face == "nofuel" else "low"
    elif kind == "ammo":
        unit.ammo = "no" if face == "noammo" else "low"
    elif kind == "leader":
        unit.leader = "great" if face == "great" else "poor"
    elif kind == "radio":
        unit.radio_out = True
    game.forget(side)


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
            told = ", ".join(f"{game.side_name(_colour(m))} {m.split()[1]}" for m in drawn)
            game.note("13.1.1", f"From the Cup of SNAFU: {told}.", self.side)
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
        ranking = [*self.policy(game)[1], *topics.SNAFU_RANKING]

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
