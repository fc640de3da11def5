"""Finding the units, formations, hexes and places that people name."""

import difflib
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from string import ascii_letters
from typing import Literal, NamedTuple

from .board import Board, Hex
from .budget import spend
from .errors import Ambiguous, Illegal, Malformed, Refusal, quoted
from .forces import Counter, Formation
from .sides import Side
from .text import fold, listed, spellings, words_of

_LONGEST_NAME = 8
_FILLERS = frozenset({"and", "the", "stack", "hex", "in", "at", "of"})
_HEX_SHAPED = re.compile(r"[a-z]?\d{3,5}")


class Named(NamedTuple):
    kind: Literal["unit", "formation", "hex", "place"]
    name: str
    """What to type to mean exactly this."""
    members: tuple[str, ...]
    """Handles for a unit or formation, hexes for the rest."""
    side: Side | None = None
    full_name: str = ""

    @property
    def is_ground(self) -> bool:
        return self.kind in ("hex", "place")

    def __str__(self) -> str:
        return f"`{self.name}` ({self.full_name})" if self.full_name else f"`{self.name}`"


class Names:
    def __init__(
        self, board: Board, counters: Iterable[Counter], formations: Iterable[Formation]
    ) -> None:
        self._exact: dict[str, list[Named]] = {}
        self._full: list[tuple[str, Named]] = []
        members: dict[str, list[str]] = {}
        for label, to in ({label: label for label in board.cells} | board.aliases).items():
            named = Named("hex", to, (to,))
            self._spell(named, spellings(label) | spellings(label.lstrip(ascii_letters)))
        for place in board.places:
            self._add(Named("place", place.name, place.hexes), [place.name, *place.aliases])
        for unit in counters:
            named = Named("unit", unit.handle, (unit.handle,), unit.side, unit.name)
            self._add(named, [unit.handle, unit.name])
            members.setdefault(unit.formation, []).append(unit.handle)
        for group in formations:
            if own := tuple(members.get(group.handle, ())):
                named = Named("formation", group.handle, own, group.side, group.name)
                self._add(named, [group.handle, group.name, *group.aliases])

    def _spell(self, named: Named, keys: set[str]) -> None:
        for key in keys:
            if key and named not in (known := self._exact.setdefault(key, [])):
                known.append(named)

    def _add(self, named: Named, names: list[str]) -> None:
        self._spell(named, {key for name in names for key in spellings(name)})
        self._full += ((name, named) for name in names)

    @cached_property
    def _worded(self) -> dict[str, list[tuple[frozenset[str], Named]]]:
        """For each word, the names that hold it. Most orders give exact handles, and need none."""
        found: dict[str, list[tuple[frozenset[str], Named]]] = {}
        for name, named in self._full:
            words = frozenset(key for word in words_of(name) for key in spellings(word))
            entry = words, named
            for word in words:
                found.setdefault(word, []).append(entry)
        return found

    def read(self, words: Sequence[str], side: Side | None = None) -> list[Named]:
        """Everything that the words name, taking the longest name at each point.

        A name that fits units of both sides means `side`'s; anything else unclear is refused.
        """
        keys = [fold(word) for word in words]
        found: list[Named] = []
        at = 0
        while at < len(keys):
            length, matches = self._longest(keys[at : at + _LONGEST_NAME])
            if not matches and keys[at] not in _FILLERS:
                raise self._unknown(words[at:], side)
            if matches:
                named = _only(matches, " ".join(words[at : at + length]), side)
                if found and _pinpoints(named, found[-1]):
                    found.pop()
                found.append(named)
            at += length
        return found

    def inside_name(self, keys: list[str], index: int) -> bool:
        """Whether a folded word carries on a name, as `air` does in `35th Air Assault Brigade`."""
        at = 0
        while at < index:
            at += self._longest(keys[at : at + _LONGEST_NAME])[0]
        return at > index

    def _longest(self, keys: list[str]) -> tuple[int, list[Named]]:
        for length in range(len(keys), 0, -1):
            if matches := self._exact.get("".join(keys[:length])):
                # "Bad Hersfeld" is exact; "V Corps Artillery" may go on as part of a name.
                longer = self._in_part(keys, length + 1)
                return longer if longer[1] else (length, matches)
        return (1, []) if keys[0] in _FILLERS else self._in_part(keys, 1)

    def _in_part(self, keys: list[str], shortest: int) -> tuple[int, list[Named]]:
        """Names that hold all of the longest run of leading words."""
        best: tuple[int, list[Named]] = (1, [])
        if len(keys) < shortest:
            return best
        candidates = self._worded.get(keys[0], [])
        for length, key in enumerate(keys, 1):
            candidates = [(words, named) for words, named in candidates if key in words]
            if not candidates:
                break
            if length >= shortest:
                best = length, list(dict.fromkeys(named for _, named in candidates))
        return best

    def _unknown(self, words: Sequence[str], side: Side | None) -> Refusal:
        key = fold(words[0])
        if _HEX_SHAPED.fullmatch(key):
            return Illegal(f"Hex {quoted(words[0])} is not on the map")
        pool = [
            name
            for name, matches in self._exact.items()
            if matches[0].kind != "hex" and any(m.side in (None, side or m.side) for m in matches)
        ]
        spend(3 * len(pool))
        close = [
            name
            for guess in dict.fromkeys([fold("".join(words[:2])), key])
            for name in difflib.get_close_matches(guess, pool, n=3, cutoff=0.72)
        ]
        options = list(dict.fromkeys(str(self._exact[name][0]) for name in close))[:3]
        hint = f"Did you mean {listed(options, 'or')}?" if options else ""
        return Malformed(f"No unit, formation or place is called {quoted(words[0])}", hint=hint)

    def starting(self, text: str, limit: int) -> list[Named]:
        """Names for autocomplete, places first."""
        key = fold(text)
        found = [m for name, ms in self._exact.items() if name.startswith(key) for m in ms]
        order = ("place", "formation", "unit", "hex")
        return sorted(dict.fromkeys(found), key=lambda named: order.index(named.kind))[:limit]


def _only(matches: list[Named], typed: str, side: Side | None) -> Named:
    own = [match for match in matches if match.side in (None, side)] if side else matches
    matches = own or matches
    if len(matches) > 1:
        options = listed([str(match) for match in matches], "or", limit=6)
        raise Ambiguous(f"{quoted(typed)} could mean {options}", hint="Name one of them.")
    return matches[0]


def _pinpoints(named: Named, before: Named) -> bool:
    """Reports write `Hamburg (E2706)`, and people paste that back."""
    hexes: tuple[Hex, ...] = before.members if before.kind == "place" else ()
    return named.kind == "hex" and named.name in hexes
