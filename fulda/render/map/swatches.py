"""One hex of a kind of ground, or with a kind of hexside, for keys and the terrain chart."""

from PIL import Image

from fulda.engine.core.board import SECONDARY, Board, BoardInfo, HexRow, Sheet

from ..drawing.cache import SPRITES
from ..drawing.geometry import placed, smooth
from ..drawing.pen import SpritePen, stamp
from ..drawing.style import INK, LAND, SEA, Colour, mix
from . import grid
from .frame import Frame
from .geography import CROSSINGS, Geography
from .landscape import Landscape
from .motifs import motif, settled
from .terrain import OTHER_STROKES, STROKES

_OUTLINE = grid.hexagon(pointed=False)
_INDUSTRIES = {"industrial city": "industry", "oil city": "oil"}


def _tinted(tint: Colour, radius: int) -> SpritePen:
    pen = SpritePen(round(radius * 2.3), radius)
    pen.fill(_OUTLINE, tint)
    pen.line(_OUTLINE, max(0.03, 1.2 / radius), mix(tint, INK, 0.4))
    return pen


def _hex(terrains: tuple[str, ...], radius: int) -> Image.Image:
    """Drawn as a map draws it, in the middle of a small field of its own kind."""
    first, *second = terrains
    features = [f"{SECONDARY}{each}" for each in second]
    if first in _INDUSTRIES:
        first, features = "city", [_INDUSTRIES[first]]
    middle = HexRow(hex="middle", sheet="", q=0, r=0, terrain=first, features=tuple(features))
    rest = {"terrain": "clear", "features": ()} if settled(first) else {}
    rows = [
        middle.model_copy(update={"hex": str(at), "q": at[0], "r": at[1], **rest})
        for _, at in grid.around((0, 0))
    ]
    board = Board(BoardInfo(sheets={"": Sheet(name="", km_per_hex=1)}), [middle, *rows])
    size = round(radius * 2.3)
    frame = Frame(Geography(board, "", ""), 2 * radius, -size, -size, 2 * size, 2 * size)
    ground = Landscape(frame)
    image = ground.land()
    ground.flood(image)
    image = image.reduce(2).convert("RGBA")
    # Larger than on a map, where a sign need only be told from the others.
    stamp(image, motif(terrains, 2, round(radius * 1.2)), (size / 2, size / 2))
    pen = _tinted(LAND, radius)
    image.putalpha(pen.finished().getchannel("A"))
    pen.fill(placed(_OUTLINE, (0, 0), 1 - 0.7 / radius), 0)
    image.alpha_composite(pen.finished())
    return image


@SPRITES.keep
def swatch(kind: str, radius: int, hexside: bool = False) -> Image.Image:
    if not hexside:
        return _hex((kind,), radius)
    pen, strokes = _tinted(LAND, radius), STROKES.get(kind, OTHER_STROKES)
    line = [(-0.72, 0.42), (0.72, -0.42)] if kind in CROSSINGS else smooth(_OUTLINE[1:5])
    for width, colour in ((0.3, SEA), *strokes) if kind == "sea" else strokes:
        pen.line(line, min(width * 2.2, width + 0.16), colour)
    return pen.finished()


@SPRITES.keep
def paired_swatch(primary: str, secondary: str, radius: int) -> Image.Image:
    return _hex((primary, secondary), radius)
