"""Packs in chat: a scenario's data out as spreadsheets, and a moderator's edited copy in."""

import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from fulda.engine import registry
from fulda.engine.core.errors import quoted
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.text import counted, fold, listed, tidy
from fulda.packs import export, limits
from fulda.packs.bases import base_of, stated
from fulda.packs.check import Earlier, check
from fulda.packs.differences import Difference, differences, summary
from fulda.packs.faults import PackError, nearest
from fulda.packs.pictures import pictures_of
from fulda.packs.schema.layout import Layout, layout_of
from fulda.packs.schema.settings import BASE
from fulda.packs.spreadsheets import unpacking
from fulda.play.games import library, server_packs
from fulda.play.refusals import Declined

from ..chat import markup
from ..chat.controls import add_lines, buttons
from ..chat.messages import Action, BinaryFile, Form, Message, Reply
from .call import Call, say
from .seats import catalogue
from .table import command

MAX_NAME = 24
_NAME = re.compile(rf"[a-z0-9][a-z0-9-]{{0,{MAX_NAME - 1}}}")
_PASTED = "rows:"
"""What follows it is a table, pasted into the form."""
_WAIT_SECONDS = 20
_AT_WORK = threading.Lock()


@contextmanager
def _alone() -> Iterator[None]:
    """One pack at a time in a process, which bounds the memory that they take."""
    if not _AT_WORK.acquire(timeout=_WAIT_SECONDS):
        raise Declined("Other packs are being read, so nothing was done. Try again shortly.")
    try:
        yield
    finally:
        _AT_WORK.release()


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,`'\"“”]+", tidy(markup.without_tokens(text[:200])).casefold())


def _names(call: Call) -> list[str]:
    return [
        p.name
        for p in server_packs.packs(call.tx, call.workspace)
        if fold(call.text) in fold(p.name)
    ]


def _named(call: Call) -> server_packs.Pack:
    name = [*_words(call.text), ""][0]
    if pack := server_packs.find(call.tx, call.workspace, name):
        return pack
    names = [each.name for each in server_packs.packs(call.tx, call.workspace)]
    cause = f"This server has no pack called {quoted(name)}." if name else "Name a pack."
    raise Declined(cause + nearest(name, names))


@command(
    "pack export",
    "A scenario's data as spreadsheets, to edit",
    "scenario",
    "A scenario or a pack; add a file's name, such as units, for that alone",
    complete=catalogue.complete,
)
def export_pack(call: Call) -> Reply:
    if not (words := _words(call.text)):
        raise Declined(f"Name a scenario or a pack: {catalogue.ids(call)}.")
    chosen = catalogue.chosen(call, words[0])
    with _alone():
        layout = layout_of(chosen.scenario.outline.id)
        data = chosen.scenario.files if chosen.pack else None
        if words[1:]:
            tables = export.as_files(layout, data)
            if (name := f"{words[1].removesuffix('.csv')}.csv") not in tables:
                raise Declined(f"`{chosen.id}` has no {quoted(name)}.{nearest(name, tables)}")
            files = {name: tables[name]}
        else:
            files = {
                f"{chosen.id}.xlsx": export.as_workbook(layout, data),
                f"{chosen.id}.zip": export.as_zip(layout, data),
            }
    what = f"{name} of `{chosen.id}`" if words[1:] else f"`{chosen.id}`, as a workbook and as CSV"
    text = (
        f"Here is {what}. Rows marked `reconstructed` are estimates. Edit what you like, and a "
        f"moderator can send it back with `pack upload NAME {layout.id}`."
    )
    attached = [BinaryFile(filename=name, data=content) for name, content in files.items()]
    return Reply(True, Message(text=text, files=[*attached]))


def _heading(text: str) -> tuple[str, str]:
    """The pack's name and its scenario, in either order; both may be left out."""
    scenarios = {fold(each): each for each in registry.outlines()}
    words = _words(text)
    bases = [scenarios[fold(word)] for word in words if fold(word) in scenarios]
    names = [word for word in words if fold(word) not in scenarios]
    if len(names) == 2 and not bases:
        registry.scenario_named(names[1])  # Says what may have been meant.
    name = names[0] if names else ""
    legal = not name or (_NAME.fullmatch(name) and fold(name) != catalogue.ABOUT)
    if len(names) > 1 or len(bases) > 1 or not legal:
        raise Declined(
            f"Write `pack upload NAME SCENARIO`. A name is one word of up to {MAX_NAME} letters, "
            f"digits and hyphens, and not a scenario's or `{catalogue.ABOUT}`."
        )
    return name, bases[0] if bases else ""


@command(
    "pack upload",
    "Moderator: add or change a pack, from a CSV file, a workbook or a zip",
    "name",
    "A name for the pack, then its scenario if the files do not say",
    form=r"[\w ,-]{0,80}",
    upload=True,
    upload_bytes=limits.UPLOAD_BYTES,
)
def upload(call: Call) -> Reply:
    heading, _, pasted = call.text.partition(_PASTED)
    (name, base), file = _heading(heading), call.request.upload
    if file and pasted.strip():
        raise Declined("Attach a file or paste rows, but not both.")
    if not file and not pasted.strip():
        again = " ".join(filter(None, ["pack upload", name, base, _PASTED]))
        form = Form(
            title="Upload a pack",
            label="Paste a table's header and rows",
            placeholder="handle,attack,defence",
            submit=Action(label="Check", command=again),
        )
        return Reply(False, Message(text="Attach a CSV file, an .xlsx workbook or a zip."), form)
    sent = (file.filename, file.data) if file else ("pasted", pasted.lstrip(" ").encode())
    try:
        with _alone():
            return _take(call, unpacking.from_upload(*sent), name, base)
    except PackError as error:
        message = Message(text=f"**Nothing was stored**: {counted(len(error.faults), 'error')}.")
        add_lines(message, error.lines, "errors.txt", error.lines[:12])
        return Reply(False, message)


def _take(call: Call, parcel: unpacking.Parcel, name: str, base: str) -> Reply:
    tx, workspace = call.tx, call.workspace
    if not name and parcel.grids:
        base = base_of(parcel, base)
        name = f"{base[: MAX_NAME - 5]}-pack"
    old = server_packs.find(tx, workspace, name)
    if not old and len(server_packs.packs(tx, workspace)) >= (
        most := call.services.limits.packs_per_server
    ):
        raise Declined(f"This server has reached its limit of {most} packs. `pack remove` one.")
    earlier = None
    if old and not base and not stated(parcel, BASE):
        base = old.base
    if old and parcel.single:
        if base_of(parcel, base) != old.base:
            raise Declined(f"`{old.name}` is a pack for `{old.base}`. Choose another name.")
        earlier = Earlier(server_packs.files(tx, workspace, old), old.whole)
    checked = check(parcel, base, earlier)
    outline, files = checked.scenario.outline, checked.scenario.files
    pack = server_packs.Pack(
        name=name,
        base=checked.layout.id,
        scenario_name=outline.name,
        turns=outline.turns,
        data=files.digest,
        changes=summary(checked.differences),
        whole=sorted(checked.whole),
    )
    server_packs.put(tx, workspace, pack, files)
    done = "is stored" if not old else "keeps its other files" if parcel.single else "is replaced"
    lines = [
        *checked.notes,
        *(["Games that are open keep the data that they have."] if old else []),
    ]
    return _shown(pack, done, checked.layout, checked.scenario, checked.differences, lines)


def _shown(
    pack: server_packs.Pack,
    state: str,
    layout: Layout,
    scenario: Scenario,
    found: Sequence[Difference],
    notes: Sequence[str] = (),
) -> Reply:
    library.lend(scenario.files)
    head = f"**Pack `{pack.name}` {state}**: `{pack.base}`, with {summary(found)}."
    message = Message(
        text="\n".join([head, *notes, f"`new {pack.name}` opens a game on it, in this server."]),
        pictures=pictures_of(layout, scenario, found),
        rows=buttons(Action(label="Open a game", command=f"new {pack.name} thread")),
    )
    lines = [str(each) for each in found]
    add_lines(message, lines, "differences.txt", lines[:12])
    return Reply(True, message)


@command("pack list", "This server's packs")
def list_packs(call: Call) -> Reply:
    if not (packs := server_packs.packs(call.tx, call.workspace)):
        return say("There are no packs here. `pack export SCENARIO` gives the files to make one.")
    lines = [f"`{p.name}`: {markup.plain(p.scenario_name)}, with {p.changes}." for p in packs]
    return say("\n".join(["**This server's packs.** `new NAME` plays one.", *lines]))


@command(
    "pack show", "How a pack differs from the built-in data", "name", "A pack", complete=_names
)
def show(call: Call) -> Reply:
    pack = _named(call)
    with _alone():
        layout, scenario = (
            layout_of(pack.base),
            server_packs.scenario(call.tx, call.workspace, pack),
        )
        found = differences(layout, scenario.files)
        return _shown(pack, f"(version {pack.data[:6]})", layout, scenario, found)


@command("pack remove", "Moderator: remove a pack", "name", "A pack, then yes", complete=_names)
def remove(call: Call) -> Reply:
    pack = _named(call)
    if _words(call.text)[1:] != ["yes"]:
        confirm = Action(label="Remove it", command=f"pack remove {pack.name} yes")
        ways = listed([f"`pack export {pack.name}` keeps a copy", f"`{confirm.command}` confirms"])
        return say(f"Remove `{pack.name}`? {ways}.", buttons(confirm), ok=False)
    server_packs.remove(call.tx, call.workspace, pack)
    return say(f"`{pack.name}` is removed. Games and tournaments that use it play on.")
