"""How the race to victory stood as a turn ended."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.view import Series, Track, Winner

from .facts import Item


class Course(BaseModel):
    track: Track
    values: list[int]
    """At the start, and as each turn ended. The last is the track's own."""

    @property
    def change(self) -> int:
        return self.values[-1] - self.values[-2] if len(self.values) > 1 else 0


class Summary(BaseModel):
    """Of one game turn."""

    turn: int
    name: str
    turns: int
    courses: list[Course]
    ahead: Winner | None
    units: dict[Side, int]
    """On the map."""
    items: list[Item]
    objectives: dict[Hex, Side] = Field(default_factory=dict)


def courses(tracks: Sequence[Track], history: Sequence[Series], turn: int) -> list[Course]:
    def past(track: Track) -> list[int]:
        return next((s.values for s in history if s.name == (track.series or track.name)), [])

    return [Course(track=track, values=[*past(track)[:turn], track.value]) for track in tracks]
