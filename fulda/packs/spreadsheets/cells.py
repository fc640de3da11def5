"""What spreadsheets do to a cell's text, and how to keep them from it."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from fulda.engine.core.errors import quoted
from fulda.engine.core.text import fold

from ..faults import Wrong

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|mrz|mär|mai|okt|dez)"
)
_NAMED_DATE = rf"\d{{1,4}}[-./ ]*{_MONTH}\.?(?:[-./ ]*\d{{1,4}})?|{_MONTH}[-./, ]*\d[\d, ]*"
_AT_RISK = re.compile(
    rf"[-+=@(].*|\d+(?: ?[-/:., ] ?\d+)+\.?|[\d:.]+ ?[ap]m?|[\d.]+e[-+]?\d+|[\d.]+ ?%"
    rf"|{_NAMED_DATE}|true|false|'.*",
    re.IGNORECASE | re.DOTALL,
)
_PLAIN_NUMBER = re.compile(r"-?\d+")
_TIME = r"\d+:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?"
_DATE = re.compile(
    rf"(?:\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}|{_NAMED_DATE})(?:[ T]{_TIME})?|{_TIME}", re.IGNORECASE
)
_FORMULA = re.compile(r"=.*|#[A-Z/0]+[!?]|#N/?[AV]|#{3,}|Err:\d+", re.DOTALL)
_NUMBER = re.compile(r"[-+]?(?:\d{1,12}(?:[.,]\d{0,18})?|[.,]\d{1,18})(?:[eE][-+]\d\d?)?")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_AS_TEXT = re.compile(r'\s*="([^"]*)"\s*')
"""Another way to keep a cell as text."""
_SPELLINGS = {
    "defense": "defence",
    "neighbor": "neighbour",
    "armor": "armour",
    "theater": "theatre",
    "ised": "ized",
}
_RESPELT = re.compile("|".join(_SPELLINGS) + r"|(?<=[a-z])[ _](?=[a-z])")
_ODDS = re.compile(r"([1-9]\d?(?:[.,]5)?) ?(?:[-:/]|to) ?([1-9]\d?)")
_DASHES = str.maketrans("−–—", "---")


class Dated(str):
    """The text of a workbook's cell that holds a date or a time."""


@lru_cache(1024)
def guarded(text: str) -> str:
    """With an apostrophe, where a spreadsheet would make a date or a formula of the text."""
    return f"'{text}" if _AT_RISK.fullmatch(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def clean(cell: str) -> str:
    """Plain spaces, nothing invisible, and no guarding apostrophe."""
    if not cell or (cell.isalnum() and cell.isascii()):
        return cell
    if not cell.isascii():
        composed = unicodedata.normalize("NFC", cell)
        cell = "".join(c for c in composed if unicodedata.category(c) != "Cf")
    if "=" in cell and (as_text := _AS_TEXT.fullmatch(cell)):
        cell = as_text[1]
    return " ".join(cell.strip().removeprefix("'").split())


def check_unturned(cell: str) -> None:
    """For a cell that could not be read as it stands: names the spreadsheet's part in that."""
    if _FORMULA.fullmatch(cell):
        raise Wrong(
            f"{quoted(cell)} is a formula, or what a spreadsheet made of one. Type the value "
            "itself, after an apostrophe if it starts with a sign."
        )
    if isinstance(cell, Dated) or _DATE.fullmatch(cell):
        raise Wrong(
            f"{quoted(cell)} is a date or a time: a spreadsheet has turned the value into one. "
            "Type it again, after an apostrophe."
        )


def dashed(cell: str) -> str:
    """Undoes a word processor's dashes."""
    return cell.translate(_DASHES)


@lru_cache(4096)
def respelt(word: str) -> str:
    """One spelling for `Major River` and `major-river`, or for `armor` and `armour`."""
    return _RESPELT.sub(lambda found: _SPELLINGS.get(found[0], "-"), dashed(word).casefold())


def odds(cell: str) -> str:
    """`3-1` as 3:1 and `1,5:1` as 1.5:1; empty for anything else."""
    found = _ODDS.fullmatch(dashed(cell))
    return f"{found[1].replace(',', '.')}:{found[2]}" if found else ""


def number(cell: str) -> Decimal | None:
    """With a decimal point or a decimal comma."""
    text = dashed(cell)
    return Decimal(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def quantity(cell: str) -> Decimal | None:
    if _THOUSANDS.fullmatch(cell):
        raise Wrong(f"{quoted(cell)} could be thousands or a decimal. Write it more simply.")
    return number(cell)


def same_text(cell: str, original: str) -> bool:
    """Whether the cell is the original, perhaps saved in Windows-1252, which lacks some letters, or
    with its apostrophes curled."""
    cell, original = cell.replace("’", "'"), original.replace("’", "'")
    if original.isascii():
        return cell == " ".join(original.split())
    original = clean(original)
    return len(cell) == len(original) and all(
        ours == theirs
        or (not ours.encode("cp1252", "ignore") and (theirs == "?" or fold(theirs) == fold(ours)))
        for ours, theirs in zip(original, cell, strict=True)
    )
