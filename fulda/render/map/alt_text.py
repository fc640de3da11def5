"""A map in words, for those who cannot see the picture."""

from collections import Counter
from collections.abc import Iterator, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import SIDES
from fulda.engine.core.view import Shading

from ..counters.stacks import party
from ..drawing.page import moment
from . import grid
from .arrows import ARROWS
from .layers import Drawn
from .scene import Scene

_MOST_STACKS, _MOST_FLAGS = 24, 3


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def _front(scene: Scene, drawn: Drawn) -> Iterator[str]:
    geography, front = scene.geography, scene.front

    def seen(area: int) -> list[Hex]:
        return list(
            filter(scene.frame.shows, map(geography.label.__getitem__, front.lattice.members(area)))
        )

    for side in SIDES:
        name = scene.view.side_names.get(side, side)
        if gained := seen(front.gained(side)):
            yield f"{name} gains {counted(len(gained), 'hex', 'hexes')}"
        tips = (grid.hex_at(t.line[-1], geography.pointed) for t in drawn.thrusts if t.side == side)
        if goals := dict.fromkeys(geography.board.nearest(geography.label[at]) for at in tips):
            yield f"{name} arrows end near {', '.join(goals)}"
        pockets = (seen(area) for own, area in front.now.pockets if own == side)
        if places := dict.fromkeys(geography.board.nearest(p[len(p) // 2]) for p in pockets if p):
            yield f"{name} is in a pocket near {', '.join(places)}"


def describe(
    scene: Scene,
    drawn: Drawn,
    caption: str,
    centre: Hex | None,
    overlay: Sequence[Shading] = (),
    insets: Sequence[str] = (),
) -> str:
    """The most important first, since a long text is cut short."""
    board, view, shows = scene.geography.board, scene.view, scene.frame.shows
    where = f"around {board.locate(centre)}" if centre else f"of {scene.geography.name}"
    when = "" if moment(view) in caption else moment(view)
    parts = [caption.rstrip("."), f"Map {where}", when, *insets, *_front(scene, drawn)]
    seen = [mark for mark in drawn.marks if any(map(shows, mark.path))]
    parts += [
        f"{mark.kind.capitalize()} at {board.describe(mark.path[-1])}"
        + (f": {mark.label}" if mark.label else "")
        for mark in seen
        if mark.kind in ("battle", "strike") and not insets
    ]
    others = Counter(mark.kind for mark in seen if mark.kind in (*ARROWS, "arrival", "drop"))
    if insets:
        others.update(mark.kind for mark in seen if mark.kind in ("battle", "strike"))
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
        if scene.afar or len(stacks) > _MOST_STACKS:
            units = counted(sum(map(len, held.values())), "unit")
            forces = f"{units} in {counted(len(held), 'hex', 'hexes')}"
        else:
            forces = "; ".join(f"{' '.join(own)} at {board.describe(h)}" for h, own in held.items())
        if flags := [flag for flag in drawn.flags if flag.side == side][:_MOST_FLAGS]:
            forces += ", among them " + ", ".join(
                f"{flag.name or 'troops'} (strength {flag.figure}) "
                f"near {board.nearest(flag.bodies[0].heart)}"
                for flag in flags
            )
        parts.append(f"{view.side_names.get(side, side) if side else 'Neutral'}: {forces}")
    return ". ".join(filter(None, parts)) + "."
