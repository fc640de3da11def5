"""Order sheets as people type and save them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from .errors import Malformed

MAX_SHEET_CHARACTERS = 40_000
MAX_SHEET_LINES = 600
MAX_ORDER_CHARACTERS = 400

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_COMMENT = re.compile(r"#|//")
_FENCE = re.compile(r"```(\s*(text|txt|plaintext)\s*$)?")
_TILDE_FENCE = re.compile(r"(?m)^[ \t]*~{3,}[ \t]*(text|txt|plaintext)?[ \t\r]*$")
# Discord's form can span lines, and Slack's cannot. A comment is matched only to be passed over.
_STRUCK = re.compile(r"((?:#|//).*)|~~+(?:[^~]|~(?!~))+~~+|(?<![^\W_])~(?!>)[^~\n]+~(?![^\W_])")
_STROKE = re.compile("[\u0335-\u0338]")
_STROKED_GAP = re.compile(rf"(?<=[\s,;#/]){_STROKE.pattern}+")
_STRAY_TILDE = re.compile(r"~~|^~(?!>)|~(?![\d>])")
_BULLET = re.compile(r"^(\s*([-*+>•◦▪▫‣·●○–—]+(?!>)|\[[ xX]?\]|\(?\d{1,3}[.)](?!\d)))+")
_ARROW = re.compile(r"[-=–—−]*>|[→⇒⟶➔➜➡]")
_ODDS = re.compile(r"(?i)\b(at|if|least) +([1-9]\d?(?:\.5)?) *(?:[-–/:]|to) *([1-9]\d?)\b(?!\.\d)")
_PERCENT = re.compile(r"(?<=\d) ?%")
_SUM = re.compile(r"(?i)(\d{1,4}(?:\.\d\d?)?) ?(?:vs?|versus|against|to|:) ?(\d{1,4})")
_WORD = re.compile(r"[^\W_]+(?:[:.'’][^\W_]+)*")
# The tag letters spell a region's flag, such as Scotland's.
_JOINER = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
_JOINED = re.compile(r"(\U0001f3f4[\U000e0020-\U000e007f]{1,8}|[^\x00-\x7f\s][\u200c\u200d])")
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


class Line(NamedTuple):
    number: int
    text: str
    """As typed, comment included."""
    words: tuple[str, ...]
    """Empty for a blank line or a comment."""


def encoding_of(data: bytes) -> str | None:
    """One of those that the manual names; None for what is not text."""
    import chardet  # It takes 27 MB, and most processes never read a saved file.

    return chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]


def decode(data: bytes) -> str:
    """A saved text file."""
    data = data.removesuffix(b"\x1a")  # Some Windows tools end a file so.
    # Rich text is in ASCII, but its commands are no orders.
    if (encoding := encoding_of(data)) and not data.startswith(b"{\\rtf"):
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise Malformed("That file is not plain text", hint="Save it as .txt, in UTF-8.")


def fold(name: str) -> str:
    """A name with its case, accents, spaces and punctuation gone."""
    if name.isascii():
        return name.lower() if name.isalnum() else "".join(filter(str.isalnum, name.lower()))
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_UNACCENTED))
    return "".join(filter(str.isalnum, letters))


def spellings(name: str) -> set[str]:
    """The keys under which a name is found: Köln is koln and koeln."""
    if name.isascii():
        return {fold(name)}
    return {fold(name), fold(name.casefold().translate(_SPELT_OUT))}


def tidy(text: str) -> str:
    """Composed accents, plain spaces, and nothing invisible."""
    text = unicodedata.normalize("NFKC", text)
    return text if text.isascii() else "".join(c for c in text if unicodedata.category(c) != "Cf")


def tidy_name(text: str) -> str:
    """As `tidy`, but with the joiners that Persian, India's scripts and emoji are spelt with."""
    pieces = _JOINED.split(unicodedata.normalize("NFKC", text))
    return "".join(
        piece if at % 2 and tidy(piece) else tidy(piece) for at, piece in enumerate(pieces)
    )


def shows(character: str) -> bool:
    """Printable, or what joins the printable."""
    return character.isprintable() or bool(_JOINER.match(character))


def _unstruck(text: str) -> str:
    """Tidied, and without what is struck out. The lines keep their numbers."""
    if _STROKE.search(text):  # Before tidying, which would make ≯ of a struck-out arrow.
        text = _STROKED_GAP.sub("", text)
        text = re.sub(r"[^\s,;#/]+", lambda word: "" if _STROKE.search(word[0]) else word[0], text)
    text = tidy(text)
    if "~" not in text:
        return text
    text = _TILDE_FENCE.sub("", "\n".join(text.splitlines()))
    return _STRUCK.sub(lambda found: found[1] or re.sub(r"[^;\n]", "", found[0]), text)


def refuse_half_struck(lines: list[Line]) -> None:
    """Where a strike-out has only one end, nobody can tell what it was meant to cover."""
    for line in lines:
        if _STRAY_TILDE.search(_COMMENT.split(line.text, maxsplit=1)[0]):
            raise Malformed(
                f"Line {line.number} has a `~` with no partner",
                hint="Put `~~` at both ends of what you strike out.",
            )


def _as_ratio(odds: re.Match[str]) -> str:
    """`at 3-1` and `at 3 to 1` are 3:1. With no 1 in them, the numbers may be a hex."""
    return f"{odds[1]} {odds[2]}:{odds[3]}" if "1" in (odds[2], odds[3]) else odds[0]


def words_of(order: str) -> tuple[str, ...]:
    order = _ODDS.sub(_as_ratio, _COMMENT.split(_unstruck(order), maxsplit=1)[0])
    order = _PERCENT.sub(" percent ", order)
    words = _WORD.findall(_ARROW.sub(" to ", _BULLET.sub("", order)))
    if [word.casefold() for word in words[:2]] == ["war", "orders"]:
        del words[:2]
    return tuple(words)


def strengths_in(words: Sequence[str]) -> tuple[Fraction, int] | None:
    """`40 v 10`, if that is all that the words say."""
    found = _SUM.fullmatch(" ".join(words))
    if found and not (Fraction(found[1]) and int(found[2])):
        raise Malformed("Give two strengths above 0", hint="Write it like `odds 40 v 10`.")
    return (Fraction(found[1]), int(found[2])) if found else None


def split_sheet(sheet: str) -> list[Line]:
    """Number a sheet's lines; each `;` starts a new one. Refuses a sheet past the limits."""
    if len(sheet) > MAX_SHEET_CHARACTERS:
        raise Malformed(f"That sheet is over the limit of {MAX_SHEET_CHARACTERS:,} characters")
    pieces: list[str] = []
    for row in _unstruck(sheet).rstrip().splitlines():
        row = _FENCE.sub("", row)
        comment = _COMMENT.search(row)
        cut = comment.start() if comment else len(row)
        orders = [order.strip() for order in row[:cut].split(";") if order.strip()] or [""]
        orders[-1] = f"{orders[-1]}  {row[cut:]}".strip()
        pieces += orders
    if len(pieces) > MAX_SHEET_LINES:
        raise Malformed(f"That sheet is over the limit of {MAX_SHEET_LINES} lines")
    for number, piece in enumerate(pieces, 1):
        if len(_COMMENT.split(piece, maxsplit=1)[0]) > MAX_ORDER_CHARACTERS:
            raise Malformed(f"Line {number} is over the limit of {MAX_ORDER_CHARACTERS} characters")
    return [Line(number, piece, words_of(piece)) for number, piece in enumerate(pieces, 1)]


def first_word(text: str) -> tuple[str, str]:
    """The first word and the rest; either may be empty."""
    word, rest = [*text.split(maxsplit=1), "", ""][:2]
    return word, rest


def listed(names: list[str] | tuple[str, ...], joint: str = "and", limit: int = 8) -> str:
    """`a, b and c`, cut short past `limit`."""
    if len(names) > limit:
        return f"{', '.join(names[:limit])} {joint} {len(names) - limit} more"
    return f" {joint} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def those(words: Mapping[str, object]) -> list[str]:
    """The words whose conditions hold, in order."""
    return [word for word, holds in words.items() if holds]


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
