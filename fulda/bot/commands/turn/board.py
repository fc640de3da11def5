"""The way from chat to the board."""

from fulda.play.refusals import Declined
from fulda.web import links

from ...chat import markup
from ...chat.controls import button, buttons
from ...chat.messages import Link, Message, Reply
from ..call import Call
from ..table import command
from . import maps

_USES = ["watch", "reset"]


@command(
    "game board",
    "Get your private link to the board in a browser",
    "which",
    "watch for a link that you can share; reset to end your earlier links",
    complete=lambda call: _USES,
    short=True,
)
def board(call: Call) -> Reply:
    match, use = call.match, " ".join(call.keys)
    record = match.record
    if use not in ("", *_USES):
        raise Declined("Send `board` alone, `board watch` or `board reset`.")
    if not (address := call.services.rooms.board_address()):
        if use:
            raise Declined("This bot has no public address, so it gives no links. Try `map full`.")
        return maps.full_map(call)
    if use == "reset":
        call.require("game board (reset)")
        links.revoke(call.tx, record, match.player(call.person))
    name = f"**{markup.plain(match.scenario.outline.name)}.**"
    if use == "watch" or not record.sides_of(call.person.id):
        text = f"{name} Anyone with this link can watch, during the game and after it."
        link = Link(label="Watch the board", url=address + links.for_watchers(call.tx, record))
        return Reply(True, Message(text=text, link=link))
    path = links.for_player(call.tx, record, match.player(call.person))
    text = (
        f"{name} {'Your earlier links are ended. ' if use else ''}Keep this link to yourself: "
        "whoever opens it within the hour plays as you."
    )
    rows = buttons(button(match, "Link for watchers", "game board watch"))
    link = Link(label="Open the board", url=address + path)
    return Reply(True, Message(text=text, link=link, rows=rows))
