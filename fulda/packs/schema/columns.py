"""Reading one cell: as a number in range, a hex of the map, a word that the rules know, or text."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from fulda.engine.core.board import Board
from fulda.engine.core.datafiles import InPacks, NameList
from fulda.engine.core.errors import quoted
from fulda.engine.core.text import fold, listed

from .. import limits
from ..faults import Wrong, nearest
from ..spreadsheets import cells
from .fields import Shape, shape_of

_NAMES = ("name", "names", "aliases", "aircraft")
_PROSE = ("summary", "goal", "margin", "text", "meaning")
_HEXES = ("hex", "hexes", "neighbour", "area")
_SIGNED = ("modifier", "modifiers", "shift")
_YES = ("yes", "y", "true", "x", "1", "ja", "wahr", "oui", "vrai", "si", "verdadero", "vero")
_NO = ("no", "n", "false", "0", "nein", "falsch", "non", "faux", "falso")
_EDGES = {"edge-west", "edge-east"}
"""The features that an area gives its side columns."""
_MARKUP = "*`{}<>|"
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
_FRACTION = re.compile(r"(-?\d{1,4}) ?/ ?([1-9]\d{0,3})")
_BY_NAMES = shape_of(NameList).marks[0]


def flag(cell: str) -> bool:
    number = cells.number(cell)
    word = fold(cell) if number is None else f"{number.normalize():f}"
    if word not in _YES + _NO:
        raise Wrong(f"{quoted(cell)} is not `yes` or `no`.")
    return word in _YES


class Hexes:
    """A map's labels, however they were typed or saved: 0113 as 113, and 01.30 as 1,3."""

    def __init__(self, board: Board) -> None:
        self.labels = board.cells.keys()
        self._named = {label.casefold(): to for label, to in board.aliases.items()}
        self._named |= {label.replace(".", ""): label for label in board.cells if "." in label}
        self._named |= {label.casefold(): label for label in board.cells}
        self._numbered: dict[Decimal, list[str]] = {}
        for label in board.cells:
            if (number := cells.number(re.sub(r"^[A-Za-z]+", "", label))) is not None:
                self._numbered.setdefault(number, []).append(label)

    def matching(self, cell: str) -> list[str]:
        if label := self._named.get(cell.casefold().replace(" ", "")):
            return [label]
        number = cells.number(cell)
        found = [] if number is None else self._numbered.get(number, [])
        # A label with no letter loses only its zeros, so the number can mean no other.
        return [label for label in found if not label[0].isalpha()] or found

    def read(self, cell: str) -> str:
        found = self.matching(cell)
        if len(found) > 1:
            raise Wrong(f"{quoted(cell)} could be hex {listed(found, 'or')}.")
        if not found:
            raise Wrong(f"{quoted(cell)} is not a hex of this map.")
        return found[0]


@dataclass
class Column:
    name: str
    shape: Shape
    hexes: Hexes
    samples: Collection[str]
    """Its built-in cells."""
    default: str = ""
    """What an empty cell means."""
    elsewhere: Callable[[], Iterable[str]] = tuple
    """Its cells in the title's other scenarios."""
    every_key: Collection[str] = ()
    """Those of all the lists: what a column may hold if the built-in data leaves it empty."""
    lists: dict[str, Collection[str]] = field(default_factory=dict)
    """The lists whose keys it holds, by name: `formations.csv` for a unit's formation."""
    also: Collection[str] = ()
    """Words that it can take, though no built-in scenario uses them."""
    full_names: Mapping[str, str] = field(default_factory=dict)
    """The key that a name stands for, by the folded name: `west` for NATO."""

    @cached_property
    def part(self) -> Shape:
        return self.shape.item or self.shape

    @cached_property
    def joint(self) -> str:
        """What parts a list's items; empty if the column holds no lists."""
        if not self.shape.item:
            return ""
        named = _BY_NAMES in self.shape.marks or any("|" in cell for cell in self.samples)
        return "|" if named or (not self.shape.marks and not self.holds_hexes) else " "

    @cached_property
    def holds_hexes(self) -> bool:
        words = {word for cell in self.samples for word in cell.split()}
        labels = bool(words) and words <= self.hexes.labels and self.name not in _NAMES
        return self.part.kind == "text" and (self.name in _HEXES or labels)

    @property
    def holds_colours(self) -> bool:
        return bool(self.words) and all(map(_COLOUR.fullmatch, self.words))

    @cached_property
    def words(self) -> set[str]:
        return {word for cell in self.samples for word in self.split(cell)}

    @cached_property
    def free(self) -> bool:
        marked = self.shape.marked(InPacks.FREE) or self.part.marked(InPacks.FREE)
        return marked or self.name in (*_NAMES, *_PROSE, "printed")

    def split(self, cell: str) -> list[str]:
        parts = cell.split(self.joint) if self.joint else [cell]
        return [part.strip() for part in parts if part.strip()]

    def same(self, one: str, other: str) -> bool:
        """Of two cells in the built-in files' spelling."""
        one, other = one or self.default, other or self.default
        if one != other and one and other and self.shape.kind == "number":
            return Fraction(one) == Fraction(other)
        if self.shape.kind == "flag" and one and other:
            return flag(one) == flag(other)
        return self.split(one) == self.split(other)

    def shown(self, cell: str) -> str:
        if cell and self.shape.kind == "flag":
            return "yes" if flag(cell) else "no"
        return cell

    def read(self, cell: str, original: str, added: Mapping[str, Collection[str]]) -> str:
        """The cell as the loader wants it; the original itself, if they mean the same.

        `added` has the keys that the pack adds to each list.
        """
        if cells.same_text(cell, original) and not isinstance(cell, cells.Dated):
            return original
        try:
            if isinstance(cell, cells.Dated) or cell.startswith("="):
                cells.check_unturned(cell)
            value = self.joint.join(self._read(part, added) for part in self._typed_parts(cell))
        except Wrong:
            cells.check_unturned(cell)
            raise
        return original if self.same(value, original) else value

    def _typed_parts(self, cell: str) -> list[str]:
        if self.joint == "|" and self.name != "aliases" and "|" not in cell:
            return [part.strip() for part in re.split("[,;]", cell) if part.strip()]
        if self.joint != " ":
            return self.split(cell)
        if self.name == "area":
            cell = re.sub(r" to |[-:]", " ", cells.dashed(cell))
        commas = cells.number(cell) is None and not any("," in word for word in self.words)
        if self.holds_hexes and all(map(self.hexes.matching, cell.split())):
            commas = False  # Decimal commas, as in `18,3 30,4`.
        return [part for part in re.split(r"[ ,;|]" if commas else " ", cell) if part]

    def _read(self, cell: str, added: Mapping[str, Collection[str]]) -> str:
        if option := among(cell, self.part.options) or self._named(cell, self.part.options):
            return option
        match self.part.kind:
            case "choice":
                raise Wrong(f"{quoted(cell)} is not known.{nearest(cell, self.part.options)}")
            case "flag":
                return str(flag(cell)).lower()
            case "whole" | "number":
                return self._number(cell)
        if self.holds_hexes:
            return self.hexes.read(cell)
        if self.holds_colours:
            if not _COLOUR.fullmatch(cell):
                raise Wrong(f"{quoted(cell)} is not a colour such as `#b8322a`.")
            return cell.lower()
        if self.free and not self.lists:
            return (self.joint == " " and among(cell, self.words)) or self.text(cell)
        return self._word(cell, added)

    def _named(self, cell: str, keys: Collection[str]) -> str:
        key = self.full_names.get(fold(cell), "")
        return key if key in keys else ""

    def _number(self, cell: str) -> str:
        whole, fraction = self.part.kind == "whole", _FRACTION.fullmatch(cells.dashed(cell))
        decimal = cells.quantity(cell)
        if cell.endswith("%") and (share := cells.quantity(cell[:-1].strip())) is not None:
            decimal = share if "percent" in self.name else None if whole else share / 100
        if decimal is None and not fraction:
            raise Wrong(f"{quoted(cell)} is not a {'whole number' if whole else 'number'}.")
        value = Fraction(int(fraction[1]), int(fraction[2])) if fraction else Fraction(decimal or 0)
        if whole and value.denominator > 1:
            raise Wrong(f"{quoted(cell)} is not a whole number.")
        low, high = self.span
        if not low <= value <= high:
            side = f"above {high:,}, the most" if value > high else f"below {low:,}, the least"
            raise Wrong(f"{quoted(cell)} is {side} that this can be.")
        exact = value.denominator == 1 or Fraction in self.part.types
        return str(value) if exact else f"{float(value):g}"

    @cached_property
    def span(self) -> tuple[int, int]:
        """Where the model sets no limit: no new sign, and no more digits than play could need."""
        known = [Fraction(word) for word in self.words if word not in self.part.options]
        high = 10 ** max(len(str(int(3 * max(map(abs, known), default=0)))), 2) - 1
        declared = self.part.bound("ge", "gt", "le", "lt")
        unsigned = bool(known) and min(known) >= 0 and not (declared or self.name in _SIGNED)
        return 0 if unsigned else -high, 10**6 if self.part.bound("le", "lt") else high

    @cached_property
    def vocabulary(self) -> set[str]:
        """The words that it takes, besides the keys of its lists."""
        known = set(self.words)
        if not self.lists:
            known |= {word for other in self.elsewhere() for word in self.split(other)}
            known.update(self.also)
        return known | _EDGES if any(word.startswith("edge-") for word in known) else known

    def _word(self, cell: str, added: Mapping[str, Collection[str]]) -> str:
        known = self.words.union(*self.lists.values(), *(added.get(n, ()) for n in self.lists))
        if word := among(cell, known) or self._named(cell, known):
            return word
        known |= self.vocabulary
        unknown = not (self.words or self.also)
        if unknown and (word := among(cell, set(self.every_key).union(*added.values()))):
            return word
        # Where the data has `turn 2` and `turn 3`, it can have `turn 6`.
        forms = Counter(_form(word) for word in known if not self.lists)
        if word := among(cell, known):
            return word
        if forms[_form(cell)] > 1:
            return cell if any(map(str.isupper, "".join(known))) else cell.lower()
        where = f"in {' or '.join(self.lists)}" if self.lists else "a word that the rules know here"
        raise Wrong(f"{quoted(cell)} is not {where}.{nearest(cell, known)}")

    def text(self, cell: str) -> str:
        """Words of the user's own. They go into posts, so they can hold no markup."""
        if self.name in _NAMES + _PROSE:
            cells.check_unturned(cell)
        most = limits.PROSE_CHARACTERS if self.name in _PROSE else limits.NAME_CHARACTERS
        if len(cell) > most:
            raise Wrong(f"{quoted(cell, 20)} is over the limit of {most} characters.")
        for letter in cell:
            unusual = letter in _MARKUP and not any(letter in word for word in self.words)
            if unusual or not letter.isprintable():
                name = quoted(letter) if unusual and letter != "`" else f"U+{ord(letter):04X}"
                raise Wrong(f"{quoted(cell)} has the character {name}, which cannot be used.")
        return cell


def _form(word: str) -> str:
    return re.sub(r"[1-9][0-9]?", "\0", word.casefold())


def among(cell: str, known: Collection[str]) -> str:
    """The one known word that the cell spells, in any way; or a number that it equals."""
    if cell in known:
        return cell
    key, number = cells.respelt(cell), cells.number(cell)
    found = [
        word
        for word in known
        if cells.respelt(word) == key or (number is not None and cells.number(word) == number)
    ]
    return found[0] if len(found) == 1 else ""
