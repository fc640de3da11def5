"""A picture too large to hold, put together from pieces that are kept compressed."""

from collections.abc import Iterator
from typing import NamedTuple

import zstandard
from isal import isal_zlib
from PIL import Image

from .encode import palette_for, paletted, png_file, sampled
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
        size = self.width, sum(row[0].size[1] for row in self._rows)
        # A line at a time: the largest map, whole, would take 80 MB.
        packer = isal_zlib.compressobj()
        deflated = [packer.compress(b"\0" + line) for line in self._lines(palette)]
        return png_file(size, palette.getpalette() or (), b"".join([*deflated, packer.flush()]))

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
