"""The private draft: editing it, seeing what it would do, and having the staff write it."""

from fulda.engine.core import preview, sheet
from fulda.engine.core.errors import quoted
from fulda.engine.core.orders import Phrase
from fulda.engine.core.preview import Preview
from fulda.engine.core.text import counted, first_word, listed, refuse_half_struck, split_sheet
from fulda.play.games import fronts, teams
from fulda.play.refusals import Declined
from fulda.render.specs import ChangesSpec

from ...chat import markup
from ...chat.controls import LINES_IN_POST, Row, add_lines, buttons, choices
from ...chat.messages import Form, Message, Reply, TextFile
from ..call import Call, Player, say
from ..table import command
from .panel import offered_order, open_lines, panel
from .playing import complete_order, faulty, give_at_once, sheet_form, typed_sheet

_EDITS = "add ORDER, change N, drop N, edit, mend, clear or restore"


def _draft_rows(player: Player) -> list[Row]:
    match = player.match
    return buttons(
        player.action("Run", "run", primary=True),
        match.action("Preview", "preview"),
        match.action("Change line", "draft lines"),
        match.action("Edit", "draft edit"),
    ) + buttons(player.action("Clear", "draft clear"), match.action("Back", "status"))


def _with_sheet(message: Message, text: str, numbered: bool) -> None:
    lines = text.replace("`", "'").split("\n")
    if len(lines) > 2 * LINES_IN_POST:
        message.files.append(TextFile(filename="draft.txt", text=text + "\n"))
        message.text += f"\nIts {len(lines)} lines are in draft.txt."
    else:
        shown = [f"{n}. {line}" for n, line in enumerate(lines, 1)] if numbered else lines
        message.text += "\n```\n" + "\n".join(shown) + "\n```"


def _show(player: Player, lead: str = "Your draft:") -> Reply:
    match, draft = player.match, player.draft
    if not draft.text:
        restore = player.action("Restore the last one", "draft restore") if draft.shelved else None
        rows = buttons(
            match.action("Back", "status"), match.action("Write one", "draft edit"), restore
        )
        return say("Your draft is empty.", rows)
    message = Message(text=lead, rows=_draft_rows(player))
    _with_sheet(message, draft.text, numbered=True)
    return Reply(True, message)


@command(
    "game draft", "See or edit your draft", "edit", _EDITS, form=r"edit|change \d+", short=True
)
def draft(call: Call) -> Reply:
    player = call.player
    verb, rest = first_word(markup.without_tokens(call.text))
    match verb.casefold():
        case "":
            return _show(player)
        case "add":
            return _add(player, rest)
        case "edit":
            return Reply(
                True, _show(player).message, sheet_form(player, "Edit the draft", "preview")
            )
        case "lines":
            return _line_menus(player, int(rest) if rest.isdecimal() and len(rest) < 4 else 0)
        case "change" | "drop":
            return _change(player, rest, drop=verb.casefold() == "drop")
        case "mend":
            return _mend(call.mover)
        case "clear" | "restore":
            player.write_draft(
                player.draft.shelved if verb.casefold() == "restore" else "", shelve=True
            )
            return _show(player)
    raise Declined(f"`draft` takes {_EDITS}.")


def _add(player: Player, text: str) -> Reply:
    before, whole = open_lines(player), split_sheet(player.draft.text)
    added = [line.text for line in sheet.read_sheet(text)]
    lines = [line.text for line in before] + added + [line.text for line in whole[len(before) :]]
    player.write_draft("\n".join(line.text for line in split_sheet("\n".join(lines))))
    lead = Message(text=f"Added to your draft: {listed([quoted(line, 80) for line in added])}.")
    return Reply(True, panel(player, lead))


@command("offered", "Use an offer whose order is too long for its button", listed=False)
def offered(call: Call) -> Reply:
    player = call.mover
    fingerprint, *picks = call.text.split() or [""]
    order, question = offered_order(player, fingerprint, picks), player.game.question
    if not order or not question:
        raise Declined("That choice is no longer on offer. `status` shows the buttons.")
    if question.drafted:
        return _add(player, order)
    return give_at_once(player, sheet.read_sheet(order))


def _line_menus(player: Player, page: int) -> Reply:
    lines = [line for line in split_sheet(player.draft.text) if line.text]
    if not lines:
        return _show(player)
    rows: list[Row] = []
    for verb in ("change", "drop"):
        actions = [
            player.action(
                f"{verb.capitalize()} {line.number}. {line.text}", f"draft {verb} {line.number}"
            )
            for line in lines
        ]
        rows += choices(
            f"{verb.capitalize()} a line",
            actions,
            page,
            lambda label, to: player.match.action(label, f"draft lines {to}"),
        )
    text = (
        "Choose a line to retype, or one to drop; a dropped move can be picked afresh by buttons."
    )
    return say(text, rows + buttons(player.match.action("Back", "draft")))


def _change(player: Player, text: str, drop: bool) -> Reply:
    number, replacement = first_word(text)
    lines = player.draft.text.split("\n") if player.draft.text else []
    if not (number.isdecimal() and len(number) < 5 and 1 <= int(number) <= len(lines)):
        raise Declined(f"Give a line number; your draft has {counted(len(lines), 'line')}.")
    index = int(number) - 1
    if not drop and not replacement:
        submit = player.action("Change", f"draft change {number}")
        form = Form(
            title=f"Change line {number}", label="The order", value=lines[index], submit=submit
        )
        how = (
            f"Line {number} is {quoted(lines[index], 200)}. Type `draft change {number} NEW ORDER`."
        )
        return Reply(True, Message(text=how), form)
    refuse_half_struck([line._replace(number=index + 1) for line in split_sheet(replacement)])
    lines[index : index + 1] = [] if drop else [replacement]
    player.write_draft("\n".join(line.text for line in split_sheet("\n".join(lines))))
    return _show(player)


def _mend(player: Player) -> Reply:
    lines = split_sheet(player.draft.text)
    failed = {result.line.number for result in sheet.check(player.game, player.side, lines)}
    player.write_draft(
        "\n".join(line.text for line in lines if line.number not in failed), shelve=True
    )
    return _show(player, f"Dropped {counted(len(failed), 'line')}. Your draft:")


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
        player.write_draft(typed_sheet(call), shelve=True)
    lines = split_sheet(player.draft.text)
    if not any(line.words for line in lines):
        raise Declined("Your draft is empty. Put a sheet after `preview`, or try `suggest`.")
    if not player.to_move:
        return _show(player, "It is not your move, so this cannot be checked yet. Your draft:")
    shown = preview.preview(player.game, player.side, lines)
    message = Message(text="**Preview.** Nothing has happened yet.", rows=_draft_rows(player))
    add_lines(message, *_explained(shown))
    _illustrate(player, shown, message)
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
            notable += new if risky else []
        if result is undo_ends:
            new.append(f"Undo ends at line {number}.")
            notable.append(new[-1])
        lines += new
    return lines, "preview.txt", notable


def _illustrate(player: Player, shown: Preview, message: Message) -> None:
    if shown.unsupplied:
        message.text += f"\n**Out of supply afterwards:** {listed(shown.unsupplied, limit=12)}."
    if shown.marks:
        view, caption = player.game.view(player.side), f"Draft: {player.match.heading}"
        message.pictures.append(ChangesSpec(view=view, caption=caption, marks=shown.marks, limit=3))


def _with_staff(call: Call) -> Player:
    if not call.running.record.terms.staff_allowed:
        raise Declined("The staff's help is barred in this game.")
    return call.mover


@command(
    "suggest",
    "Have the staff draft this phase",
    "objective",
    "Optional: toward a place; a front; or all, for teammates' units too",
)
def suggest(call: Call) -> Reply:
    player = _with_staff(call)
    phrase = Phrase(player.game, player.side, call.words, "suggest toward PLACE")
    game, units = player.game, player.game.commanded
    if keys := fronts.named(player.match.scenario, call.words):
        units, phrase.words = fronts.units_on(game, keys), []
    elif not phrase.flag("all") and player.senior:
        units = teams.undelegated(player.match, player.side)
    objective = phrase.spot() if phrase.flag("toward", "towards", "to") or phrase.words else ()
    with teams.commanding(game, units):
        advice = call.services.staff.suggest(game, player.side, objective)
    if not advice.lines:
        return say(f"The staff has nothing for your units to do. {advice.plan}")
    player.write_draft("\n".join(advice.lines), shelve=True)
    if player.match.record.terms.event:
        player.match.write(
            {"kind": "notice", "text": f"The staff drafts a phase for {player.tag}."}
        )
    message = Message(
        text=f"**The staff suggests:** {advice.plan}\nIt is your draft; `draft` gives reasons.",
        rows=_draft_rows(player),
    )
    # Without its comments, which would swallow the rest if the sheet were pasted on one line.
    bare = "\n".join(line.partition("#")[0].rstrip() for line in advice.lines)
    _with_sheet(message, bare, numbered=False)
    _illustrate(
        player, preview.preview(player.game, player.side, split_sheet(player.draft.text)), message
    )
    return Reply(True, message)


@command("auto", "Have the staff play the rest of your sitting")
def auto(call: Call) -> Reply:
    player = _with_staff(call)
    match = player.match
    player.write_draft("", shelve=True)
    match.record.auto = True
    match.write({"kind": "notice", "text": f"{player.tag} hands this sitting to the staff."})
    match.schedule("staff", call.tx.now)
    return say("The staff will finish your sitting, and report in the channel.")
