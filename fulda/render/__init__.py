"""Maps, counters and charts, drawn with Pillow from views."""

from collections.abc import Callable
from typing import assert_never

from fulda.engine.core.board import Board

from . import specs
from .charts.bars import draw_bars
from .charts.boxes import draw_boxes
from .charts.bracket import draw_bracket
from .charts.cards import draw_cards
from .charts.chance import draw_chance
from .charts.gauges import draw_gauges
from .charts.history import draw_history
from .charts.opposed_tracks import draw_opposed_tracks
from .charts.race import draw_race
from .charts.tables import draw_table
from .charts.tracks import draw_tracks
from .counters.comparison import draw_counters
from .map.changes import draw_close_ups
from .map.full import draw_full_map
from .map.maps import draw_maps
from .map.phase_page import draw_page
from .map.replay import draw_replay
from .specs import Picture, Spec

__all__ = ["Picture", "Spec", "draw"]

_LAYOUTS = {
    "grid": draw_table,
    "opposed-tracks": draw_opposed_tracks,
    "cards": draw_cards,
    "boxes": draw_boxes,
    "gauges": draw_gauges,
}


def draw(spec: Spec, board_of: Callable[[str], Board]) -> list[Picture]:
    """One or more pictures; `board_of` finds the board for a view's `data`.

    The same spec always gives the same bytes, and any number of threads may call this at once.
    """
    match spec:
        case specs.MapSpec():
            return draw_maps(spec, board_of(spec.view.data))
        case specs.FullMapSpec():
            return draw_full_map(spec, board_of(spec.view.data))
        case specs.ChangesSpec() if spec.close_ups:
            return draw_close_ups(spec, board_of(spec.view.data))
        case specs.ChangesSpec():
            return draw_page(spec, board_of(spec.view.data))
        case specs.CountersSpec():
            return draw_counters(spec)
        case specs.TableSpec():
            return _LAYOUTS[spec.table.layout](spec.table)
        case specs.TracksSpec():
            return draw_tracks(spec.view)
        case specs.HistorySpec():
            return draw_history(spec.view)
        case specs.RaceSpec():
            return draw_race(spec)
        case specs.ChanceSpec():
            return draw_chance(spec)
        case specs.BarsSpec():
            return draw_bars(spec)
        case specs.BracketSpec():
            return draw_bracket(spec)
        case specs.ReplaySpec():
            return draw_replay(spec, board_of)
        case _:
            assert_never(spec)
