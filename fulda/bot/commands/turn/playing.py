"""Giving orders, taking them back, and ending a phase."""

from fulda.engine.core import sheet, undo
from fulda.engine.core.errors import quoted
from fulda.engine.core.sheet import Result, Run
from fulda.engine.core.text import Line, counted, decode, split_sheet
from fulda.play.games import ending, flow, seating, sheets, teams
from fulda.play.refusals import Declined
from fulda.render.specs import ChangesSpec

from ...chat import digest, markup, reports
from ...chat.controls import add_lines, buttons
from ...chat.messages import MAX_UPLOAD_BYTES, Form, Message, Reply
from ..call import Call, Player, say
from ..table import command
from .panel import panel, waiting_for

_ROUTINE = frozenset({"move", "arrival", "air", "declaration"})


def typed_sheet(call: Call) -> str:
    """The sheet in the command and its attachment, refused if past the limits."""
    upload = call.request.upload
    if upload and len(upload.data) > MAX_UPLOAD_BYTES:
        raise Declined(f"That file is over the limit of {MAX_UPLOAD_BYTES // 1024} kB.")
    parts = [markup.without_tokens(call.text), markup.scrub(decode(upload.data)) if upload else ""]
    return "\n".join(line.text for line in sheet.read_sheet("\n".join(filter(None, parts))))


def complete_order(call: Call) -> list[str]:
    """Finish the last word: a verb at the start of an order, a name after it."""
    match = call.started
    head, _, last = call.text.rpartition(" ")
    if not head or head.endswith(";"):
        verbs = match.scenario.title.orders_in(match.rules)
        names = [verb.words[0] for verb in verbs if verb.words[0].startswith(last)]
    else:
        found = match.scenario.names.starting(last, 60)
        names = [named.name for named in found if named.side in (None, call.viewer)]
    return [f"{head} {name}".strip() for name in names]


def sheet_form(player: Player, title: str, submit: str) -> Form:
    return Form(
        title=title,
        label="One order on each line",
        value=player.draft.text,
        placeholder="advance FORMATION toward PLACE\nattack PLACE\ndone",
        submit=player.match.action(title, submit),
    )


@command(
    "orders",
    "Give orders: one on each line, or split by ;",
    "sheet",
    "Leave it empty for a form",
    complete=complete_order,
    form="",
    upload=True,
)
def orders(call: Call) -> Reply:
    player = call.player
    if not call.text and not call.request.upload:
        text = (
            "That sheet is empty. Put orders after `orders`, split by `;`, or attach a text file."
        )
        rows = buttons(
            call.match.action("Play by buttons", "status"),
            call.match.action("Order words", "help orders"),
        )
        return Reply(
            False, Message(text=text, rows=rows), sheet_form(player, "Give orders", "orders")
        )
    player.write_draft(typed_sheet(call), shelve=True)
    return run_draft(call)


@command("game run", "Carry out your draft", short=True)
def run_draft(call: Call) -> Reply:
    if not any(line.words for line in split_sheet(call.player.draft.text)):
        raise Declined(
            "Your draft is empty. `suggest` fills it, and so do the buttons in `status`."
        )
    try:
        player = call.mover
    except Declined as refusal:
        return say(f"{refusal} Your orders are kept as your draft.", ok=False)
    lines = split_sheet(player.draft.text)
    run = _give(player, lines)
    if run.refused:
        return _refused(player, run, "Nothing was done; your draft is kept.")
    reply = _carried_out(player, run, keeps_rest=True)
    return Reply(True, panel(player, reply))


@command("give", "Carry out one order from a button, leaving the draft alone", listed=False)
def give(call: Call) -> Reply:
    return give_at_once(call.mover, sheet.read_sheet(call.text))


def give_at_once(player: Player, lines: list[Line]) -> Reply:
    run = _give(player, lines)
    if run.refused:
        raise Declined(str(run.results[0].refusal))
    return Reply(True, panel(player, _carried_out(player, run, keeps_rest=False)))


def _give(player: Player, lines: list[Line]) -> Run:
    trail = player.match.record.trail
    with trail.written_by(player.seat.player):
        return sheets.give(player.match, player.side, lines)


def faulty(result: Result) -> str:
    return f"Line {result.line.number}, {quoted(result.line.text, 80)}: {result.refusal}"


def _refused(player: Player, run: Run, lead: str) -> Reply:
    match = player.match
    message = Message(text=lead)
    lines = [faulty(result) for result in run.results]
    add_lines(message, lines, "errors.txt", lines[:10])
    first = run.results[0].line.number
    message.rows = buttons(
        player.action(f"Change line {first}", f"draft change {first}", primary=True),
        player.action("Drop those lines", "draft mend"),
        match.action("Draft", "draft"),
        match.action("Back", "status"),
    )
    return Reply(False, message)


def _carried_out(player: Player, run: Run, keeps_rest: bool) -> Message:
    """Store the sheet's effects, and say how each line was understood and what came of it."""
    match = player.match
    if keeps_rest:
        player.write_draft(sheets.rest(run, player.draft.text), leftover=True)
    events = flow.ran(match, player.side, run, player.tag)
    echoes, notes = [], []
    for result in run.results:
        echoes += [f"`{order}`" for order in result.understood]
        if result.refusal:
            notes.append(("Skipped. " if result.status == "illegal" else "") + faulty(result))
    if kept := run.having("kept"):
        left = f" {counted(len(kept), 'order')} left in your draft." if keeps_rest else ""
        notes.append(run.pause + left)
    message = Message(text="")
    add_lines(message, echoes, "orders.txt", [f"{counted(len(echoes), 'order')} carried out."])
    seen = [e for e in events if (not e.secret or e.side == player.side) and e.kind != "outcome"]
    # Routine that the channel has been told need not be said twice. Any result is wanted at once.
    unposted = set(map(id, player.game.state.phase_events))
    fresh = [e for e in seen if id(e) in unposted or e.secret or e.kind not in _ROUTINE]
    told, _ = digest.summary(match.scenario, fresh)
    message.text = "\n".join(filter(None, [message.text, *told, *notes]))
    if result_of_game := match.record.result:
        message.text += f"\n{ending.verdict(match, result_of_game)}"
    return message


@command("undo", "Take back orders, as far as the last die", "count", "A number, or phase")
def undo_orders(call: Call) -> Reply:
    player = call.mover
    match, trail = player.match, player.match.record.trail
    word = call.keys[0] if call.keys else "1"
    if word not in ("phase", "all") and not (
        word.isdecimal() and int(word[:6]) > 0 and len(word) < 6
    ):
        raise Declined("`undo` takes a number of orders, or `phase`.")
    count = int(word) if word.isdecimal() else max(len(trail.lines), 1)
    commanded = player.game.commanded
    public = trail.public
    if not trail.all_by(player.seat.player, count):
        call.require("undo (another's order)")
    earlier, undone = undo.undo(player.game, trail, count)
    match.replace_game(earlier)
    earlier.commanded = commanded
    told = [public.get(order, "an order") for order in undone]
    flow.log_orders(match, "undo", player.side, f"{player.tag} undoes", undone, told)
    flow.moved(match)
    message = Message(text=f"Undone: {counted(len(undone), 'order')}.")
    add_lines(message, [f"`{order}`" for order in undone], "undone.txt", [])
    return Reply(True, panel(player, message))


@command(
    "done",
    "End the phase, or your own part of it in a team",
    "anyway",
    "anyway: take the defaults for what is still open",
)
def done(call: Call) -> Reply:
    player = call.mover
    if call.keys not in ([], ["anyway"]):
        raise Declined("Say `done`, or `done anyway`.")
    question = player.game.question
    assert question
    if question.senior:
        call.require("done (for the side)")
    warnings = [question.left_open(player.game)]
    if player.senior and (late := teams.unfinished(player.match, player.side)):
        warnings.insert(0, f"you are still waiting for {teams.names(player.match, late)}")
    if any(line.words for line in split_sheet(player.draft.text)):
        warnings.append("your draft has not been run")
    if any(warnings) and not call.keys:
        rows = buttons(
            player.action("Done anyway", "done anyway", primary=True),
            player.match.action("Back", "status"),
        )
        text = f"Before you finish: {'; '.join(filter(None, warnings))}. `done anyway` goes ahead."
        return say(text, rows, ok=False)
    player.write_draft("", shelve=True)
    if player.senior:
        return give_at_once(player, split_sheet("done"))
    late = teams.finish(player.match, player.side, player.seat)
    after = f", once {teams.names(player.match, late)} can say the same" if late else ""
    return say(f"You have finished. Your senior commander ends the phase{after}.")


@command("status", "Where the game stands, and buttons to play it")
def status(call: Call) -> Reply:
    match = call.match
    record = match.record
    if not record.state and not record.result:
        return say(
            f"{seating.introduction(match)}\n{seating.roster(match)}", seating.join_buttons(match)
        )
    lines = [f"**{match.scenario.outline.name}** · {seating.roster(match)}"]
    if record.result:
        return say("\n".join([*lines, f"Game over. {ending.verdict(match, record.result)}"]))
    view = match.game.view(call.viewer)
    lines += [reports.standing(view), " ".join(match.scenario.title.holdings(match.game))]
    message, player = Message(text="\n".join(filter(None, lines))), call.seated
    message.rows = seating.join_buttons(match)
    if not player:
        message.text += f"\n{waiting_for(match)}"
        message.rows += buttons(match.action("Map", "map"), match.action("Log", "log"))
        return Reply(True, message)
    if (recap := match.game.state.recap) and player.to_move and not record.acted:
        message.pictures.append(
            ChangesSpec(view=view, caption="Since your last sitting", marks=recap, limit=2)
        )
    return Reply(True, panel(player, message))


@command("pick", "Show the choices that follow earlier ones", listed=False)
def pick(call: Call) -> Reply:
    page, *picks = call.text.split() or [""]
    if not page.isdecimal() or len(page) > 4:
        raise Declined("`pick` is sent by buttons. `status` shows them.")
    return Reply(True, panel(call.mover, Message(text=""), picks, int(page)))


@command("attend", "Narrow the buttons to one front, or to none", listed=False)
def attend(call: Call) -> Reply:
    player = call.player
    key = call.text if call.text in player.match.scenario.fronts else ""
    player.match.record.attending[player.seat.player] = key
    return Reply(True, panel(player, Message(text="")))


def stale(call: Call) -> Reply:
    message = Message(text="That button is stale: the game or your draft has changed since.")
    return Reply(False, panel(call.seated, message) if call.seated else message)
