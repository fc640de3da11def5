"""Holds what players were told against what the store and the channel have in the end."""

import io
import re
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from PIL import Image

from fulda.bot.runtime.delivery import LEFT_OUT
from fulda.engine.core.errors import DataError
from fulda.play.games import audit, log

_ECHO = re.compile(r"`([^`]+)`")
_SEAL = re.compile(r"`log (\d+:\w+)`")
_FOOT = re.compile(r"(\d+) phases? · `log (\d+):\w+`")
_UNREPORTED = log.OWN_KINDS | {"standing"}
"""That a standing order has answered is logged, but only its effects are posted."""
_TURN_NOTE = re.compile(r"(?: of \d+)? \([\w ]+\)(?= ·)")
"""A pre-war turn becomes War Turn 0 in the middle of its diplomacy phase."""


def echoed(reply):
    """The orders that a reply confirms, as the log would join them."""
    echoes = takewhile(bool, map(_ECHO.fullmatch, reply.split("\n")))
    return "; ".join(echo[1] for echo in echoes)


def sheets_logged(match):
    """Each sheet of a person's that the log holds, in order."""
    entries = (e for e in log.entries(match.tx, match.record) if e["kind"] == "orders")
    return [e["text"].partition(": ")[2] for e in entries if e["text"].startswith("{p")]


def phases_logged(match):
    """The heading of each phase in which something public happened, in order."""
    numbers = range(1, match.record.log.segments + 1)
    eventful = (
        segment.heading
        for segment in (log.segment(match.tx, match.record, number) for number in numbers)
        if any(e["kind"] not in _UNREPORTED and not e.get("secret") for e in segment.entries)
    )
    # The end has a post of its own, which is no report.
    phases = groupby(_TURN_NOTE.sub("", heading) for heading in eventful)
    return [heading for heading, _ in phases if not heading.endswith("Game over")]


def phase_posts(posts):
    """For each phase told: the log's length then, the dispatch, and its place among those told."""
    feet = ((post, foot) for post in posts if (foot := _FOOT.search(post)))
    return [(int(foot[2]), post, place) for post, foot in feet for place in range(int(foot[1]))]


@dataclass
class Sheet:
    place: int
    """How many sheets the log held when this one was sent. A game has one in flight at a time."""
    confirmations: list[str | None]
    """What each reply echoed. The board says that a sheet ran without echoing it, which is None."""


@dataclass
class Ledger:
    sheets: list[Sheet] = field(default_factory=list)
    standing: set[tuple[str, str]] = field(default_factory=set)
    """The side and hex of each confirmed standing order. They are secret, so never logged."""

    def order_faults(self, logged):
        ends = [*(sheet.place for sheet in self.sheets[1:]), len(logged)]
        for sheet, end in zip(self.sheets, ends, strict=True):
            landed = logged[sheet.place : end]
            if len(landed) > 1 or len(sheet.confirmations) > 1:
                yield f"one sheet ran more than once: {landed}, confirmed as {sheet.confirmations}"
            elif sheet.confirmations and not (landed and sheet.confirmations[0] in (None, *landed)):
                yield f"a confirmed sheet is lost: {sheet.confirmations}, but the log has {landed}"

    def standing_faults(self, state):
        for side, place in sorted(self.standing):
            if place not in state.standing[side].latest.model_dump_json():
                yield f"a confirmed standing order is lost: {side} for {place}"


def post_faults(phases, posts):
    reports = phase_posts(posts)
    firsts = list(dict.fromkeys(reports))
    if len(firsts) != len(phases):
        yield f"the log has {len(phases)} phases, but the channel has {len(firsts)}"
    if (lengths := [length for length, _, _ in firsts]) != sorted(lengths):
        yield f"the dispatches are out of order: {lengths}"
    if len(firsts) < len(reports):
        yield "a phase was posted twice"
    if not any(post.startswith("Game over") for post in posts):
        yield "the end was not posted"


def picture_faults(pictures, posts):
    """Every dispatch has at least one, and each is whole."""
    if len(pictures) < (dispatches := sum(bool(_FOOT.search(post)) for post in posts)):
        yield f"{dispatches} dispatches came with {len(pictures)} pictures"
    if any(LEFT_OUT.strip() in post for post in posts):
        yield "a post went without its pictures"
    for data in pictures:
        try:
            Image.open(io.BytesIO(data)).load()
        except OSError as error:
            yield f"a picture cannot be read: {error}"


def export_faults(export, posts):
    try:
        verdict = audit.verify(export, _SEAL.findall("\n".join(posts)))
    except DataError as error:
        yield f"the export does not verify: {error}"
    else:
        if "follow from the committed secret" not in verdict:
            yield f"the export's dice were not checked: {verdict}"
