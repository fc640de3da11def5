"""A map in words, for those who cannot see the picture."""

from collections import Counter
from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import SIDES
from fulda.engine.core.view import Mark, Shading

from ..counters.stacks import party
from ..drawing.page import moment
from .arrows import ARROWS
from .scene import Scene

_MOST_STACKS = 24


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def describe(
    scene: Scene,
    caption: str,
    centre: Hex | None,
    marks: Sequence[Mark],
    overlay: Sequence[Shading],
) -> str:
    """The most important first, since a long text is cut short."""
    board, view, shows = scene.geography.board, scene.view, scene.frame.shows
    where = f"around {board.locate(centre)}" if centre else f"of {scene.geography.name}"
    parts = [caption.rstrip("."), f"Map {where}", moment(view)]
    seen = [mark for mark in marks if any(map(shows, mark.path))]
    parts += [
        f"{mark.kind.capitalize()} at {board.describe(mark.path[-1])}"
        + (f": {mark.label}" if mark.label else "")
        for mark in seen
        if mark.kind in ("battle", "strike") and shows(mark.path[-1])
    ]
    others = Counter(mark.kind for mark in seen if mark.kind in (*ARROWS, "arrival", "drop"))
    if others:
        parts.append("Marked: " + ", ".join(counted(n, kind) for kind, n in others.items()))
    parts += [f"{s.label}: {counted(sum(map(shows, s.hexes)), 'hex', 'hexes')}" for s in overlay]
    stacks = {label: faces for label, faces in sorted(scene.stacks.items()) if shows(label)}
    for side in (*SIDES, None):
        held = {
            h: own for h, s in stacks.items() if (own := [f.handle for f in s if party(f) == side])
        }
        if not held:
            continue
        if len(stacks) > _MOST_STACKS:
            units = counted(sum(map(len, held.values())), "unit")
            forces = f"{units} in {counted(len(held), 'hex', 'hexes')}"
        else:
            forces = "; ".join(f"{' '.join(own)} at {board.describe(h)}" for h, own in held.items())
        parts.append(f"{view.side_names.get(side, side) if side else 'Neutral'}: {forces}")
    return ". ".join(filter(None, parts)) + "."
