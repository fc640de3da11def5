"""Asking for a finished game's debrief, and the job that draws it up once."""

import logging

from fulda.store.transaction import Transaction

from .. import plans, tasks
from ..games import news
from ..games.match import Match
from ..games.record import game_key
from ..refusals import Declined, TryLater
from ..services import Services
from ..staff_child import Postmortem
from ..visit import Visit
from . import findings, ledger
from .findings import Debrief, Reviewed

logger = logging.getLogger(__name__)

JOB = "debrief"


def possible(match: Match) -> bool:
    record = match.record
    return bool(record.result and record.state and record.terms.staff_allowed)


def stored(match: Match) -> Debrief | None:
    return match.tx.peek(Debrief, game_key(match.record.id, "debrief"))


def ask(visit: Visit) -> Debrief | None:
    """None while it is being drawn up. The channel is then given it."""
    visit.require("game debrief")
    plans.allowed(match := visit.match)
    if not visit.started.record.result:
        raise Declined("The debrief comes once the game is over.")
    if not match.record.debrief:
        match.record.debrief = "asked"
        match.schedule(JOB, visit.tx.now, tasks.SLOW)
    return stored(match)


def draw_up(tx: Transaction, services: Services, task: tasks.Task) -> None:
    match = Match.open(tx, task.subject)
    if not match or match.record.debrief != "asked":
        return
    kept, reviews = ledger.read(match), []
    for spell, end in kept.ends():
        if not (legs := ledger.legs(match, spell)):
            continue
        problem = Postmortem(match.scenario.files, legs, findings.in_chances(kept))
        try:
            review = services.staff.solve(problem)
        except TryLater:
            raise
        except Exception:
            logger.exception("The staff could not review a turn", extra={"key": task.subject})
            continue
        reviews += [Reviewed(spell, end, review)] if review else []
    debrief = findings.draw_up(match, kept, reviews)
    for spell in kept.spells:
        ledger.drop(match, spell)
    match.record.debrief = "ready"
    tx.save(game_key(match.record.id, "debrief"), debrief)
    tx.tell(news.Debriefed(match, debrief))
