"""How a pack's files differ from the built-in ones."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.errors import quoted
from fulda.engine.core.text import counted, listed

from .faults import Spot
from .schema.layout import Layout
from .schema.parts import Edit, Key, Part, Row
from .schema.settings import VALUE, Settings
from .schema.tables import PRINTED

_LEAD = 10


class Difference(NamedTuple):
    part: Part
    key: Key
    before: Row | None
    after: Row | None

    @property
    def kind(self) -> str:
        return "added" if not self.before else "changed" if self.after else "removed"

    @property
    def cells(self) -> list[tuple[str, str, str]]:
        """Each column that differs, with what it was and is."""
        before, after = self.before or {}, self.after or {}
        names = [name for name in self.part.headings if name not in self.part.key]
        pairs = [(name, before.get(name, ""), after.get(name, "")) for name in names]
        return [pair for pair in pairs if pair[1] != pair[2]]

    @property
    def only_marked(self) -> bool:
        """No figure differs, only what is said of its source."""
        return self.kind == "changed" and {cell[0] for cell in self.cells} <= {"source", PRINTED}

    @property
    def edit(self) -> Edit:
        changed = tuple(name for name, _, _ in self.cells) if self.after else ()
        return Edit(self.part.file, self.key, self.after, Spot(self.part.name), changed)

    def __str__(self) -> str:
        head = f"{self.part.name} {quoted(' '.join(self.key))}"
        if self.kind != "changed":
            return f"{head}: {self.kind}"
        named = not isinstance(self.part, Settings)
        changes = [
            f"{name} {_change(a, b)}" if named else _change(a, b) for name, a, b in self.cells
        ]
        return f"{head}: {', '.join(changes)}"


def _change(before: str, after: str) -> str:
    """Long texts are cut short when quoted, so these start near where they part."""
    shared = next(at for at in count() if before[at : at + 1] != after[at : at + 1])
    if shared > _LEAD * 2:
        start = before.rfind(" ", 0, shared - _LEAD) + 1
        if start:
            before, after = f"…{before[start:]}", f"…{after[start:]}"
    return f"{_shown(before)} → {_shown(after)}"


def _shown(cell: str) -> str:
    cell = {"true": "yes", "false": "no"}.get(cell, cell)
    return cell if cell.removeprefix("-").isdecimal() else quoted(cell) if cell else "nothing"


def differences(layout: Layout, files: DataFiles) -> list[Difference]:
    found = []
    for file, part in layout.parts.items():
        if files.texts.get(file) in (None, layout.files.texts[file]):
            continue
        rows = part.parse(files.texts[file])
        unset = {VALUE: ""} if isinstance(part, Settings) else None
        for key in part.rows | rows:
            difference = Difference(part, key, part.rows.get(key, unset), rows.get(key, unset))
            if difference.kind != "changed" or difference.cells:
                found.append(difference)
    # Someone who marks every row `printed` wants to see first the few whose figures changed.
    return sorted(found, key=lambda each: each.only_marked)


def summary(found: Sequence[Difference]) -> str:
    """`3 differences: units.csv (2 changed, 1 added)`."""
    if not found:
        return "no differences from the built-in data"
    tallies: dict[str, Counter[str]] = {}
    for difference in found:
        tallies.setdefault(difference.part.name, Counter())[difference.kind] += 1
    files = [
        f"{name} ({', '.join(f'{rows} {kind}' for kind, rows in tally.items())})"
        for name, tally in tallies.items()
    ]
    return f"{counted(len(found), 'difference')} from the built-in data, in {listed(files)}"
