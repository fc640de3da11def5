"""A hand of cards, two abreast."""

from PIL import Image

from fulda.engine.core.view import Table

from ..drawing.encode import numbered, part_of, png
from ..drawing.geometry import Box, rounded
from ..drawing.lettering import Font, wrap, write, write_within
from ..drawing.page import BAND, CHART_WIDTH, MARGIN, page
from ..drawing.pen import cased, disc, fill
from ..drawing.style import AMBER, INK, RULE, SOFT_INK, STRIPE, TONE, WHITE, mix
from ..specs import Picture

MOST_CARDS = 6
"""In one picture."""

_GAP, _PAD, _HEAD, _FOOT, _PITCH = 24, 22, 108, 66, 40
_WIDTH = (CHART_WIDTH - 2 * MARGIN - _GAP) / 2
_NAME, _BODY, _LAST = Font(38, "Bold"), Font(33), Font(33, "Bold")


def _lines(card: list[str]) -> list[tuple[str, Font]]:
    """The last paragraph is what the card does in figures, so it stands out."""
    fonts = [*[_BODY] * (len(card) - 4), _LAST]
    return [
        (line, font)
        for text, font in zip(card[3:], fonts, strict=False)
        for line in wrap(text, font, _WIDTH - 2 * _PAD, 6)
    ]


def _height(card: list[str]) -> int:
    return _HEAD + len(_lines(card)) * _PITCH + _PAD + _FOOT


def _draw_card(image: Image.Image, box: Box, card: list[str], tone: str) -> None:
    number, name, state = [*card, "", ""][:3]
    cased(image, rounded(box, 18), WHITE if tone else STRIPE, INK if tone else RULE, 3)
    badge = box.left + 54, box.top + _HEAD / 2
    disc(image, badge, 36, INK if tone else SOFT_INK)
    write(image, badge, number, Font(44, "Black"), AMBER if tone else WHITE, "centre", width=56)
    names = wrap(name, _NAME, box.width - 106 - _PAD, 2)
    for index, line in enumerate(names):
        y = badge[1] + (index - (len(names) - 1) / 2) * 42
        write(image, (box.left + 106, y), line, _NAME, INK, width=box.width - 106 - _PAD)
    for index, (line, font) in enumerate(_lines(card)):
        at = box.left + _PAD, box.top + _HEAD + (index + 0.5) * _PITCH
        write(image, at, line, font, INK if tone else SOFT_INK, width=box.width - 2 * _PAD)
    foot = Box(box.left + 10, box.bottom - _FOOT, box.right - 10, box.bottom - 10)
    fill(image, rounded(foot, 12), mix(WHITE, TONE[tone], 0.35) if tone else RULE)
    write_within(image, foot.centre, state, Font(31, "Bold"), foot.width - 20, INK, "centre")


def _draw_page(table: Table, title: str, cards: list[list[str]]) -> Image.Image:
    pairs = [cards[start : start + 2] for start in range(0, len(cards), 2)]
    heights = [max(map(_height, pair)) for pair in pairs]
    image = page(title, sum(heights) + _GAP * (len(pairs) + 1), note=table.note)
    top = BAND + _GAP
    for pair, height in zip(pairs, heights, strict=True):
        for column, card in enumerate(pair):
            left = MARGIN + column * (_WIDTH + _GAP)
            tone = table.tones.get("".join(card[2:3]), "")
            _draw_card(image, Box(left, top, left + _WIDTH, top + height), card, tone)
        top += height + _GAP
    return image


def draw_cards(table: Table) -> list[Picture]:
    starts, pictures = range(0, max(1, len(table.rows)), MOST_CARDS), []
    for index, start in enumerate(starts):
        cards = table.rows[start : start + MOST_CARDS]
        title = part_of(table.title, index, len(starts))
        told = [", ".join(cell.rstrip(".") for cell in card if cell) for card in cards]
        name, image = numbered("cards", index, len(starts)), _draw_page(table, title, cards)
        pictures.append(png(name, ". ".join([title, *told]) + ".", image))
    return pictures
