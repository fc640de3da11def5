"""The caption band that heads every picture, and the blank page of a chart."""

from PIL import Image

from fulda.engine.core.view import View

from .geometry import Box
from .lettering import SQUEEZE, Font, measure, wrap, write, write_within
from .pen import block
from .style import AMBER, BAND_TEXT, INK, PAPER, SOFT_INK, WHITE, Colour

BAND = 128
MARGIN = 36
CHART_WIDTH = 1200

_NOTE = Font(27, "Italic")
_NOTE_PITCH = 36


def moment(view: View) -> str:
    turn = (view.turn_name or f"Turn {view.turn} of {view.turns}") if view.turn else "Set-up"
    return turn if view.phase.casefold() in ("", turn.casefold()) else f"{turn} · {view.phase}"


def verdict(view: View) -> str:
    if view.outcome is None:
        return f"{view.side_names.get(view.to_move, view.to_move)} to move" if view.to_move else ""
    if (winner := view.outcome.winner) == "draw":
        return f"A draw: {view.outcome.reason}"
    return f"Won by {view.side_names.get(winner, winner)}: {view.outcome.reason}"


def draw_band(
    image: Image.Image, title: str, subtitle: str = "", accent: Colour = AMBER, spare: float = 0
) -> None:
    """`spare` is the width to leave free on the right."""
    block(image, Box(0, 0, image.width, BAND), INK)
    block(image, Box(0, 0, 14, BAND), accent)
    room, font = image.width - 2 * MARGIN - spare, Font(52, "Bold")
    if measure(title, font) * (SQUEEZE + 0.1) <= room:
        write(image, (MARGIN, 44 if subtitle else 64), title, font, WHITE, width=room)
        write_within(image, (MARGIN, 98), subtitle, Font(30), room, BAND_TEXT)
        return
    font = Font(36, "Bold")
    lines = wrap(title, font, room, 2)
    top = (48 if subtitle else 64) - 20 * (len(lines) - 1)
    for index, line in enumerate(lines):
        write(image, (MARGIN, top + 40 * index), line, font, WHITE, width=room)
    write_within(image, (MARGIN, 107), subtitle, Font(25), room, BAND_TEXT)


def page(
    title: str, height: float, subtitle: str = "", note: str = "", width: int = CHART_WIDTH
) -> Image.Image:
    """A page with `height` pixels free between the band and the note."""
    room = width - 2 * MARGIN
    lines = wrap(note, _NOTE, room, 6)
    foot = len(lines) * _NOTE_PITCH + (24 if lines else 0)
    image = Image.new("RGB", (width, BAND + round(height) + foot), PAPER)
    draw_band(image, title, subtitle)
    for index, line in enumerate(lines):
        y = BAND + height + (index + 0.5) * _NOTE_PITCH
        write(image, (MARGIN, y), line, _NOTE, SOFT_INK, width=room)
    return image
