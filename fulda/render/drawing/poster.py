"""A picture too large to hold, put together from pieces that are kept compressed."""

import io
from collections.abc import Iterator
from typing import NamedTuple

import png
import zstandard
from PIL import Image

from .encode import palette_for, paletted, sampled
from .style import Colour

_SAMPLED = 10
"""The colours are chosen from one pixel in this many, each way."""
_COLOURS = 256


class _Piece(NamedTuple):
    size: tuple[int, int]
    palette: list[int]
    packed: bytes


class Poster:
    """Rows from the top, each of pieces from the left."""

    def __init__(self, width: int, ground: Colour) -> None:
        self.width, self._ground = width, ground
        self._rows: list[list[_Piece]] = []
        self._sample = bytearray()

    def add_row(self, *images: Image.Image) -> None:
        self._rows.append([])
        for image in images:
            self.add(image)

    def add(self, image: Image.Image) -> None:
        """To the last row, whose first piece sets its height."""
        self._sample += sampled(image, _SAMPLED).tobytes()
        few = paletted(image)
        packed = memoryview(zstandard.compress(few.tobytes(), 1)).tobytes()
        self._rows[-1].append(_Piece(few.size, few.getpalette() or [], packed))

    def png(self) -> bytes:
        sample = Image.frombytes("RGB", (len(self._sample) // 3, 1), self._sample)
        palette = palette_for(sample)
        flat = palette.getpalette() or []
        colours = list(zip(flat[::3], flat[1::3], flat[2::3], strict=True))
        height, file = sum(row[0].size[1] for row in self._rows), io.BytesIO()
        # Pillow writes only what it holds whole: 80 MB for the largest map.
        writer = png.Writer(self.width, height, palette=colours, compression=4)
        writer.write_packed(file, self._lines(palette))
        return file.getvalue()

    def _lines(self, palette: Image.Image) -> Iterator[bytes]:
        def nearest(colours: bytes) -> bytes:
            line = Image.frombytes("RGB", (len(colours) // 3, 1), colours)
            return line.quantize(palette=palette, dither=Image.Dither.NONE).tobytes()

        for row in self._rows:
            tables = [nearest(bytes(piece.palette)).ljust(_COLOURS, b"\0") for piece in row]
            pieces = [
                (piece.size[0], zstandard.decompress(piece.packed).translate(table))
                for piece, table in zip(row, tables, strict=True)
            ]
            ground = nearest(bytes(self._ground))
            for y in range(row[0].size[1]):
                line = b"".join(data[y * width : (y + 1) * width] for width, data in pieces)
                yield line.ljust(self.width, ground)
