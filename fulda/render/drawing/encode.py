"""Finished images as the small files that chat platforms take."""

import io
import struct
from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import chain
from typing import cast

import deflate
from isal import isal_zlib
from PIL import Image
from png import write_chunks

from ..specs import Picture
from .style import INK, Colour

Part = tuple[Image.Image, tuple[int, int]]
"""With the place of its top left corner."""

ALT_LIMIT = 1000
"""Characters; Slack's limit, and within Discord's."""

_WORKING_PIXELS = 1600 * 1300
_STEP = 4
"""Choosing the colours from a sixteenth of the pixels saves time, and does not show."""
_EXACT = 96
_COMMON = 1 / 2000


def _alt(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= ALT_LIMIT else text[: ALT_LIMIT - 1] + "…"


def sampled(image: Image.Image, step: int) -> Image.Image:
    size = max(1, image.width // step), max(1, image.height // step)
    return image.resize(size, Image.Resampling.NEAREST)


def palette_for(sample: Image.Image) -> Image.Image:
    """The commonest colours exactly, since an octree would merge a hill's tones into blotches."""
    sparse = sampled(sample, 2)
    pixels = sparse.width * sparse.height
    found = (each for each in sparse.getcolors(pixels) or () if each[0] > pixels * _COMMON)
    exact = [cast(Colour, colour) for _, colour in nlargest(_EXACT, found)]
    palette = sample.quantize(256 - len(exact), Image.Quantize.FASTOCTREE)
    palette.putpalette([*chain.from_iterable(exact), *(palette.getpalette() or ())])
    return palette


def _quantized(image: Image.Image, palette: Image.Image) -> Image.Image:
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def paletted(image: Image.Image) -> Image.Image:
    return _quantized(image, palette_for(sampled(image, _STEP)))


def collage(size: tuple[int, int], parts: Sequence[Part]) -> Image.Image:
    """Paletted, on a ground of ink. Joined in full colour, a theatre would take 17 MB more."""
    sample = Image.new("RGB", (size[0] // _STEP, size[1] // _STEP), INK)
    for image, (x, y) in parts:
        sample.paste(sampled(image, _STEP), (x // _STEP, y // _STEP))
    palette = palette_for(sample)
    whole = Image.new("P", size, _quantized(Image.new("RGB", (1, 1), INK), palette).tobytes()[0])
    whole.putpalette(palette.getpalette() or ())
    for image, corner in parts:
        whole.paste(_quantized(image, palette), corner)
    return whole


def _scanlines(image: Image.Image) -> bytes:
    """A paletted image as PNG packs it: each line after a zero, for no filter."""
    return image.crop((-1, 0, *image.size)).tobytes()


def png_file(size: tuple[int, int], palette: Iterable[int], deflated: bytes) -> bytes:
    """Pillow's own writer takes three or four times as long to deflate as small."""
    header = struct.pack(">2I5B", *size, 8, 3, 0, 0, 0)  # A byte a pixel, from a palette.
    chunks = (b"IHDR", header), (b"PLTE", bytes(palette)), (b"IDAT", deflated), (b"IEND", b"")
    write_chunks(file := io.BytesIO(), chunks)
    return file.getvalue()


def png(name: str, alt: str, image: Image.Image) -> Picture:
    few = image if image.mode == "P" else paletted(image)
    lines = _scanlines(few)
    # A working map answers an order, so its time matters most. A page's size matters more.
    working = image.width * image.height <= _WORKING_PIXELS
    deflated = isal_zlib.compress(lines) if working else deflate.zlib_compress(lines, 6)
    data = png_file(few.size, few.getpalette() or (), bytes(deflated))
    return Picture(f"{name}.png", _alt(alt), data)


def gif(name: str, alt: str, frames: Iterable[Image.Image], durations: list[int]) -> Picture:
    """`frames` share one palette, so that only what changes is stored."""
    first, *rest = frames
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return Picture(f"{name}.gif", _alt(alt), file.getvalue())


def numbered(name: str, index: int, count: int) -> str:
    return name if count == 1 else f"{name}-{index + 1}"


def part_of(title: str, index: int, count: int) -> str:
    return title if count == 1 else f"{title} ({index + 1} of {count})"
