"""The turn track and the victory tracks."""

import math

from PIL import Image

from fulda.engine.core.view import Track, View

from ..drawing.encode import png
from ..drawing.geometry import Box, rounded
from ..drawing.lettering import Font, measure, wrap, write, write_within
from ..drawing.page import BAND, CHART_WIDTH, MARGIN, moment, page, verdict
from ..drawing.pen import block, cased, disc, fill
from ..drawing.style import AMBER, INK, PAPER, RULE, SOFT_INK, STRIPE, WHITE, mix, side_colour
from ..specs import Picture

_ROOM = CHART_WIDTH - 2 * MARGIN
_TURNS_A_ROW, _TURN_HEIGHT = 12, 104
_HEADING, _SMALL = Font(40, "Bold"), Font(31)
_LINE = 44


def _draw_turns(image: Image.Image, view: View, top: float) -> None:
    across = min(max(view.turns, 1), _TURNS_A_ROW)
    pitch = (_ROOM + 10) / across
    for turn in range(1, view.turns + 1):
        row, column = divmod(turn - 1, across)
        left, y = MARGIN + column * pitch, top + row * _TURN_HEIGHT
        box = Box(left, y, left + pitch - 10, y + _TURN_HEIGHT - 14)
        if turn == view.turn:
            cased(image, rounded(box, 12), side_colour(view.to_move), AMBER, 5)
            write(image, box.centre, str(turn), Font(56, "Black"), WHITE, "centre")
        else:
            past = turn < view.turn
            cased(image, rounded(box.grown(-2), 10), RULE if past else WHITE, RULE, 2)
            write(
                image,
                box.centre,
                str(turn),
                Font(42, "Medium"),
                SOFT_INK if past else INK,
                "centre",
            )


def _track_height(track: Track) -> int:
    return 210 + _LINE * len(track.thresholds)


def _draw_track(image: Image.Image, track: Track, top: float) -> None:
    block(image, Box(MARGIN, top, MARGIN + _ROOM, top + 2), RULE)
    right = MARGIN + _ROOM
    taken = write(image, (right, top + 52), str(track.value), Font(68, "Black"), INK, "right")
    write_within(image, (MARGIN, top + 54), track.name, _HEADING, _ROOM - taken - 30)
    low, high = (
        min(track.low, *track.thresholds, track.high),
        max(track.high, *track.thresholds, track.low),
    )
    bar = Box(MARGIN + 20, top + 104, right - 20, top + 136)

    def along(value: int) -> float:
        return bar.left + bar.width * min(max((value - low) / max(1, high - low), 0), 1)

    fill(image, rounded(bar.grown(4), 20), mix(STRIPE, RULE, 0.5))
    start, end = sorted((along(0), along(track.value)))
    fill(image, rounded(bar._replace(left=start, right=end).grown(4), 20), SOFT_INK)
    written: list[Box] = []
    for value in (*sorted(track.thresholds), low, high):
        font = Font(31, "Bold") if value in track.thresholds else _SMALL
        spot = Box.about((along(value), bar.bottom + 38), measure(str(value), font) + 12, 30)
        if value in track.thresholds:
            block(image, Box.about((along(value), bar.centre[1]), 11, 40), PAPER)
            block(image, Box.about((along(value), bar.centre[1]), 5, 62), INK)
        if not any(map(spot.meets, written)):
            write(image, spot.centre, str(value), font, INK, "centre")
            written.append(spot)
    for radius, colour in ((27, INK), (22, AMBER)):
        disc(image, (along(track.value), bar.centre[1]), radius, colour)
    for index, (value, meaning) in enumerate(sorted(track.thresholds.items())):
        y = top + 222 + index * _LINE
        write(image, (MARGIN + 70, y), str(value), Font(31, "Bold"), INK, "right", width=70)
        write_within(image, (MARGIN + 92, y), meaning, _SMALL, _ROOM - 92, SOFT_INK)


def draw_tracks(view: View) -> list[Picture]:
    state = wrap(verdict(view), _HEADING, _ROOM, 3)
    turns = math.ceil(view.turns / _TURNS_A_ROW) * _TURN_HEIGHT
    head = 36 + turns + 52 * len(state) + 24
    height = head + sum(_track_height(track) + 10 for track in view.tracks) + 10
    image = page(view.scenario, height, moment(view))
    _draw_turns(image, view, BAND + 36)
    colour = INK if view.outcome else side_colour(view.to_move)
    for index, line in enumerate(state):
        write(image, (MARGIN, BAND + 66 + turns + 52 * index), line, _HEADING, colour, width=_ROOM)
    top = BAND + head
    parts = [view.scenario, moment(view), verdict(view)]
    for track in view.tracks:
        _draw_track(image, track, top)
        top += _track_height(track) + 10
        marks = "; ".join(
            f"{value}: {meaning}" for value, meaning in sorted(track.thresholds.items())
        )
        parts.append(f"{track.name}: {track.value}" + (f" ({marks})" if marks else ""))
    return [png("tracks", ". ".join(filter(None, parts)) + ".", image)]
