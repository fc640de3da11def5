"""Lengths of time as people type and read them."""

import re
from datetime import timedelta

import humanize
import pytimeparse2

from fulda.engine.core.errors import quoted

from .refusals import Declined

MINUTE, HOUR, DAY = 60, 3600, 86_400
LONGEST = 365 * DAY

_NUMBER = r"(?:\d{1,4}(?:[.,]\d{1,4})?|\.\d{1,4}) ?"
_WEEKS, _DAYS = "(?:weeks?|wks?|w)(?![a-z])", "(?:days?|d)(?![a-z])"
_HOURS, _MINUTES = "(?:hours?|hrs?|h)(?![a-z])", "(?:minutes?|mins?|m)(?![a-z])"


def _then(unit: str, small: str) -> str:
    """After a space, only less than the unit before: `vacation 7d 48h` is two settings."""
    return rf"(?:(?:{_NUMBER}|(?:, ?| )(?:and )?{small}(?:\.\d{{1,4}})? ?){unit})?"


_AFTER_HOURS = _then(_MINUTES, r"[0-5]?\d")
_AFTER_DAYS = _then(_HOURS, r"(?:[01]?\d|2[0-3])") + _AFTER_HOURS
_AFTER_WEEKS = _then(_DAYS, "[0-6]") + _AFTER_DAYS
PATTERN = (
    rf"{_NUMBER}(?:{_WEEKS}{_AFTER_WEEKS}|{_DAYS}{_AFTER_DAYS}|{_HOURS}{_AFTER_HOURS}|{_MINUTES})"
)
"""Finds a length among other settings."""


def parse(text: str) -> int:
    text = " ".join(text.casefold().split())
    # Alone, the library would take `48` for seconds and `1:30` for a minute and a half.
    if not re.fullmatch(PATTERN, text):
        raise Declined(
            f"{quoted(text)} is not a length of time. Write it like `48h`, `1.5d` or `1d12h`."
        )
    if re.search(r"\d,\d{3}", text):
        raise Declined(f"The comma in {quoted(text)} could mean two things. Use a point, or none.")
    seconds = round(pytimeparse2.parse(re.sub(r"(?<=\d),", ".", text).replace("and ", "")))
    if not MINUTE <= seconds <= LONGEST:
        raise Declined("A length of time must be from 1 minute to 365 days.")
    return int(seconds)


def spoken(seconds: float) -> str:
    """To the minute, and never more than it is. Up to three days are given in hours."""
    length = timedelta(minutes=max(seconds, 0) // MINUTE)
    unused = ["years", "months", "days"] if seconds <= 3 * DAY else ["years", "months"]
    return humanize.precisedelta(length, "minutes", unused, "%d")
