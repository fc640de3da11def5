"""The private draft: editing it, and seeing what it would do."""

from fulda.engine.core.errors import quoted
from fulda.engine.core.sheets.preview import Preview
from fulda.engine.core.text import counted, first_word, listed, split_sheet
from fulda.play import drafts, orders, perils
from fulda.play.choices import choice
from fulda.play.refusals import Declined
from fulda.play.visit import Player
from fulda.render.specs import ChangesSpec

from ...chat import markup, notices
from ...chat.controls import LINES_IN_POST, Row, add_lines, button, buttons, choices, move_button
from ...chat.messages import Form, Message, Reply, TextFile
from ..call import Call, say
from ..table import command
from .panel import fingerprint, panel
from .playing import carried_out, complete_order, faulty, sheet_form, write_typed_sheet

_EDITS = "add ORDER, change N, drop N, edit, mend, clear or restore"


def draft_rows(player: Player) -> list[Row]:
    match = player.match
    return buttons(
        move_button(player, "Run", "run", primary=True),
        button(match, "Preview", "preview"),
        button(match, "Change line", "draft lines"),
        button(match, "Edit", "draft edit"),
    ) + buttons(move_button(player, "Clear", "draft clear"), button(match, "Back", "status"))


def _with_sheet(message: Message, text: str) -> None:
    lines = text.replace("`", "'").split("\n")
    if len(lines) > 2 * LINES_IN_POST:
        message.files.append(TextFile(filename="draft.txt", text=text + "\n"))
        message.text += f"\nIts {len(lines)} lines are in draft.txt."
    else:
        shown = [f"{n}. {line}" for n, line in enumerate(lines, 1)]
        message.text += "\n```\n" + "\n".join(shown) + "\n```"


def _show(player: Player, lead: str = "Your draft:") -> Reply:
    match, draft = player.match, player.draft
    if not draft.text:
        restore = (
            move_button(player, "Restore the last one", "draft restore") if draft.shelved else None
        )
        rows = buttons(
            button(match, "Back", "status"), button(match, "Write one", "draft edit"), restore
        )
        return say("Your draft is empty.", rows)
    message = Message(text=lead, rows=draft_rows(player))
    _with_sheet(message, draft.text)
    message.text += notices.warning(perils.drafted(player), drafted=True)
    return Reply(True, message)


@command(
    "game draft", "See or edit your draft", "edit", _EDITS, form=r"edit|change \d+", short=True
)
def draft(call: Call) -> Reply:
    player = call.player
    verb, rest = first_word(markup.without_tokens(call.text))
    match verb.casefold():
        case "":
            pass
        case "add":
            return _add(call, rest)
        case "edit":
            form = sheet_form(player, "Edit the draft", "preview")
            return Reply(True, _show(player).message, form)
        case "lines":
            return _line_menus(player, int(rest) if rest.isdecimal() and len(rest) < 4 else 0)
        case "change" | "drop":
            return _change(call, rest, drop=verb.casefold() == "drop")
        case "mend":
            return _show(player, f"Dropped {counted(drafts.mend(call), 'line')}. Your draft:")
        case "clear":
            drafts.clear(call)
        case "restore":
            drafts.restore(call)
        case _:
            raise Declined(f"`draft` takes {_EDITS}.")
    return _show(player)


def _add(call: Call, text: str) -> Reply:
    added = listed([quoted(line, 80) for line in drafts.add(call, text)])
    return Reply(True, panel(call, Message(text=f"Added to your draft: {added}.")))


@command("offered", "Use an offer whose order is too long for its button", listed=False)
def offered(call: Call) -> Reply:
    question = call.mover.game.question
    wanted, *picks = call.text.split() or [""]
    offers = choice(call, picks).offers
    on_offer = offers.offers if offers else ()
    order = next((o.order for o in on_offer if o.order and fingerprint(o) == wanted), None)
    if not order or not question:
        raise Declined("That choice is no longer on offer. `status` shows the buttons.")
    return _add(call, order) if question.drafted else carried_out(call, orders.give(call, order))


def _line_menus(player: Player, page: int) -> Reply:
    lines = [line for line in split_sheet(player.draft.text) if line.text]
    if not lines:
        return _show(player)
    rows: list[Row] = []
    for verb in ("change", "drop"):
        actions = [
            move_button(
                player,
                f"{verb.capitalize()} {line.number}. {line.text}",
                f"draft {verb} {line.number}",
            )
            for line in lines
        ]
        rows += choices(
            f"{verb.capitalize()} a line",
            actions,
            page,
            lambda label, to: button(player.match, label, f"draft lines {to}"),
        )
    text = (
        "Choose a line to retype, or one to drop; a dropped move can be picked afresh by buttons."
    )
    return say(text, rows + buttons(button(player.match, "Back", "draft")))


def _change(call: Call, text: str, drop: bool) -> Reply:
    word, replacement = first_word(text)
    number = int(word) if word.isdecimal() and len(word) < 5 else 0
    if drop or replacement:
        drafts.change(call, number, "" if drop else replacement)
        return _show(call.player)
    line, player = drafts.line(call, number), call.player
    submit = move_button(player, "Change", f"draft change {number}")
    form = Form(title=f"Change line {number}", label="The order", value=line, submit=submit)
    how = f"Line {number} is {quoted(line, 200)}. Type `draft change {number} NEW ORDER`."
    return Reply(True, Message(text=how), form)


@command(
    "preview",
    "See what a sheet or your draft would do, with no dice",
    "sheet",
    "It becomes your draft; leave it empty to see the draft",
    complete=complete_order,
    upload=True,
)
def show_preview(call: Call) -> Reply:
    player = call.player
    if call.text or call.request.upload:
        write_typed_sheet(call)
    if not player.drafted_orders:
        raise Declined("Your draft is empty. Put a sheet after `preview`, or try `suggest`.")
    if not (shown := drafts.check(call)):
        return _show(player, "It is not your move, so this cannot be checked yet. Your draft:")
    message = Message(text="**Preview.** Nothing has happened yet.", rows=draft_rows(player))
    add_lines(message, *_explained(shown))
    illustrate(player, shown, message)
    return Reply(not shown.run.refused, message)


def _explained(shown: Preview) -> tuple[list[str], str, list[str]]:
    """Every line, a name for the file that a long list goes in, and the lines that need a look."""
    lines, notable = [], []
    undo_ends = next((r for r in shown.run.results if r.revealed), None)
    for result in shown.run.results:
        number = result.line.number
        told = shown.forecasts.get(number, {})
        if result.refusal and result.status != "kept":
            new = [("**Refused.** " if result.status == "illegal" else "") + faulty(result)]
            notable += new
        elif result.status == "kept":
            new = [f"{number}. {quoted(result.line.text, 80)} depends on the dice before it."]
        else:
            new = [
                f"{number}. `{order}`"
                + (f": {told[order].text}" if order in told and told[order].text else "")
                for order in result.understood
            ]
            risky = any(f.chances or any(m.doubtful for m in f.marks) for f in told.values())
            new += result.remarks
            notable += new if risky else []
        if result is undo_ends:
            new.append(f"Undo ends at line {number}.")
            notable.append(new[-1])
        lines += new
    return lines, "preview.txt", notable


def illustrate(player: Player, shown: Preview, message: Message) -> None:
    if shown.unsupplied:
        message.text += f"\n**Out of supply afterwards:** {listed(shown.unsupplied, limit=12)}."
    message.text += notices.warning(perils.drafted(player), drafted=True)
    if shown.marks:
        view, caption = player.game.view(player.side), f"Draft: {player.match.heading}"
        message.pictures.append(
            ChangesSpec(view=view, caption=caption, marks=shown.marks, limit=3, close_ups=True)
        )
