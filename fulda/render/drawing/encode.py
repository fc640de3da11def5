"""Finished images as the small files that chat platforms take."""

import io
from collections.abc import Iterable

from PIL import Image

from ..specs import Picture

ALT_LIMIT = 1000
"""Characters; Slack's limit, and within Discord's."""


def _alt(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= ALT_LIMIT else text[: ALT_LIMIT - 1] + "…"


def png(name: str, alt: str, image: Image.Image) -> Picture:
    file = io.BytesIO()
    # Choosing the colours from a ninth of the pixels halves the time, and does not show.
    sample = image.resize((image.width // 3, image.height // 3), Image.Resampling.NEAREST)
    palette = sample.quantize(method=Image.Quantize.FASTOCTREE)
    image.quantize(palette=palette, dither=Image.Dither.NONE).save(file, "PNG", compress_level=2)
    return Picture(f"{name}.png", _alt(alt), file.getvalue())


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
