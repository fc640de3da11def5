"""A view with its front and formations worked out, so that a page draws what the pictures do."""

from pydantic import BaseModel

from fulda.engine.core.board import Board, Hex
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.view import View

from ..drawing.geometry import Point
from ..map.formations import bodies
from ..map.front import Front
from ..map.lattice import lattices


class FrontLine(BaseModel):
    origin: Hex
    points: list[Point]
    """In hex radii from the origin's centre. The east is on the right hand."""


class Formation(BaseModel):
    side: Side
    heart: Hex
    text: str


class Sketch(View):
    front: list[FrontLine]
    occupied: dict[Side, list[Hex]]
    """The ground behind a side's front that is not its own country."""
    formations: list[Formation]
    """The strongest on each sheet first."""


def sketch(view: View, board: Board) -> Sketch:
    lines, formations = [], []
    occupied: dict[Side, list[Hex]] = {side: [] for side in SIDES}
    for name, lattice in lattices(board).items():
        front, first = Front(lattice, view), next(lattice.members(lattice.whole))
        (left, top), origin = lattice.centre(first), board.at(name, *first) or ""
        for line in front.lines:
            points = [(round(x - left, 2), round(y - top, 2)) for x, y in (*line[:-1:2], line[-1])]
            lines.append(FrontLine(origin=origin, points=points))
        for side in SIDES:
            members = lattice.members(front.occupied(side))
            occupied[side] += filter(None, (board.at(name, *at) for at in members))
        cells = {face.hex: board.cells[face.hex] for face in view.faces if face.hex in board.cells}
        centres = {at: lattice.centre((c.q, c.r)) for at, c in cells.items() if c.sheet == name}
        formations += [
            Formation(side=body.side, heart=body.heart, text=f"{body.name} · {body.figure}")
            for body in bodies(view.faces, centres)
            if body.faces[0].formation
        ]
    return Sketch(**dict(view), front=lines, occupied=occupied, formations=formations)
