"""Giving orders, taking them back, and ending a phase."""

from fulda.engine.core.errors import quoted
from fulda.engine.core.sheets.sheet import Result
from fulda.engine.core.text import counted, decode
from fulda.play import choices, drafts, looking, orders, perils
from fulda.play.refusals import Declined
from fulda.play.visit import Player
from fulda.render.specs import ChangesSpec

from ...chat import markup, notices, reports, summaries
from ...chat.controls import add_lines, board_button, button, buttons, debrief_button, move_button
from ...chat.messages import MAX_UPLOAD_BYTES, Form, Message, Reply, TextFile
from ..call import Call, say
from ..table import command
from . import outcome
from .panel import panel, waiting_for

_NOT_NEEDED = "That `done` ended nothing: a step with no choice in it had been passed for you."


def write_typed_sheet(call: Call) -> None:
    """The sheet in the command and its attachment becomes the draft."""
    upload = call.request.upload
    if upload and len(upload.data) > MAX_UPLOAD_BYTES:
        raise Declined(f"That file is over the limit of {MAX_UPLOAD_BYTES // 1024} kB.")
    typed = markup.without_tokens(call.text)
    # A form opens with the draft in its box. Left as it was, that gives way to the file.
    if upload and typed.split() == call.player.draft.text.split():
        typed = ""
    parts = [typed, markup.scrub(decode(upload.data)) if upload else ""]
    drafts.write(call, "\n".join(filter(None, parts)))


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
        submit=button(player.match, title, submit),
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
def give_orders(call: Call) -> Reply:
    player = call.player
    if not call.text and not call.request.upload:
        text = (
            "That sheet is empty. Put orders after `orders`, split by `;`, or attach a text file."
        )
        rows = buttons(
            button(call.match, "Play by buttons", "status"),
            button(call.match, "Order words", "help orders"),
        )
        return Reply(
            False, Message(text=text, rows=rows), sheet_form(player, "Give orders", "orders")
        )
    write_typed_sheet(call)
    return _run_draft(call, echo=True)


@command("game run", "Carry out your draft", short=True)
def run_draft(call: Call) -> Reply:
    return _run_draft(call, echo=False)  # Its player has seen the draft, or chosen not to.


def _run_draft(call: Call, echo: bool) -> Reply:
    if call.request.stamp or not orders.spare_leading_done(call):
        return _run(call, echo)
    if not call.player.drafted_orders:
        return _not_needed(call)
    reply = _run(call, echo)
    reply.message.text = f"{_NOT_NEEDED}\n{reply.message.text}"
    return reply


def _not_needed(call: Call) -> Reply:
    again = " Send it again to end this one." if call.player.to_move else ""
    return Reply(True, panel(call, Message(text=_NOT_NEEDED + again)))


def _run(call: Call, echo: bool) -> Reply:
    answer = orders.run_draft(call)
    if isinstance(answer, orders.Held):
        reason = answer.reason.words(markup.name)
        return say(f"{reason} Your orders are kept as your draft.", ok=False)
    if isinstance(answer, orders.Faulty):
        return _refused(call.player, answer.lines)
    return carried_out(call, answer, from_draft=True, echo=echo)


@command("give", "Carry out one order from a button, leaving the draft alone", listed=False)
def give(call: Call) -> Reply:
    return carried_out(call, orders.give(call, call.text))


def faulty(result: Result) -> str:
    return f"Line {result.line.number}, {quoted(result.line.text, 80)}: {result.refusal}"


def _refused(player: Player, results: list[Result]) -> Reply:
    match = player.match
    message = Message(text="Nothing was done; your draft is kept.")
    lines = [faulty(result) for result in results]
    add_lines(message, lines, "errors.txt", lines[:10])
    first = results[0].line.number
    message.rows = buttons(
        move_button(player, f"Change line {first}", f"draft change {first}", primary=True),
        move_button(player, "Drop those lines", "draft mend"),
        button(match, "Draft", "draft"),
        button(match, "Back", "status"),
    )
    return Reply(False, message)


def carried_out(call: Call, ran: orders.Ran, from_draft: bool = False, echo: bool = True) -> Reply:
    """What came of the sheet, and how it was read. Without `echo`, only where that is news."""
    match, results = call.match, ran.run.results
    given = [order for result in results for order in result.understood]
    lines = outcome.happened(match.scenario, ran.events)
    message, count = Message(text=""), f"{counted(len(given), 'order')} carried out."
    echo = echo or bool(match.scenario.outline.teaches)  # A learner picks up the order words.
    if echo:
        add_lines(message, [f"`{order}`" for order in given], "orders.txt", [count])
    elif not lines and given:
        lines.append(count)
    if not echo and (read := outcome.readings(results)):
        shown = [f"`{order}`" for order in read[: outcome.READINGS]]
        if more := len(read) - len(shown):
            shown.append(f"and {more} more, in orders.txt")
            message.files.append(TextFile(filename="orders.txt", text="\n".join([*given, ""])))
        lines.append(f"Read as: {'; '.join(shown)}.")
    lines += [remark for result in results for remark in result.remarks]
    lines += [
        ("Skipped. " if result.status == "illegal" else "") + faulty(result)
        for result in results
        if result.refusal
    ]
    if kept := ran.run.having("kept"):
        left = f" {counted(len(kept), 'order')} left in your draft." if from_draft else ""
        lines.append(ran.run.pause + left)
    if ran.result:
        lines.append(summaries.verdict(match, ran.result))
    message.text = "\n".join(filter(None, [message.text, *lines]))
    if not ran.result and ran.question and perils.last_word(match.game):
        message.text += notices.warning(perils.facing(call.player))
    panel(call, message)
    if ran.logged.length:
        message.rows += buttons(button(match, "Details", "details {} {} {}".format(*ran.logged)))
    return Reply(True, message)


@command("undo", "Take back orders, as far as the last die", "count", "A number, or phase")
def undo_orders(call: Call) -> Reply:
    call.mover_for("undo")
    word = call.keys[0] if call.keys else "1"
    number = word.isdecimal() and len(word) < 6 and int(word) > 0
    if not number and word not in ("phase", "all"):
        raise Declined("`undo` takes a number of orders, or `phase`.")
    undone = orders.undo(call, int(word) if number else None)
    message = Message(text=f"Undone: {counted(len(undone), 'order')}.")
    add_lines(message, [f"`{order}`" for order in undone], "undone.txt", [])
    return Reply(True, panel(call, message))


@command(
    "done",
    "End the phase, or your own part of it in a team",
    "anyway",
    "anyway: take the defaults for what is still open",
)
def done(call: Call) -> Reply:
    if call.keys not in ([], ["anyway"]):
        raise Declined("Say `done`, or `done anyway`.")
    # A button was made for the question that it ends; a typed word may be for the one before.
    if not call.request.stamp and orders.spare_done(call):
        return _not_needed(call)
    player = call.mover
    answer = orders.done(call, anyway=bool(call.keys))
    if isinstance(answer, orders.Ran):
        return carried_out(call, answer)
    late = summaries.names(answer.awaited)
    if isinstance(answer, orders.PartDone):
        return say(answer.said(late))
    rows = buttons(
        move_button(player, "Done anyway", "done anyway", primary=True),
        button(player.match, "Back", "status"),
    )
    text = f"Before you finish: {answer.said(late)}. `done anyway` goes ahead."
    return say(text + notices.warning(answer.perils), rows, ok=False)


@command("status", "Where the game stands, and buttons to play it")
def status(call: Call) -> Reply:
    match = call.match
    record = match.record
    if not record.state and not record.result:
        return say(
            f"{summaries.introduction(match)}\n{summaries.roster(match)}",
            summaries.join_buttons(match),
        )
    lines = [f"**{match.scenario.outline.name}** · {summaries.roster(match)}"]
    if record.result:
        lines.append(f"Game over. {summaries.verdict(match, record.result)}")
        return say(
            "\n".join(lines),
            buttons(debrief_button(match), board_button(match) if record.state else None),
        )
    view, player = looking.view(call), call.seated
    lines += [reports.standing(view), " ".join(match.scenario.title.holdings(match.game))]
    # Whoever presses Play on their move has come for the question.
    brief = player and player.to_move and call.request.stamp and call.keys != ["all"]
    message = Message(text="" if brief else "\n".join(filter(None, lines)))
    message.rows = summaries.join_buttons(match)
    if not player:
        message.text += f"\n{waiting_for(match)}"
        message.rows += buttons(
            button(match, "Map", "map"), button(match, "Log", "log"), board_button(match)
        )
        return Reply(True, message)
    message.text += notices.warning(perils.drafted(player), bool(player.drafted_orders))
    if (recap := match.game.state.recap) and player.to_move and not record.acted:
        message.pictures.append(
            ChangesSpec(view=view, caption="Since your last sitting", marks=recap, limit=2)
        )
    panel(call, message)
    if brief:
        message.rows += buttons(button(match, "Score and stocks", "status all"))
    return Reply(True, message)


@command("pick", "Show the choices that follow earlier ones", listed=False)
def pick(call: Call) -> Reply:
    page, *picks = call.text.split() or [""]
    if not page.isdecimal() or len(page) > 4:
        raise Declined("`pick` is sent by buttons. `status` shows them.")
    call.mover_for("pick")
    return Reply(True, panel(call, Message(text=""), picks, int(page)))


@command("attend", "Narrow the buttons to one front, or to none", listed=False)
def attend(call: Call) -> Reply:
    choices.attend(call, call.text)
    return Reply(True, panel(call, Message(text="")))


def stale(call: Call) -> Reply:
    message = Message(text="That button is stale: the game or your draft has changed since.")
    return Reply(False, panel(call, message) if call.seated else message)
