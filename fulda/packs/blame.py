"""Tracing a loader's or a trial game's complaint to the row of the pack that caused it."""

import bisect
import re
from collections.abc import Callable, Sequence

from .faults import Faults, Spot
from .layout import AREA, Layout
from .parts import Edit
from .settings import Settings

_FILE = re.compile(r"([\w-]+\.(?:csv|toml))(?: row \d+)?:? *")


def first_to_cause(edits: Sequence[Edit], caused: Callable[[Sequence[Edit]], bool]) -> list[Edit]:
    """For a complaint that names no row: halve the edits until one is left."""
    at = bisect.bisect_left(range(1, len(edits)), True, key=lambda count: caused(edits[:count]))
    return list(edits[at : at + 1])


def blame(
    layout: Layout,
    edits: Sequence[Edit],
    complaint: str,
    faults: Faults,
    search: Callable[[str], list[Edit]],
) -> list[Edit]:
    """Enter the complaint against the rows that it names, or that `search` finds. Returns them."""
    named = _FILE.match(complaint)
    file, cause = (named[1], complaint[named.end() :]) if named else ("", complaint)
    for part in layout.parts.values():
        cause = cause.replace(part.file, part.name)
    words = set(re.findall(r"[\w:./-]*[\w-]", cause.replace("`", " ")))

    def mentions(edit: Edit) -> tuple[bool, bool, bool]:
        cells = [edit.row.get(name, "") for name in edit.changed] if edit.row else []
        values = {
            word for cell in cells for word in re.split(r"[ |]", cell) if not word.isdecimal()
        }
        keyed = any(key in words or (" " in key and key in cause) for key in edit.key[:2])
        valued = not words.isdisjoint(values)
        return keyed, valued, (keyed or valued) and edit.file == file

    best = max(map(mentions, edits), default=())
    found = [edit for edit in edits if mentions(edit) == best][:1] if any(best) else []
    in_file = [edit for edit in edits if edit.file == file]
    area = [edit for edit in edits if (edit.file, edit.key) == AREA]
    found = found or next((list(each) for each in (in_file, area, edits) if len(each) == 1), [])
    found = found or search(complaint)
    cause = cause.rstrip(".") + "."
    if not found and not faults:  # After another fault it may only follow from a row set aside.
        faults.add(Spot(layout.parts[file].name if file in layout.parts else ""), "", cause)
    for edit in found:
        columns = [name for name in edit.changed if name in words] or [
            name for name in edit.changed if edit.row and edit.row[name] in words - set(edit.key)
        ]
        new = edit.key not in layout.parts[edit.file].rows
        whole = new and not isinstance(layout.parts[edit.file], Settings)
        fallback = layout.parts[edit.file].key[:1] if whole else edit.changed
        faults.add(edit.spot, ", ".join(columns or fallback), cause)
    return found
