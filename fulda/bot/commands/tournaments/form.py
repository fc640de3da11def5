"""The form for a new tournament: a labelled line for each term, read as `tournament new` is."""

import re

from fulda.engine.core.errors import quoted
from fulda.engine.core.text import fold, listed, tidy
from fulda.play import durations
from fulda.play.refusals import Declined

from ...chat.messages import Action, Form, Message, Reply

_FIELDS = {
    "name": ("", "anything"),
    "format": ("swiss", "swiss, round-robin or knockout"),
    "scenario": ("brezhnev-blitz", "as `new` lists them"),
    "clock": ("48h", "for each sitting"),
    "mirrored": ("no", "yes for two games a pairing, one on each side"),
    "teams": ("1", "players a side"),
    "rounds": ("", "in a Swiss; blank to suit the field"),
    "deadline": ("", "for each round, such as 14d; blank to suit the clock"),
    "options": ("", "such as fast, no-staff or optional rules"),
}
"""What each starts as, and what it takes."""
_NEEDED = ("name", "format", "scenario")
_LABELLED = re.compile(rf"\s*({'|'.join(_FIELDS)})\s*:(.*)", re.IGNORECASE)
_NEXT_FIELD = re.compile(r"[\r\n]+|;(?=\s*\w+\s*:)")
_NOTE = re.compile(r"(^|\s)#\s.*")


def offer(scenarios: str) -> Reply:
    """Where there are no forms, the message shows the same one to type."""
    lines = [f"{field}: {start}" for field, (start, _) in _FIELDS.items()]
    notes = [takes.replace("`", "") for _, takes in _FIELDS.values()]
    value = "\n".join([lines[0], *map("{}  # {}".format, lines[1:], notes[1:])])
    submit = Action(label="Open it", command="tournament new")
    form = Form(
        title="New tournament", label="Give it a name, and its terms", value=value, submit=submit
    )
    text = [
        "Write `tournament new NAME FORMAT SCENARIO`, or give its terms by name:",
        "`tournament new name: Spring Cup; format: swiss; scenario: brezhnev-blitz; clock: 48h`",
        *(f"`{field}`: {takes}" for field, (_, takes) in list(_FIELDS.items())[1:]),
        f"Scenarios: {scenarios}.",
    ]
    return Reply(False, Message(text="\n".join(text)), form)


def fields(text: str) -> dict[str, str]:
    """Empty unless the text is a form: `Name: the Cup swiss brezhnev` is only a name."""
    lines = [tidy(line) for line in _NEXT_FIELD.split(text) if line.strip()]
    if sum(bool(_LABELLED.match(line)) for line in lines) < 2:
        return {}
    found: dict[str, str] = {}
    for line in lines:
        if not (labelled := _LABELLED.match(line)):
            known = listed([f"`{field}:`" for field in _FIELDS], "or", limit=len(_FIELDS))
            raise Declined(f"{quoted(line)} is not a line of the form. Each starts with {known}.")
        field = labelled[1].casefold()
        if field in found:
            raise Declined(f"The form has `{field}:` twice.")
        found[field] = (labelled[2] if field == "name" else _NOTE.sub("", labelled[2])).strip()
    return found


def typed(found: dict[str, str]) -> str:
    """The form on one line, to mend and send again."""
    return "; ".join(f"{field}: {value}" for field, value in found.items())


def settings(found: dict[str, str]) -> str:
    """What would follow the scenario in a typed command."""
    if missing := [f"`{field}`" for field in _NEEDED if not found.get(field)]:
        raise Declined(f"The form needs its {listed(missing)}.")
    mirrored = fold(found.get("mirrored", ""))
    if mirrored not in ("", "yes", "no"):
        raise Declined("`mirrored` is `yes` or `no`.")
    for field in ("clock", "deadline"):
        if fold(found.get(field, "")) not in ("", "none"):
            durations.parse(found[field])  # Its refusal names the value; the command's would not.
    valued = ("clock", "teams", "rounds", "deadline")
    words = [f"{field} {found[field]}" for field in valued if found.get(field)]
    return " ".join([*words, "mirrored" * (mirrored == "yes"), found.get("options", "")])
