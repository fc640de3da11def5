"""Having the staff write the draft, and choosing among its plans."""

from collections.abc import Sequence
from dataclasses import dataclass

from fulda.engine.core.orders import Phrase
from fulda.engine.core.text import counted

from .games import fronts, teams
from .games.match import Match
from .games.record import Plan
from .refusals import Declined
from .staff import DEFAULT_LEVEL
from .visit import Player, Visit

MOST = 3


@dataclass(frozen=True)
class Suggestion:
    plans: Sequence[Plan]
    """The best first."""
    taken: int | None
    """The index of the one that is now the draft. None if it gives no order."""


def allowed(match: Match) -> None:
    if not match.record.terms.staff_allowed:
        raise Declined("The staff's help is barred in this game.")


def with_staff(visit: Visit, act: str) -> Player:
    visit.require(act)
    allowed(visit.running)
    player, record = visit.mover, visit.match.record
    # The staff answers the question that is open, so its `done` is meant.
    record.spare_dones = [each for each in record.spare_dones if each != player.seat.player]
    return player


def on_offer(player: Player) -> Suggestion:
    """The last suggestion's plans, until the game moves on."""
    draft = player.draft
    plans = draft.plans if draft.planned_at == player.match.record.moment else []
    taken = next((index for index, plan in enumerate(plans) if plan.text == draft.text), None)
    return Suggestion(plans, taken)


def suggest(visit: Visit, words: Sequence[str] = ()) -> Suggestion:
    """The words may be `toward PLACE`, some fronts, or `all`, for teammates' units too."""
    player = with_staff(visit, "suggest")
    match, game, units = player.match, player.game, player.game.commanded
    phrase = Phrase(game, player.side, list(words), "suggest toward PLACE")
    if keys := fronts.named(match.scenario, words):
        units, phrase.words = fronts.units_on(game, keys), []
    elif not phrase.flag("all") and player.senior:
        units = teams.undelegated(match, player.side)
    objective = phrase.spot() if phrase.flag("toward", "towards", "to") or phrase.words else ()
    with teams.commanding(game, units):
        courses = visit.services.staff.courses(game, player.side, DEFAULT_LEVEL, objective, MOST)
    found: dict[str, Plan] = {}
    for advice, reason in courses:
        text = "\n".join(advice.lines).rstrip()
        idle = text == "done"  # No approach accounts for doing nothing.
        found.setdefault(text, Plan(reason="" if idle else reason, summary=advice.plan, text=text))
    if not (best := next(iter(found.values()))).text:
        return Suggestion([best], None)
    _write(player, best)
    player.draft.plans = [plan for plan in found.values() if plan.text]
    player.draft.planned_at = match.record.moment
    if match.record.terms.event:
        match.write({"kind": "notice", "text": f"The staff drafts a phase for {player.tag}."})
    return on_offer(player)


def take(visit: Visit, number: int) -> Suggestion:
    """Make another of the plans the draft. They count from 1."""
    player = with_staff(visit, "suggest")
    if not (plans := on_offer(player).plans):
        raise Declined("The staff has no plans for this position. `suggest` draws them up.")
    if not 1 <= number <= len(plans):
        raise Declined(f"Give a plan's number; the staff has {counted(len(plans), 'plan')}.")
    _write(player, plans[number - 1])
    return on_offer(player)


def _write(player: Player, plan: Plan) -> None:
    """Leafing through the plans leaves the player's own draft on the shelf."""
    player.write_draft(plan.text, shelve=on_offer(player).taken is None)
