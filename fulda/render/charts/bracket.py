"""Knockout brackets. A large one is cut into sections, and then its closing rounds."""

from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from ..drawing.encode import numbered, part_of, png
from ..drawing.geometry import Box, rounded
from ..drawing.lettering import Font, write, write_within
from ..drawing.page import BAND, CHART_WIDTH, MARGIN, page
from ..drawing.pen import block, cased, fill
from ..drawing.style import AMBER, INK, RULE, SOFT_INK, WHITE
from ..specs import BracketSpec, Picture, Tie

MOST_ROUNDS = 4
"""In one picture."""

_COLUMN, _GAP, _NAME, _PITCH, _HEAD = 340, 44, 56, 140, 84
_ROUND_NAMES = {1: "Final", 2: "Semi-finals", 3: "Quarter-finals"}


class Section(NamedTuple):
    first: int
    """The number of its first round in the whole bracket, from 0."""
    rounds: list[list[Tie]]


def _sections(rounds: list[list[Tie]]) -> Iterator[Section]:
    for first in range(0, len(rounds), MOST_ROUNDS):
        stage = rounds[first : first + MOST_ROUNDS]
        span = 1 << (MOST_ROUNDS - 1)
        for start in range(0, len(stage[0]), span):
            yield Section(first, [t[start >> r : (start + span) >> r] for r, t in enumerate(stage)])


def _round_name(spec: BracketSpec, number: int) -> str:
    left = (len(spec.rounds[number]) - 1).bit_length() + 1
    return _ROUND_NAMES.get(left, f"Round {number + 1}")


def _winner(tie: Tie) -> str:
    return tie.names[tie.winner] if tie.winner in (0, 1) else ""


def _draw_tie(image: Image.Image, box: Box, tie: Tie, opening: bool, final: bool) -> None:
    cased(image, rounded(box, 10), WHITE, RULE, 2)
    block(image, Box.about(box.centre, box.width, 2), RULE)
    for place, name in enumerate(tie.names):
        row = Box(box.left, box.top + place * _NAME, box.right, box.top + (place + 1) * _NAME)
        at, room = (row.left + 16, row.centre[1]), row.width - 30
        if not name:
            write(image, at, "bye" if opening else "…", Font(30, "Italic"), SOFT_INK)
        elif tie.winner == place:
            fill(image, rounded(row.grown(2), 10), AMBER if final else INK)
            write_within(image, at, name, Font(34, "Bold"), room, INK if final else WHITE)
        else:
            write_within(image, at, name, Font(34), room, INK if tie.winner is None else SOFT_INK)


def _draw_section(spec: BracketSpec, section: Section, title: str, subtitle: str) -> Image.Image:
    count = len(section.rounds)
    width = max(CHART_WIDTH, 2 * MARGIN + count * (_COLUMN + _GAP) - _GAP)
    column = (width - 2 * MARGIN + _GAP) / count - _GAP
    image = page(title, _HEAD + _PITCH * len(section.rounds[0]) + 20, subtitle, width=width)
    for depth, ties in enumerate(section.rounds):
        number, left = section.first + depth, MARGIN + depth * (column + _GAP)
        write(image, (left, BAND + 48), _round_name(spec, number), Font(32, "Bold"), SOFT_INK)
        pitch = _PITCH << depth
        for index, tie in enumerate(ties):
            y = BAND + _HEAD + pitch * (index + 0.5)
            if depth < count - 1:
                elbow, onward = left + column + _GAP / 2, y + pitch / 2 * (-1) ** index
                for a, b in (
                    ((left + column, y), (elbow, y)),
                    ((elbow, y), (elbow, onward)),
                    ((elbow, onward), (elbow + _GAP / 2, onward)),
                ):
                    block(image, Box.of([a, b]).grown(1.5), SOFT_INK)
            box = Box(left, y - _NAME, left + column, y + _NAME)
            _draw_tie(image, box, tie, number == 0, len(spec.rounds[number]) == 1)
    return image


def _describe(spec: BracketSpec, section: Section) -> Iterator[str]:
    """The latest round first, since a long text is cut short."""
    for depth, ties in reversed(list(enumerate(section.rounds))):
        pairings = [
            " v ".join(filter(None, tie.names))
            + (f", won by {_winner(tie)}" if _winner(tie) else "")
            for tie in ties
            if any(tie.names)
        ]
        if pairings:
            yield f"{_round_name(spec, section.first + depth)}: {'; '.join(pairings)}"


def draw_bracket(spec: BracketSpec) -> list[Picture]:
    if not spec.rounds or not all(spec.rounds):
        raise ValueError("A bracket needs at least one tie in each round")
    champion = _winner(spec.rounds[-1][0]) if len(spec.rounds[-1]) == 1 else ""
    subtitle = f"Champion: {champion}" if champion else ""
    sections, pictures = list(_sections(spec.rounds)), []
    for index, section in enumerate(sections):
        title = part_of(spec.title, index, len(sections))
        alt = ". ".join(filter(None, (title, subtitle, *_describe(spec, section)))) + "."
        image = _draw_section(spec, section, title, subtitle)
        pictures.append(png(numbered("bracket", index, len(sections)), alt, image))
    return pictures
