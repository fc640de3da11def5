"""Calling a moderator about a rule."""

from fulda.engine import cases
from fulda.engine.core.text import first_word
from fulda.play import directory, durations
from fulda.play.games import clocks
from fulda.play.refusals import Declined
from fulda.play.tournaments.event import organisers

from ...chat import markup, posts
from ...chat.controls import board_button, buttons
from ...chat.messages import Message, Reply, TextFile
from ..call import Call, say
from ..reference import cite, look_up
from ..table import command

_COMPLAINT = 300


@command(
    "game dispute",
    "Stop the clock and call a moderator about a rule",
    "rule",
    "Its number, then what is wrong",
)
def dispute(call: Call) -> Reply:
    player = call.player
    match = player.match
    query, complaint = first_word(markup.without_tokens(call.text))
    rules = look_up(match.scenario.title, query) if query else []
    if not rules:
        raise Declined(
            "Name the rule, as in `game dispute 5.3 why…`. `rules WORD` finds its number."
        )
    if "dispute" in match.record.timing.stops:
        raise Declined("A dispute is already open.")
    if until := clocks.hold_for_dispute(match, player.side):
        match.record.disputer = player.seat.player
    named = directory.server(call.tx, match.workspace).moderators
    moderators = [
        m
        for m in dict.fromkeys([*organisers(call.tx, match.record.terms), *named])
        if not match.record.sides_ever(m)
    ]
    lines = [
        f"It starts again {markup.moment(until)} at the latest." if until else "",
        markup.plain(complaint[:_COMPLAINT]),
        cite(rules[0]),
        " ".join(map(markup.mention, moderators))
        or "No moderator is named here; please fetch an admin.",
        "A moderator who is not playing can `mod rollback` or `mod correct`, then `mod resume`. "
        "`fulda case` runs the attached position.",
    ]
    case = TextFile(filename="dispute.toml", text=cases.from_game(match.game, None, rules[0].rule))
    message = Message(text="\n".join(filter(None, lines)), files=[case], ping=moderators)
    message.rows = buttons(board_button(match))
    clock = "the clock is stopped" if until else "the clock runs on"
    posts.announce(match, f"{player.tag} disputes rule {rules[0].rule}, and {clock}.", message)
    if until:
        return say("The dispute is posted. `game resume` withdraws it.")
    return say(
        "The dispute is posted. It stops no clock, as time has run out or your side's disputes "
        f"have had their {durations.spoken(clocks.DISPUTES)}. A moderator can still `mod pause`."
    )
