"""A phase's public events, between the position before it and the one that it left."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from pydantic import BaseModel, Field

from fulda.engine.core.board import Hex
from fulda.engine.core.events import PhaseReport
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.sides import Side
from fulda.engine.core.view import Face, Track, View, Winner

_CUT_OFF = ("OOS", "ISO", "OOC")
_FEW_OBJECTIVES = 8


def want_of(face: Face) -> str:
    """The badge by which a unit is cut off from its rear, if it is."""
    return next((badge for badge in _CUT_OFF if badge in face.badges), "")


def objectives(view: View) -> dict[Hex, Side]:
    """With their holders, where a game turns on so few that each is news."""
    found = [marker for marker in view.markers if marker.kind == "objective"]
    return {m.hex: m.side for m in found if m.side} if len(found) <= _FEW_OBJECTIVES else {}


class Sketch(BaseModel):
    """As much of a public view as the next phase is compared with."""

    turn: int
    turns: int
    stands: dict[Side, dict[str, Hex]]
    captured: dict[Hex, Side]
    cut_off: list[str]
    tracks: list[Track]
    ahead: Winner | None
    objectives: dict[Hex, Side] = Field(default_factory=dict)

    @classmethod
    def of(cls, view: View) -> "Sketch":
        at_war = [face for face in view.faces if not face.neutral]
        return cls(
            turn=view.turn,
            turns=view.turns,
            stands={s: {f.handle: f.hex for f in at_war if f.side == s} for s in view.side_names},
            captured=view.captured,
            cut_off=[face.handle for face in at_war if want_of(face)],
            tracks=view.tracks,
            ahead=view.ahead,
            objectives=objectives(view),
        )


class Scene:
    def __init__(self, scenario: Scenario, before: Sketch, report: PhaseReport) -> None:
        self.scenario, self.board, self.before = scenario, scenario.board, before
        self.events, self.view = report

    @cached_property
    def faces(self) -> dict[str, Face]:
        return {face.handle: face for face in self.view.faces}

    @cached_property
    def stacks(self) -> dict[Hex, list[Face]]:
        found: dict[Hex, list[Face]] = {}
        for face in self.view.faces:
            found.setdefault(face.hex, []).append(face)
        return found

    def holds(self, side: Side, at: Hex) -> bool:
        return any(face.side == side and not face.neutral for face in self.stacks.get(at, ()))

    def side_of(self, handle: str) -> Side | None:
        """None for what has not been on the map, such as an aircraft."""
        if face := self.faces.get(handle):
            return face.side
        return next((side for side, units in self.before.stands.items() if handle in units), None)

    def units(self, side: Side, handles: Iterable[str]) -> list[str]:
        return [handle for handle in dict.fromkeys(handles) if self.side_of(handle) == side]

    def force(self, handles: Iterable[str]) -> str:
        """The formation that has most of these units; with no formation, the first of them."""
        scenario = self.scenario
        counters = [scenario.counters[handle] for handle in handles if handle in scenario.counters]
        shares = Counter(c.formation for c in counters if c.formation in scenario.formations)
        if shares:
            return scenario.formations[shares.most_common(1)[0][0]].name
        return counters[0].name if counters else ""

    def nation(self, code: str) -> str:
        livery = self.scenario.liveries.get(code)
        return self.board.info.countries.get(code) or (livery.name if livery else code)
