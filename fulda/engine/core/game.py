"""A game in motion: its state, its scenario, and the loop that runs its steps."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

from pydantic_core import to_jsonable_python

from . import budget
from .copying import altered, copied
from .dice import Dice, Roll
from .errors import Refusal
from .events import Event, PhaseReport
from .orders import Order, parse_line
from .scenario import Scenario
from .sides import SIDES, Side, enemy_of
from .standing import ASK, OrderBook, Ruling, Standing, StandingOrder, Topic
from .state import State
from .steps import Prompt, Question, Step
from .view import Outcome, Series, View

_EVENT_FIELDS = frozenset(Event.model_fields)
_NO_DICE = Dice(secrets=[], counter=0)
_UNKNOWN_ORDERS = Standing(in_force=OrderBook(preset="fast"))
_COPY_WORK = 1
"""For each unit that a sandbox copies."""


class Game:
    """Changes its state in place. Throw the object away after anything but a `Refusal`."""

    def __init__(self, scenario: Scenario, state: State) -> None:
        self.scenario = scenario
        self.state = state
        self.title = scenario.title
        self.board = scenario.board
        self.events: list[Event] = []
        """Everything recorded since the game was opened."""
        self.reports: list[PhaseReport] | None = None
        """Collects a report as each phase ends, once set to a list."""
        self.passed: list[Side] | None = None
        """Once set to a list, no sitting opens with only `done` to say. Gets a side for each."""
        self.loaded: Callable[[int], int] | None = None
        """Stands in for the dice, given their sides, in sandboxes and rule cases."""
        self.before_roll: Callable[[Game], None] | None = None
        """Called before each real die."""
        self.picking: Callable[[int], int] | None = None
        """With loaded dice, makes the draws too."""
        self.rehearsing = False
        self.reveals = 0
        """Counts the dice, draws and enemy chances that undo cannot go back past."""
        self.interrupted = ""
        """What the enemy has just done by a standing order that stops the sheet being run."""
        self.commanded: frozenset[str] | None = None
        """The only units that the player now giving orders may use, in a team game."""
        self.pledged: frozenset[str] = frozenset()
        """Units that the sheet being run has set aside for an attack, when its moves are over."""
        self._rolls: list[Roll] = []

    @property
    def question(self) -> Question | None:
        if self.state.outcome or not self.state.steps:
            return None
        step = self.state.steps[-1]
        return step if isinstance(step, Question) else None

    @property
    def waiting(self) -> Side | None:
        return self.question.side if self.question else None

    def side_name(self, side: Side) -> str:
        return self.scenario.side_names[side]

    def turn_name(self, turn: int) -> str:
        return f"Turn {turn} of {self.scenario.outline.turns}"

    def dated(self, chart: str) -> str:
        """A chart's title with the turn, once the first has begun."""
        return f"{chart}, Turn {self.state.turn}" if self.state.turn else chart

    def side_of(self, handle: str) -> Side:
        return self.scenario.counters[handle].side

    def forces(self, side: Side) -> list[str]:
        """A side's units on the map."""
        counters = self.scenario.counters
        return [h for h, unit in self.state.units.items() if unit.hex and counters[h].side == side]

    def commands(self, handle: str) -> bool:
        return self.commanded is None or handle in self.commanded

    def view(self, viewer: Side | None) -> View:
        return self.title.view(self, viewer)

    def known_to(self, side: Side) -> State:
        """The state with nothing in it that `side` may not know. It shares the rest with ours."""
        known = {
            "dice": _NO_DICE,
            "standing": {side: self.state.standing[side], enemy_of(side): _UNKNOWN_ORDERS},
            "phase_events": [],
            "recap": [],
            "sitting_marks": [],
        }
        return altered(self.state, known | self.title.conceal(self, side))

    def concealed(self, side: Side) -> str:
        return self.known_to(side).dump()

    def sandbox(self, side: Side, face: int = 1) -> Self:
        """A copy to try orders on: what `side` knows, with every die showing `face`."""
        budget.spend(_COPY_WORK * len(self.state.units))
        copy = self._copy(self.known_to(side), deep=True)
        copy.commanded, copy.pledged = self.commanded, self.pledged
        copy.rehearse(face)
        return copy

    def twin(self) -> Self:
        """A copy with every secret in it, for going over a finished game."""
        copy = self._copy(self.state, deep=True)
        copy.commanded = self.commanded
        return copy

    def _copy(self, state: State, deep: bool = False) -> Self:
        """The game in that state or, if `deep`, in a copy of it that can be changed."""
        return type(self)(self.scenario, copied(state) if deep else state)

    def seen_by(self, viewer: Side | None) -> Self:
        """A sandbox for a player or, with None, for a spectator, who knows neither side's mind."""
        return self.sandbox(viewer) if viewer else self.sandbox("east").sandbox("west")

    def open_prompt(self) -> Prompt | None:
        """The question as anyone may read it. A side's own shows what its standing order does."""
        state = self.state.model_copy(update={"standing": {side: Standing() for side in SIDES}})
        return self.question.prompt(self._copy(state)) if self.question else None

    def rehearse(self, face: int = 1) -> None:
        self.loaded = lambda sides: min(face, sides)
        self.rehearsing = True

    def roll(self, sides: int = 6) -> int:
        """Roll openly. The die is logged with the next event."""
        self.reveals += 1
        if self.loaded:
            return self.loaded(sides)
        if self.before_roll:
            self.before_roll(self)
        self._rolls.append(self.state.dice.roll(sides))
        return self._rolls[-1].value

    def draw(self, pool: Sequence[str], count: int) -> list[str]:
        """Pull blind from a pool. Loaded dice take from the top, unless there is `picking`."""
        left, drawn = list(pool), []
        for _ in range(min(count, len(left))):
            self.reveals += 1
            pick = self.picking or ((lambda _: 1) if self.loaded else self.roll)
            drawn.append(left.pop(pick(len(left)) - 1))
        return drawn

    def report(self, what: str, rule: str, side: Side | None, **facts: Any) -> None:
        """Log an event by its name in `events.toml`, with its facts.

        Those that `Event` has no field for are its `details`. A mark says where, if they do not.
        """
        if (mark := facts.get("mark")) and mark.path:
            facts.setdefault("at", mark.path[-1])
            facts.setdefault("origin", mark.path[0] if len(mark.path) > 1 else None)
        details = {name: facts.pop(name) for name in list(facts) if name not in _EVENT_FIELDS}
        kind = what.partition(".")[0]
        self.record(kind, rule, "", side, what=what, details=to_jsonable_python(details), **facts)

    def record(self, kind: str, rule: str, text: str, side: Side | None, **more: Any) -> None:
        """Log an event that comes with its own sentence."""
        state = self.state
        event = Event(
            kind=kind,
            rule=rule,
            text=text,
            turn=state.turn,
            phase=state.phase,
            side=side,
            rolls=self._rolls,
            **more,
        )
        self._rolls = []
        self.events.append(event)
        if not event.secret:
            state.phase_events.append(event)
            if event.mark:
                state.sitting_marks.append(event.mark)

    def chart(self, chart: str, name: str, side: Side | None, value: int) -> None:
        """Add this turn's value to a series over time."""
        history = self.state.history
        if not any((series.chart, series.name) == (chart, name) for series in history):
            history.append(Series(chart=chart, name=name, side=side))
        next(s for s in history if (s.chart, s.name) == (chart, name)).values.append(value)

    def begin_phase(self, name: str) -> None:
        """Report the phase that is over, if anything happened in it, and start the next."""
        state = self.state
        if state.phase_events and self.reports is not None:
            view = self.view(None)
            view.ahead = self.title.ahead(self)
            self.reports.append(PhaseReport(state.phase_events, view))
        self.reveals += bool(state.phase_events)
        state.phase_events = []
        state.phase = name

    def end(self, outcome: Outcome) -> None:
        self.state.outcome = outcome
        self.begin_phase("Game over")
        self.record("outcome", outcome.rule, outcome.reason, None)

    def push(self, *steps: Step) -> None:
        """Put steps next, in the order given."""
        self.state.steps.extend(reversed(steps))

    def answered(self) -> None:
        """Take the question off the stack."""
        self.state.steps.pop()

    def standing_order(self, question: Question) -> StandingOrder | None:
        if not question.topic:
            return None
        book = self.state.standing[question.side].in_force
        return book.applying(question.topic, question.scopes(self))

    def ruling(self, side: Side, topic: Topic, scopes: Iterable[str] = ()) -> Ruling:
        """What the side's standing order chooses; the default where it says to ask."""
        return topic.ruling(self.state.standing[side].in_force.applying(topic, scopes))

    def wants_asking(self, side: Side, topic: Topic, scopes: Iterable[str] = ()) -> bool:
        return self.state.standing[side].in_force.applying(topic, scopes).option == ASK

    def settle(self) -> None:
        """Run steps and standing orders until someone must be asked, or the game ends."""
        steps = self.state.steps
        at_table = self.state.sitting
        while steps and not self.state.outcome:
            step = steps[-1]
            if isinstance(step, Question):
                if self._answer_unasked(step):
                    continue
                at_table = at_table if step.side == at_table else None
                self._seat(step.side)
                if at_table or not self._is_empty(step):
                    return
                self.pass_sitting(step)
            elif self.rehearsing and step.unforeseeable(self):
                return
            else:
                steps.pop().run(self)

    def _answer_unasked(self, question: Question) -> bool:
        if (forced := question.forced(self)) is not None:
            self.conclude(question, forced)
            return True
        standing = self.standing_order(question)
        present = question.side in (self.state.sitting, self.state.phasing)
        if not standing or standing.option == ASK or (present and not question.routine):
            return False
        self.reveals += 1
        if question.side != self.state.phasing:
            self.report("standing", question.rule(self), question.side, topic=standing.topic)
        self.conclude(question)
        return True

    def _is_empty(self, question: Question) -> bool:
        """For the whole side, whichever of its commanders gave the last order."""
        commanded, self.commanded = self.commanded, None
        try:
            return self.passed is not None and question.only_done(self)
        finally:
            self.commanded = commanded

    def pass_sitting(self, question: Question) -> None:
        """Says `done` for a side that would be called to the table for nothing else."""
        assert self.passed is not None
        self.passed.append(question.side)
        # Nobody has seen the recap, so it goes on to the next sitting.
        self.state.sitting_marks = self.state.sitting_marks or list(self.state.recap)
        self.conclude(question)

    def _seat(self, side: Side) -> None:
        state = self.state
        if state.sitting != side:
            state.sitting = side
            state.sittings += 1
            state.recap, state.sitting_marks = state.sitting_marks, []
            state.standing[side].thaw()
            self.reveals += 1

    def defaults(self, question: Question) -> list[str]:
        """The orders that `done` would give."""
        return question.default(self, question.policy(self))

    def conclude(self, question: Question, lines: Sequence[str] | None = None) -> list[Order]:
        """Close the question with these lines, or its defaults. Returns the orders given.

        A standing order that has become illegal falls back to the topic's default.
        """
        commanded, self.commanded = self.commanded, None
        given: list[Order] = []
        try:
            self._obey(question, self.defaults(question) if lines is None else lines, given)
        except Refusal:
            fallback = question.topic.ruling() if question.topic else Ruling()
            self._obey(question, question.default(self, fallback), given)
        finally:
            self.commanded = commanded
        if self.question is question:
            self.answered()
            question.run(self)
            self.reveals += 1
        return given

    def _obey(self, question: Question, lines: Sequence[str], given: list[Order]) -> None:
        for line in lines:
            for order in parse_line(self, question.side, line).expand(self):
                order.apply(self)
                given.append(order)
