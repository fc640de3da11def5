"""All that a board shows before anything is touched."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fulda.engine.core.scenario import Hint
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.title import Level
from fulda.engine.core.view import Mark, Table, View

from .. import choices, looking, perils, plans
from ..debrief import asking
from ..debrief.findings import Debrief
from ..people import bare_name
from ..refusals import Declined
from ..visit import Player, Visit
from . import checking, filling, ground, offering, records
from .checking import DraftLine
from .filling import FormName
from .ground import Layer
from .offering import Offers
from .sandbox import Sandbox
from .standpoint import Standpoint, remembered, standpoint
from .telling import Entry


@dataclass(frozen=True)
class Seats:
    name: str
    people: list[str]
    computer: bool
    level: Level | None


@dataclass(frozen=True)
class Result:
    winner: str | None
    reason: str


@dataclass(frozen=True)
class Formation:
    handle: str
    name: str
    units: list[str]


@dataclass(frozen=True)
class Front:
    key: str
    name: str
    idle: int
    attended: bool


@dataclass(frozen=True)
class Question:
    name: str
    text: str
    rule: str
    drafted: bool
    moves: bool
    attacks: bool
    hint: Hint | None
    stepwise: bool
    """The hints lead from one order to the next."""
    charts: list[Table]
    offers: Offers
    fronts: list[Front]


@dataclass(frozen=True)
class Plan:
    reason: str
    summary: str
    taken: bool


@dataclass(frozen=True)
class Tools:
    run: bool = False
    done: bool = False
    undo: int = 0
    suggest: bool = False
    auto: bool = False
    restore: bool = False
    mend: bool = False
    standing: bool = False
    sandbox: bool = False
    debrief: bool = False


@dataclass(frozen=True)
class State:
    stamp: str
    scenario: str
    heading: str
    sides: dict[Side, Seats]
    side: Side | None
    waiting: Side | None
    due: float | None
    result: Result | None
    view: View | None = None
    notes: Sequence[str] = ()
    marks: Sequence[Mark] = ()
    recap: Sequence[Mark] = ()
    recap_entries: Sequence[Entry] = ()
    idle: Sequence[str] = ()
    commanded: list[str] | None = None
    formations: Sequence[Formation] = ()
    question: Question | None = None
    held: str = ""
    draft: Sequence[DraftLine] = ()
    plans: Sequence[Plan] = ()
    unsupplied: Sequence[str] = ()
    perils: Sequence[str] = ()
    forms: Sequence[FormName] = ()
    layers: Sequence[Layer] = ()
    tools: Tools = Tools()
    sandbox: Sandbox | None = None
    debrief: Debrief | None = None


def _question(visit: Visit, point: Standpoint) -> Question | None:
    game = point.game
    if not point.asked or not (question := game.question):
        return None
    busy, front = offering.front(visit, point)
    if offering.barred(visit, point):
        text = "Your side's senior commander decides this."
        offers = Offers(text, [], None, [])
    else:
        text = choices.prompted(game, front).text
        offers = offering.located(game, choices.offered(game, front, ()), ())
    displays = game.title.displays(game, point.side) if question.charts else {}
    return Question(
        question.name,
        text,
        question.rule(game),
        question.drafted and not point.sandbox,
        game.title.touches.moving(game),
        game.title.touches.attacking(game),
        choices.hint(visit.match, game),
        any(hint.unit for hint in game.scenario.outline.hints),
        [displays[name] for name in question.charts],
        offers,
        [Front(k, game.scenario.fronts[k].name, idle, k == front) for k, idle in busy.items()],
    )


def _formations(point: Standpoint) -> list[Formation]:
    game, found = point.game, dict[str, list[str]]()
    for handle in filter(game.commands, game.forces(point.side)):
        found.setdefault(game.scenario.counters[handle].formation, []).append(handle)
    named = game.scenario.formations
    return [Formation(key, named[key].name, units) for key, units in found.items() if key in named]


def _held(visit: Visit) -> str:
    try:
        visit.mover_for("game run")
    except Declined as reason:
        return str(reason)
    return ""


def _perils(player: Player, point: Standpoint) -> list[str]:
    """Once the next press could end the phase. Before that, Done gives them with its warnings."""
    later = point.lines[point.shown :]
    if not (point.asked and (later or perils.last_word(point.game))):
        return []
    found = remembered(("perils", point.key), lambda: perils.facing(player, point.end, later))
    return [peril.text for peril in found]


def _playing(visit: Visit, point: Standpoint, state: State, status: looking.Status) -> State:
    player, question = visit.player, point.start.question
    held, checked = _held(visit), checking.checked(point)
    tools = Tools(
        run=not held and bool(player.drafted_orders),
        done=not held and bool(question and (player.senior or not question.senior)),
        undo=0 if held else status.undoable,
        suggest=not held and status.staff_allowed,
        auto=not held and status.staff_allowed and player.senior,
        restore=bool(player.draft.shelved),
        mend=not held and any(line.status == "illegal" for line in checked.lines),
        standing=True,
        sandbox=True,
    )
    busy, offered = checking.committed(point), plans.on_offer(player)
    return replace(
        state,
        marks=[mark for line in checked.lines for each in line.forecasts for mark in each.marks],
        idle=[handle for handle in state.idle if handle not in busy],
        held=held,
        draft=checked.lines,
        plans=[
            Plan(plan.reason, plan.summary, index == offered.taken)
            for index, plan in enumerate(offered.plans)
            if offered.taken is not None
        ],
        unsupplied=checked.unsupplied,
        perils=_perils(player, point),
        tools=tools,
    )


def state(visit: Visit, sandbox: Sandbox | None = None) -> State:
    match, status = visit.match, looking.status(visit)
    found = State(
        status.stamp,
        match.scenario.outline.name,
        status.heading,
        {
            side: Seats(
                match.side_name(side),
                [bare_name(person) for person in status.people[side]],
                side in status.computer,
                status.computer.get(side),
            )
            for side in SIDES
        },
        status.side,
        status.waiting,
        status.due,
        Result(status.result.winner, status.result.reason) if status.result else None,
    )
    if not match.record.state:
        return found
    point = standpoint(visit, sandbox)
    game, playing = point.game, bool(sandbox or (visit.seated and match.running))
    found = replace(
        found,
        view=point.view,
        notes=game.title.holdings(game),
        layers=ground.layers(point),
        tools=Tools(sandbox=match.running, debrief=asking.possible(match)),
        debrief=asking.stored(match) if match.record.debrief else None,
    )
    if playing:
        found = replace(
            found,
            question=_question(visit, point),
            idle=game.question.idle(game) if game.question and point.asked else [],
            commanded=None if game.commanded is None else sorted(game.commanded),
            formations=_formations(point),
            forms=filling.names(point),
        )
    if sandbox:
        outcome = game.state.outcome
        return replace(
            found,
            heading=match.heading_of(game.state.turn, game.state.phase),
            side=point.side,
            waiting=game.waiting,
            result=Result(outcome.winner, outcome.reason) if outcome else None,
            tools=Tools(done=point.asked, undo=len(sandbox.lines), sandbox=True),
            sandbox=sandbox,
        )
    real = match.game.state
    recap = real.recap if real.sitting == point.side else real.sitting_marks
    found = replace(found, recap=recap, recap_entries=records.recap(visit))
    return _playing(visit, point, found, status) if playing else found
