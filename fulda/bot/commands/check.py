"""`mod check`: tries, on the real platform, each thing that a game needs of it."""

import re
from collections.abc import Callable

from fulda.play.games import annexes
from fulda.play.refusals import Declined, TryLater
from fulda.render.specs import Bar, BarsSpec, Spec

from ..chat import markup
from ..chat.controls import buttons
from ..chat.messages import Action, Form, Message, Reply, TextFile, Undeliverable
from .call import Call, say
from .table import command

_STAMP = "check"
"""Shows that a step came by its button or its form, and was not typed."""
_SAMPLE = "Köln & 東京 <b> *1*"
_FILE = TextFile(filename="fulda-check.txt", text=f"{_SAMPLE}\n")
_PICTURES: list[Spec] = [
    BarsSpec(
        title=f"Picture {number} of 2",
        groups={"A test": [Bar(label=str(n), actual=n, expected=2) for n in (1, 2, 3)]},
    )
    for number in (1, 2)
]
_BUTTON = Action(label="Test the button", command="mod check button", stamp=_STAMP, primary=True)
_OPEN = Action(label="Test the form", command="mod check form", stamp=_STAMP, primary=True)
_FORM = Form(
    title="A test",
    label="Leave this as it is, and attach a file",
    value=_SAMPLE,
    submit=Action(label="Send", command="mod check sent", stamp=_STAMP),
)
_DEAD_BUTTON = {
    "discord": "clear the Interactions Endpoint URL in the Developer Portal",
    "slack": "turn on Interactivity in the app's settings, and over HTTP give it its request URL",
}
_NO_DOWNLOAD = {
    "discord": "let this host reach cdn.discordapp.com",
    "slack": "give the app the files:read scope, and let this host reach files.slack.com",
}


@command(
    "mod check",
    "Try posts, buttons, forms and the rest from this channel",
    "step",
    "Leave it empty",
    form="form",
    upload=True,
)
def check(call: Call) -> Reply:
    if call.workspace.platform not in _DEAD_BUTTON:
        raise Declined("`mod check` is for Discord and Slack. `fulda doctor` checks this machine.")
    step = call.keys[0] if call.keys and call.request.stamp == _STAMP else ""
    if step == "button":
        return say(
            f"**Button:** working.\nNow press **{_OPEN.label}** and attach any small file, such as "
            f"`{_FILE.filename}`. If I cannot fetch it, {_NO_DOWNLOAD[call.workspace.platform]}.",
            buttons(_OPEN),
        )
    if step == "form":
        text = (
            "**Form:** not working. It must open within 3 seconds, so try again. If it keeps "
            "failing, the bot's log gives the cause, or else the host is too slow."
        )
        return Reply(True, Message(text=text, rows=buttons(_OPEN)), _FORM)
    if step == "sent":
        return say(f"{_form_line(call)}\n{_file_line(call)}", buttons(_OPEN))
    if call.request.upload:
        return say(_file_line(call))
    return _unaided(call)


def _form_line(call: Call) -> str:
    if re.fullmatch(rf"sent\s+{re.escape(_SAMPLE)}\s*", call.text):
        return "**Form:** working."
    return (
        "**Form:** it arrived, but not with the text that I put in it. "
        "If you did not change that, orders may be garbled too: please report it."
    )


def _file_line(call: Call) -> str:
    if upload := call.request.upload:
        return f"**File download:** working. I read {len(upload.data):,} bytes."
    return "**File download:** not tried, as no file was attached."


def _unaided(call: Call) -> Reply:
    """All that needs nothing of the moderator."""
    rooms, channel, me = call.services.rooms, call.request.channel, call.person.id

    def nonce(part: str) -> str:
        return f"{call.request.id}:{part}"

    def post() -> None:
        text = f"{markup.mention(me)}: this is a test of Fulda, with a file."
        rooms.try_post(channel, Message(text=text, files=[_FILE], ping=[me]), nonce("post"))

    def gallery() -> None:
        text = f"A test of two pictures in one post.\n{markup.mention(me)}: press the button."
        message = Message(text=text, pictures=_PICTURES, rows=buttons(_BUTTON), ping=[me])
        rooms.try_post(channel, message, nonce("gallery"))

    def thread() -> None:
        opened = rooms.open_channel(channel, "Fulda check", [me])
        rooms.try_post(opened, Message(text="A game could be played here."), nonce("thread"))
        if channel.workspace.platform in annexes.PLATFORMS:
            try:
                rooms.admit(opened, me)
            finally:
                rooms.archive(opened)

    def whisper() -> None:
        message = Message(text="This is a test of Fulda's direct messages.")
        rooms.try_whisper(channel.workspace, me, message, nonce("whisper"))

    parts: dict[str, Callable[[], list[str] | None]] = {
        "Permissions": lambda: rooms.problems(channel, opening=True),
        "Post": post,
        "Gallery": gallery,
        "Thread": thread,
        "Direct message": whisper,
    }
    if address := rooms.board_address():
        parts["Board"] = rooms.board_faults
    found = {part: _faults(attempt) for part, attempt in parts.items()}
    lines = [
        f"**{part}:** "
        + (f"not working. {markup.plain(' '.join(faults))}" if faults else "working.")
        for part, faults in found.items()
    ]
    if not address:
        lines.append("**Board:** off. To play in a browser too, set `FULDA_PUBLIC_URL`.")
    lines.append(
        f"Now press **{_BUTTON.label}**, {'below' if found['Gallery'] else 'under the pictures'}. "
        f"If nothing happens, {_DEAD_BUTTON[channel.workspace.platform]}."
    )
    return say("\n".join(lines), buttons(_BUTTON) if found["Gallery"] else [])


def _faults(attempt: Callable[[], list[str] | None]) -> list[str]:
    try:
        return attempt() or []
    except Undeliverable as error:
        return [str(error)]
    except TryLater as error:
        return [f"{error} This may pass, so check again."]
    except TimeoutError:
        return ["No answer came in time. Check this host's network."]
