"""A player's private control panel: what is asked of them, a map, and buttons for all of it."""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager

from fulda.engine.core import budget, preview, standing_orders
from fulda.engine.core.errors import Refusal
from fulda.engine.core.game import Game
from fulda.engine.core.orders import parse_line
from fulda.engine.core.steps import Offer, Offers, Question
from fulda.engine.core.text import Line, counted, fold, split_sheet
from fulda.engine.core.view import Mark
from fulda.play.games import clocks, fronts, teams
from fulda.play.games.match import Match
from fulda.render.specs import MapSpec, Spec, TableSpec

from ...chat import notices
from ...chat.controls import Row, buttons, choices
from ...chat.messages import MAX_ACTION, Action, Message
from ..call import Player

_TERMS_AT_ONCE = 3


def open_lines(player: Player) -> list[Line]:
    """The draft up to a closing `done`, before which buttons add their orders."""
    lines = split_sheet(player.draft.text)
    orders = [line for line in lines if line.words]
    closed = orders and fold(orders[-1].words[0]) == "done"
    return lines[: orders[-1].number - 1] if closed else lines


def _planned(player: Player) -> tuple[Game, list[Mark]]:
    """The position as the draft would leave it, where that is still the same kind of step."""
    game, lines = player.game, open_lines(player)
    if any(line.words for line in lines):
        try:
            with budget.allowing(budget.COMMAND // 2):
                planned, marks = preview.after(game, player.side, lines)
        except budget.Overworked:  # A heavy draft must not lock its owner out of the buttons.
            return game, []
        question = planned.question
        if question and question.drafted and question.side == player.side:
            return planned, marks
    return game, []


def panel(player: Player, message: Message, picks: Sequence[str] = (), page: int = 0) -> Message:
    """Add what the player can do next to a reply."""
    match = player.match
    lines = [message.text, *_briefing(player)]
    if match.running and player.to_move and not match.record.auto:
        lines += _ask(player, message, picks, page)
    elif match.running:
        lines.append(waiting_for(match))
        message.rows += buttons(
            match.action("Map", "map"), match.action("Standing orders", "standing")
        )
    lines += _explanations(match, "\n".join(lines))
    message.text = "\n".join(filter(None, lines))
    return message


def waiting_for(match: Match) -> str:
    record = match.record
    assert record.waiting
    who = "the staff" if record.auto else teams.awaited(match, record.waiting)
    return f"**{match.heading}**: waiting for {who}. {clocks.due_note(match)}".strip()


def _ask(player: Player, message: Message, picks: Sequence[str], page: int) -> list[str]:
    match = player.match
    game, marks = _planned(player)
    question = game.question
    assert question
    lines = [" · ".join(filter(None, [f"**{match.heading}**", clocks.due_note(match)]))]
    if question.senior and not player.senior:
        message.pictures += _charts(player, question)
        message.rows += buttons(match.action("Map", "map"), match.action("Charts", "chart"))
        return [*lines, "Your senior commander decides this."]
    front, front_row = _front(player, game, question)
    with _attending(game, front):
        offers = question.offers(game, picks)
        if picks:
            lines.append(offers.text)
        else:
            prompt = question.prompt(game)
            lines += [*notices.hints(match, question), prompt.text]
            if _theirs(player, game, prompt.example):
                lines.append(f"For example: `{notices.as_command(prompt.example)}`")
    offers = offers._replace(offers=[o for o in offers.offers if _theirs(player, game, o.order)])
    if orders := sum(bool(line.words) for line in split_sheet(player.draft.text)):
        lines.append(
            f"Your draft has {counted(orders, 'order')}; nothing happens until you `run` it."
        )
    if offers.focus:
        message.pictures.append(
            MapSpec(
                view=game.view(player.side),
                caption=match.heading + (" (as drafted)" if marks else ""),
                centre=offers.focus,
                across=14 if offers.overlay else 10,
                marks=marks,
                overlay=list(offers.overlay),
                picked=[offers.focus] if picks else [],
            )
        )
    elif not picks:
        message.pictures += _charts(player, question) or _overview(player, game, offers, marks)
    message.rows += [] if picks else front_row
    message.rows += _offer_row(player, question, offers, picks, page)
    message.rows += _tool_rows(player, bool(orders), offers, picks, front)
    return lines


def _attending(game: Game, front: str) -> AbstractContextManager[None]:
    """Narrows the player's units to one front, if one is chosen."""
    return teams.commanding(game, fronts.units_on(game, [front]) if front else game.commanded)


def _theirs(player: Player, game: Game, order: str) -> bool:
    """False if it would be refused for naming a teammate's unit."""
    named = (word for word in order.split() if word in game.scenario.counters)
    if all(game.commands(handle) or game.side_of(handle) != player.side for handle in named):
        return True
    try:
        parse_line(game, player.side, order)
    except Refusal:
        return False
    return True


def _charts(player: Player, question: Question) -> list[Spec]:
    game = player.game
    displays = game.title.displays(game, player.side) if question.charts else {}
    return [TableSpec(table=displays[name]) for name in question.charts]


def _overview(player: Player, game: Game, offers: Offers, marks: list[Mark]) -> list[Spec]:
    match, view = player.match, game.view(player.side)
    caption = match.heading + (" (as drafted)" if marks else "")
    own = [] if player.senior else [fronts.picture(match, view, key) for key in player.seat.fronts]
    drawn = {"marks": marks, "overlay": list(offers.overlay)}
    return [each.model_copy(update=drawn) for each in own or [MapSpec(view=view, caption=caption)]]


def _front(player: Player, game: Game, question: Question) -> tuple[str, list[Row]]:
    """Where units on several fronts are yet to act: the one being attended to, and the choice."""
    match = player.match
    known = match.scenario.fronts
    idle = Counter(fronts.of_unit(game, h) for h in (question.idle(game) if known else ()))
    if len(idle) < 2:
        return "", []
    chosen = match.record.attending.get(player.seat.player, "")
    chosen = chosen if chosen in idle else ""
    actions = [
        match.action(f"{front.name} ({idle[key]})", f"attend {key}", primary=key == chosen)
        for key, front in known.items()
        if key in idle
    ]
    return chosen, buttons(*actions, match.action("All fronts", "attend") if chosen else None)


def _offer_row(
    player: Player, question: Question, offers: Offers, picks: Sequence[str], page: int
) -> list[Row]:
    actions = [_offer_action(player, question, offer, picks) for offer in offers.offers]

    def turn(label: str, to: int) -> Action:
        return player.action(label, f"pick {to} {' '.join(picks)}".strip())

    return choices(offers.text.split("\n")[0] if picks else "Choose…", actions, page, turn)


def _offer_action(player: Player, question: Question, offer: Offer, picks: Sequence[str]) -> Action:
    """An order too long for a button goes by its fingerprint, and is looked up when used."""
    if not offer.order:
        return player.action(offer.label, f"pick 0 {' '.join([*picks, offer.pick])}")
    verb = "draft add" if question.drafted else "give"
    action = player.action(offer.label, f"{verb} {offer.order}")
    if len(action.packed) > MAX_ACTION:
        action.command = " ".join(["offered", _fingerprint(offer), *picks])
    return action


def _fingerprint(offer: Offer) -> str:
    return f"{zlib.crc32(offer.order.encode()):x}"


def offered_order(player: Player, fingerprint: str, picks: Sequence[str]) -> str | None:
    game, _ = _planned(player)
    question = game.question
    assert question
    front, _ = _front(player, game, question)
    with _attending(game, front):
        offers = question.offers(game, picks).offers
    return next((o.order for o in offers if o.order and _fingerprint(o) == fingerprint), None)


def _tool_rows(
    player: Player, drafted: bool, offers: Offers, picks: Sequence[str], front: str
) -> list[Row]:
    match = player.match
    staff = match.record.terms.staff_allowed
    first = buttons(
        match.action("Back", "status") if picks else None,
        player.action("Run", "run", primary=True) if drafted else None,
        match.action("Preview", "preview") if drafted else None,
        match.action("Suggest", f"suggest {front}".strip(), primary=True)
        if staff and not drafted
        else None,
        player.action("Undo", "undo") if match.record.trail.lines else None,
        player.action("Done", "done"),
    )
    return first + buttons(
        match.action("Map", f"map {offers.focus or ''}".strip()),
        match.action("Draft", "draft") if drafted else match.action("Orders", "orders"),
        player.action("Auto", "auto") if staff and player.senior else None,
        match.action("Standing orders", "standing"),
        match.action("Help", "help"),
    )


def _briefing(player: Player) -> list[str]:
    """Each player sees their standing orders once, at their first look at the game."""
    match, key = player.match, f"{player.side}:{player.seat.player}"
    if key in match.record.briefed or not match.running:
        return []
    match.record.briefed.append(key)
    if match.scenario.outline.teaches:
        return [
            "While the enemy moves, your standing orders answer for you; `standing` shows them."
        ]
    return [
        "**Your standing orders** answer for you out of turn. `standing` changes them.",
        *standing_orders.describe(player.game, player.side),
    ]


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
