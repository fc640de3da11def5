"""Lengths of time as people type and read them."""

import re

from fulda.engine.core.errors import quoted
from fulda.engine.core.text import counted

from .declined import Declined

MINUTE, HOUR, DAY = 60, 3600, 86_400
LONGEST = 365 * DAY
_UNITS = {"m": MINUTE, "h": HOUR, "d": DAY, "w": 7 * DAY}
PATTERN = r"\d{1,4} ?(?:minutes?|mins?|hours?|hrs?|days?|weeks?|[mhdw])\b"


def parse(text: str) -> int:
    text = text.strip().casefold()
    if not re.fullmatch(PATTERN, text):
        raise Declined(f"{quoted(text)} is not a length of time. Write it like `48h` or `3d`.")
    number, unit = re.findall(r"\d+|[a-z]", text)[:2]
    seconds = int(number) * _UNITS[unit]
    if not 0 < seconds <= LONGEST:
        raise Declined("A length of time must be from 1 minute to 365 days.")
    return seconds


def spoken(seconds: float) -> str:
    if seconds > 3 * DAY:
        return counted(round(seconds / DAY), "day")
    if seconds >= HOUR:
        return counted(round(seconds / HOUR), "hour")
    return counted(max(round(seconds / MINUTE), 0), "minute")
