"""What is asked of each of the board's routes. A test holds this to the router and the API."""

from dataclasses import dataclass, field
from typing import Any

from .samples import EVERYDAY


@dataclass(frozen=True)
class Route:
    path: str
    """Under the game's address, unless it starts with a slash."""
    body: dict[str, Any] | None = field(default=None, hash=False)
    """Posted, with an id and a stamp if it is an act. With none, the request is a GET."""
    after: tuple[str, ...] = ()
    """Lines typed in chat beforehand."""
    floors: float | None = EVERYDAY


_DRAFTED, _TRIAL = ("draft add {moves}",), {"seed": 1, "lines": ["{order}"]}

TURN = [
    Route("api/state", {}),
    Route("api/state", {}, ("draft add {sheet}",)),
    Route("api/hex", {"hex": "{hex}"}),
    Route("api/layer", {"name": "{board_layer}"}),
    Route("api/reach", {"units": ["{unit}"]}),
    Route("api/route", {"units": ["{unit}"], "to": "{goal}"}),
    Route("api/attack", {"hex": "{target}"}),
    Route("api/offers", {"picks": ["{pick}"]}, ("orders {move}",)),
    Route("api/order", {"text": "{move}"}),
    Route("api/write", {"text": "{sheet}"}),
    Route("api/suggest", {}),
    Route("api/run", {}, ("draft add {sheet}",)),
    Route("api/done", {"anyway": True}),
]

GAME = [
    Route("api/form", {"id": "{form}"}),
    Route("api/standing", {}),
    Route("api/timeline", {}),
    Route("api/past", {"stop": "{stop}"}),
    Route("api/log", {}),
    Route("api/tables", {}),
    Route("api/rule", {"rule": "{rule}"}),
    Route("api/change", {"number": 1, "text": ""}, _DRAFTED),
    Route("api/reorder", {"number": 1, "to": 2}, _DRAFTED),
    Route("api/clear", {}, _DRAFTED),
    Route("api/restore", {}, (*_DRAFTED, "draft clear")),
    Route("api/mend", {}, _DRAFTED),
    Route("api/attend", {"front": "{front}"}),
    Route("api/undo", {}, ("orders {undoable}",)),
    Route("api/auto", {"level": "easy"}),
    Route("api/debrief", {}, ("resign yes",)),
    Route("api/file", {"text": "standard"}),
    Route("api/keep", {"sandbox": _TRIAL}),
    Route("api/order", {"text": "{order}", "sandbox": {"seed": 1}}),
    Route("api/done", {"sandbox": _TRIAL}),
    Route("api/undo", {"sandbox": _TRIAL}),
    Route(""),
    Route("session", {"token": "{token}"}),
    Route("/page/any/board.js"),
    Route("art/any/{digest}/plan.json"),
    Route("art/any/{digest}/tiles/{tile}.webp"),
    Route("art/any/{digest}/counters/{counters}.webp"),
    Route("art/any/{digest}/badges.webp"),
]

LEFT_OUT = {"stream": "It is held open, so `open-boards` measures it."}
