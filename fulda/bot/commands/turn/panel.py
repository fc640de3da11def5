"""A player's private control panel: what is asked of them, a map, and buttons for all of it."""

import re
import zlib
from collections.abc import Sequence

from fulda.engine.core.standing import PRESETS
from fulda.engine.core.steps import Offer, Offers
from fulda.engine.core.text import counted
from fulda.play.choices import Choice, choice
from fulda.play.games import teams
from fulda.play.games.match import Match
from fulda.play.visit import Player
from fulda.render.specs import MapSpec, Spec, TableSpec

from ...chat import markup, notices, reports, summaries
from ...chat.controls import Row, board_button, button, buttons, choices, move_button
from ...chat.messages import MAX_ACTION, Action, Message
from ..call import Call

_TERMS_AT_ONCE = 3


def panel(visit: Call, message: Message, picks: Sequence[str] = (), page: int = 0) -> Message:
    """Add what the player can do next to a reply."""
    match, player = visit.match, visit.seated
    assert player
    lines = [message.text, *_briefing(player)]
    if match.running and player.to_move and not match.record.auto:
        lines += _ask(player, choice(visit, picks), message, picks, page, not visit.request.stamp)
    elif match.running:
        lines.append(waiting_for(match))
        message.rows += buttons(
            button(match, "Map", "map"),
            button(match, "Standing orders", "standing"),
            board_button(match),
        )
    lines += _explanations(match, "\n".join(lines))
    message.text = "\n".join(filter(None, lines))
    return message


def waiting_for(match: Match) -> str:
    record = match.record
    assert record.waiting
    who = "the staff" if record.auto else teams.awaited(match, record.waiting, markup.name)
    return f"**{match.heading}**: waiting for {who}. {summaries.due_note(match)}".strip()


def _ask(
    player: Player, asked: Choice, message: Message, picks: Sequence[str], page: int, typing: bool
) -> list[str]:
    """The deadline is said as a sitting opens, and an example is for someone who types."""
    match, offers = player.match, asked.offers
    due = "" if match.record.acted and message.text else summaries.due_note(match)
    lines = [" · ".join(filter(None, [f"**{match.heading}**", due]))]
    charts: list[Spec] = [TableSpec(table=table) for table in asked.charts]
    if not offers:
        message.pictures += charts
        message.rows += buttons(
            button(match, "Map", "map"), button(match, "Charts", "chart"), board_button(match)
        )
        return [*lines, "Your senior commander decides this."]
    if prompt := asked.prompt:
        lines += [notices.hinting(asked.hint), prompt.text]
        told = asked.hint and asked.hint.typed
        if prompt.example and not told and (typing or match.scenario.outline.teaches):
            lines.append(f"For example: `{notices.as_command(prompt.example)}`")
        message.rows += _front_row(match, asked)
        lines += _presets(player, message)
    else:
        lines.append(offers.text)
    if orders := player.drafted_orders:
        lines.append(
            f"Your draft has {counted(orders, 'order')}; nothing happens until you `run` it."
        )
    if offers.focus or not picks:
        message.pictures += charts if charts and not offers.focus else _maps(player, asked, offers)
    message.rows += _offer_row(player, asked.drafted, offers, picks, page)
    message.rows += _tool_rows(player, bool(orders), offers, picks, asked.front)
    return lines


def _presets(player: Player, message: Message) -> list[str]:
    """One press answers a sitting that is only for standing orders. A learner is spared it."""
    question, teaching = player.game.question, player.match.scenario.outline.teaches
    if not question or not question.preliminary or not player.senior:
        return []
    if teaching and player.match.record.computer:
        return []
    message.rows += buttons(
        *(move_button(player, each.capitalize(), f"preset {each}") for each in PRESETS)
    )
    now = player.game.state.standing[player.side].latest.preset
    return [
        f"`standing {each}` {does}{' (now set)' if each == now else ''}."
        for each, does in PRESETS.items()
    ]


def _maps(player: Player, asked: Choice, offers: Offers) -> list[Spec]:
    match, view = player.match, asked.view
    maps = [MapSpec(view=view, caption=match.heading + (" (as drafted)" if asked.marks else ""))]
    drawn: dict[str, object] = {"marks": asked.marks, "overlay": list(offers.overlay)}
    if focus := offers.focus:
        picked = [] if asked.prompt else [focus]
        drawn |= {"centre": focus, "across": 14 if offers.overlay else 10, "picked": picked}
    elif player.seat.fronts and not player.senior:
        maps = [reports.front_map(match, view, key) for key in player.seat.fronts]
    return [each.model_copy(update=drawn) for each in maps]


def _front_row(match: Match, asked: Choice) -> list[Row]:
    actions = [
        button(match, f"{front.name} ({idle})", f"attend {key}", primary=key == asked.front)
        for key, front in match.scenario.fronts.items()
        if (idle := asked.fronts.get(key))
    ]
    return buttons(*actions, button(match, "All fronts", "attend") if asked.front else None)


def _offer_row(
    player: Player, drafted: bool, offers: Offers, picks: Sequence[str], page: int
) -> list[Row]:
    actions = [_offer_action(player, drafted, offer, picks) for offer in offers.offers]

    def turn(label: str, to: int) -> Action:
        return move_button(player, label, f"pick {to} {' '.join(picks)}".strip())

    return choices(offers.text.split("\n")[0] if picks else "Choose…", actions, page, turn)


def _offer_action(player: Player, drafted: bool, offer: Offer, picks: Sequence[str]) -> Action:
    """An order too long for a button goes by its fingerprint, and is looked up when used."""
    if not offer.order:
        return move_button(player, offer.label, f"pick 0 {' '.join([*picks, offer.pick])}")
    verb = "draft add" if drafted else "give"
    action = move_button(player, offer.label, f"{verb} {offer.order}")
    if len(action.packed) > MAX_ACTION:
        action.command = " ".join(["offered", fingerprint(offer), *picks])
    return action


def fingerprint(offer: Offer) -> str:
    return f"{zlib.crc32(offer.order.encode()):x}"


def _tool_rows(
    player: Player, drafted: bool, offers: Offers, picks: Sequence[str], front: str
) -> list[Row]:
    match = player.match
    staff = match.record.terms.staff_allowed
    first = buttons(
        button(match, "Back", "status") if picks else None,
        move_button(player, "Run", "run", primary=True) if drafted else None,
        button(match, "Preview", "preview") if drafted else None,
        button(match, "Suggest", f"suggest {front}".strip(), primary=True)
        if staff and not drafted
        else None,
        move_button(player, "Undo", "undo") if match.record.trail.lines else None,
        move_button(player, "Done", "done"),
        None if picks else board_button(match),
    )
    return first + buttons(
        button(match, "Map", f"map {offers.focus or ''}".strip()),
        button(match, "Draft", "draft") if drafted else button(match, "Orders", "orders"),
        move_button(player, "Auto", "auto") if staff and player.senior else None,
        button(match, "Standing orders", "standing"),
        button(match, "Help", "help"),
    )


def _briefing(player: Player) -> list[str]:
    """Each player is told of their standing orders once, at their first look at the game."""
    match, key = player.match, f"{player.side}:{player.seat.player}"
    if key in match.record.briefed or not match.running:
        return []
    match.record.briefed.append(key)
    return ["While the enemy moves, your standing orders answer for you; `standing` shows them."]


def _explanations(match: Match, text: str) -> list[str]:
    """In a teaching game, the terms that this text is the first to use."""
    if not match.scenario.outline.teaches:
        return []
    explained, found = match.record.explained, []
    text = re.sub(r"`[^`]*`", "", text)
    for term in match.scenario.title.register.terms:
        names = "|".join(re.escape(name) for name in (term.term, *term.aliases))
        used = re.search(rf"\b({names})(e?s)?\b", text, 0 if term.term.isupper() else re.IGNORECASE)
        if used and term.term not in explained:
            found.append((used.start(), term))
    first = [term for _, term in sorted(found, key=lambda pair: pair[0])[:_TERMS_AT_ONCE]]
    explained += [term.term for term in first]
    return [f"· **{term.term}**: {term.meaning}" for term in first]
