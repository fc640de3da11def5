"""Checking a whole order sheet, then running it."""

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal

from .. import budget
from ..errors import CutIn, Illegal, Malformed, Refusal, Withheld
from ..game import Game
from ..orders import Done, Order, Sequel, parse, says_done
from ..sides import Side
from ..steps import Question
from ..text import Line, fold, refuse_half_struck, split_sheet, words_of
from .undo import Trail

Status = Literal["done", "withheld", "illegal", "kept"]
_LOOKAHEAD = 40
_ORDER_WORK = 300
_PROMPT_WORK = 8
"""For each unit in the game: a prompt looks through them for its example."""


@dataclass
class Result:
    """What became of one line."""

    line: Line
    status: Status = "kept"
    understood: list[str] = field(default_factory=list)
    """The plain orders that were carried out for it, defaults on the way included."""
    public: list[str] = field(default_factory=list)
    """What the enemy may read of each."""
    refusal: Refusal | None = None
    revealed: bool = False
    """Undo cannot go back past it."""
    remarks: list[str] = field(default_factory=list)
    owed: Sequel | None = None
    """Set if this is the rest of an earlier line, whose number it has."""

    def add(self, *orders: Order) -> None:
        self.understood += map(str, orders)
        self.public += (order.public() for order in orders)
        self.remarks += (order.remark for order in orders if order.remark)


@dataclass
class Run:
    results: list[Result]
    refused: bool = False
    """The check failed, and nothing ran."""
    pause: str = ""
    """Why the sheet stopped before its end."""

    def having(self, status: Status) -> list[Result]:
        return [result for result in self.results if result.status == status]


class Broken(Exception):
    """A fault in the code, after lines that revealed something and so must stand."""

    def __init__(self, sound: int) -> None:
        self.sound = sound
        """How many lines ran before it."""


class Pause(Exception):
    """Stops a sheet, and keeps its lines from this one on."""


class Runner:
    """Gives a sheet's lines to a game in turn, with no check beforehand."""

    def __new__(cls, game: Game, *_: object, **__: object) -> "Runner":
        """Always the title's own kind, so that no caller can run a sheet by other rules."""
        return super().__new__(game.title.runner)

    def __init__(
        self,
        game: Game,
        side: Side,
        trail: Trail | None = None,
        watch: Callable[[Result, Order], None] | None = None,
        final: Container[int] = (),
        until: Callable[[Line], bool] | None = None,
    ) -> None:
        """`final` numbers lines known to reveal something, which need no checkpoint for undo.

        The sheet pauses before a line for which `until` holds.
        """
        self._final, self._until = final, until
        self.game, self.side, self.trail, self.watch = game, side, trail, watch
        self._seen = game.question
        self._sitting = game.state.sittings
        self._begun: Question | None = None
        self._skipped = False
        self._cut_off: Sequence[Order] = ()
        self._sequel: tuple[Question, Sequel] | None = None
        self._ahead: Sequence[Line] = ()
        """The line being run, and some that follow it."""
        self._hint = ""
        self._worked_in: list[Question] = []
        """The phases, or like steps, that the sheet has had orders for since its last `done`."""

    def run(self, lines: Sequence[Line], sound: int | None = None) -> Run:
        """With `sound`, from an earlier `Broken`, stop after that many lines."""
        run = Run([Result(line) for line in lines if line.words])
        self.game.interrupted, pledged = "", self.game.pledged
        for index, result in enumerate(run.results, 1):
            self._ahead = [each.line for each in run.results[index - 1 : index + _LOOKAHEAD]]
            if result.owed:
                self.game.pledged -= set(result.owed.units)
            try:
                if index - 1 == sound:
                    raise Pause("A fault on our side stopped the sheet here.")
                if self._until and self._until(result.line):
                    raise Pause
                if budget.is_spent() and not self.game.rehearsing:
                    raise Pause("That is as much work as one command may take.")
                with self._standing(run.results[: index - 1]):
                    self._run_line(result)
            except Pause as pause:
                run.pause = str(pause)
                break
            if self._sequel:
                self._owe(run.results, index, *self._sequel)
            # What the enemy cut off becomes lines of its own, so that the pause keeps it.
            run.results[index:index] = [
                Result(Line(result.line.number, str(order), words_of(str(order))))
                for order in self._cut_off
            ]
            self._cut_off, self._sequel = (), None
        self.game.pledged = pledged
        return run

    def _owe(self, results: list[Result], index: int, phase: Question, sequel: Sequel) -> None:
        """After the lines for this phase, and after a `done` that the next phase's follow."""
        game = self.game
        line = Line(results[index - 1].line.number, sequel.text, words_of(sequel.text))
        game.pledged |= set(sequel.units)

        def order_at(place: int) -> Order | None:
            with suppress(Refusal):
                return parse(game, self.side, results[place].line.words)
            return None

        owed = [place for place, each in enumerate(results) if each.owed and place >= index]
        index = owed[-1] + 1 if owed else index
        while not owed and index < len(results):
            order = order_at(index)
            if isinstance(order, Done):
                after = order_at(index + 1) if index + 1 < len(results) else None
                index += bool(after and (isinstance(after, Done) or phase.leads_to(game, after)))
                break
            if order and phase.leads_to(game, order):
                break
            index += 1
        results.insert(index, Result(line, owed=sequel))

    @contextmanager
    def _standing(self, earlier: Sequence[Result]) -> Iterator[None]:
        try:
            yield
        except Pause:
            raise
        except Exception as error:
            if self.game.before_roll and any(result.revealed for result in earlier):
                raise Broken(len(earlier)) from error
            raise

    def _run_line(self, result: Result) -> None:
        game, trail = self.game, self.trail
        if trail and not trail.checkpoint and result.line.number not in self._final:
            trail.checkpoint = game.state.dump()
        reveals = game.reveals
        try:
            self._perform(result)
            result.status = "done"
        except CutIn:
            self._question(result)  # Pauses, keeping the line as it was typed.
        except Withheld as refusal:
            result.status, result.refusal = "withheld", _bare(refusal)
        except Refusal as refusal:
            result.status, result.refusal = "illegal", _bare(refusal)
            self._skipped = True
        finally:
            result.revealed = game.reveals != reveals
            if trail and result.revealed:
                trail.clear()
            elif trail and trail.checkpoint and result.understood:
                trail.lines.append(list(result.understood))
                trail.public.update(zip(result.understood, result.public, strict=True))

    def _perform(self, result: Result) -> None:
        game = self.game
        while True:
            question, order = self._read(result)
            if order.anytime or question.accepts(game, order):
                break
            minor = question.minor(game)
            self._give_way(question, order, result)
            if isinstance(order, Done) and not minor:
                result.add(order)
                self._worked_in = []
                return
        self._carry_out(question, order, result)

    def _read(self, result: Result) -> tuple[Question, Order]:
        """The open question, and what the line means there."""
        self._spare_the_next(result.line)
        return self._question(result), parse(self.game, self.side, result.line.words)

    def _phase(self) -> Question | None:
        """The open question or, if that is a minor one, the phase that waits behind it."""
        game = self.game
        own = [s for s in game.state.steps if isinstance(s, Question) and s.side == self.side]
        phases = (q for q in reversed(own) if (q is game.question or not q.topic))
        return next((q for q in phases if not q.minor(game)), None)

    def _spare_the_next(self, line: Line) -> None:
        """A `done` is for the phase of the orders before it, even if they have ended that."""
        if not self._worked_in or not says_done(line.words):
            return
        game, phase = self.game, self._phase()
        still_open = any(step is self._worked_in[-1] for step in game.state.steps)
        if not still_open and not any(phase is each for each in self._worked_in):
            self._worked_in = []
            raise Withheld("Not needed: the orders before it had already ended that step")

    def _carry_out(self, question: Question, order: Order, result: Result) -> None:
        game = self.game
        if not order.anytime and (phase := self._phase()):
            self._worked_in = [*(each for each in self._worked_in if each is not phase), phase]
        order.heed(game, takewhile(lambda w: not says_done(w), (x.words for x in self._ahead[1:])))
        plains = order.expand(game)
        for count, plain in enumerate(plains, 1):
            if self.watch:
                self.watch(result, plain)
            budget.spend(_ORDER_WORK)
            self._hint = ""
            try:
                plain.apply(game)
            except CutIn:
                if count == 1:
                    raise
                self._cut_off = plains[count - 1 :]
                break
            result.add(plain)
            game.settle()
            if game.interrupted or (game.question is not question and not order.anytime):
                if not game.rehearsing and (game.interrupted or game.waiting != self.side):
                    self._cut_off = plains[count:]
                break
        if order.kind in question.takes and not question.minor(game):
            self._begun = question
        self._sequel = (question, order.sequel) if order.sequel else None

    def _question(self, result: Result) -> Question:
        game = self.game
        question = game.question
        if question and game.interrupted:
            raise Pause(game.interrupted)
        if question and question.side == self.side and game.state.sittings == self._sitting:
            return question
        if game.state.outcome:
            raise Pause("The game is over.")
        if not question:
            raise Pause("What comes next hangs on the dice.")
        if game.rehearsing and not question.topic:
            parse(game, self.side, result.line.words)
            raise Illegal("Your turn is over before this line")
        if question.side == self.side and game.passed:
            raise Pause("The enemy had no choice to make, so it is your move again.")
        raise Pause(f"The {game.side_name(question.side)} side has a choice to make first.")

    def _give_way(
        self, question: Question, order: Order, result: Result, answer: list[str] | None = None
    ) -> None:
        """Close the question so that the order can reach the next, or refuse to."""
        game = self.game
        minor = question.minor(game)
        unseen = question is not self._seen and not game.rehearsing
        if (minor or question.optional) and unseen and question.worth_a_pause(game):
            raise Pause("There is a chance here that the next line would lose.")
        if minor:
            given = game.conclude(question, answer or question.implied(game, order))
        elif result.owed and game.commanded is not None:
            raise Pause("The attack must wait until your senior commander ends the phase.")
        else:
            self._check_may_end(question, order, result.line)
            given = game.conclude(question)
        result.add(*given)
        self._hint = ""
        game.settle()

    def _example(self, question: Question) -> str:
        """Found once for a run of misplaced lines, as in a sheet sent in the wrong phase."""
        if not self._hint:
            budget.spend(_PROMPT_WORK * len(self.game.state.units))
            self._hint = question.prompt(self.game).example
        return self._hint

    def _check_may_end(self, question: Question, order: Order, line: Line) -> None:
        game = self.game
        if not isinstance(order, Done):
            follows = question.leads_to(game, order)
            if not follows or not (question.optional or question is self._begun):
                example = "done" if follows else self._example(question)
                verb = next((w for w in map(fold, line.words) if w in game.title.verbs), order.kind)
                raise Illegal(
                    f"`{verb}` has no place in this step ({game.state.phase})",
                    question.rule(game),
                    f"Put `{example}` first." if follows else f"`{example}` would work.",
                )
        if game.commanded is not None:
            raise Illegal("Only your side's senior commander can end the phase")
        if self._skipped and not game.rehearsing:
            raise Pause("A line was skipped, so the phase stays open for you to mend it.")


def _bare(refusal: Refusal) -> Refusal:
    """Without its traceback, whose frames would keep a sandbox alive for every line."""
    refusal.__context__ = refusal.__cause__ = None
    return refusal.with_traceback(None)


def read_sheet(sheet: str) -> list[Line]:
    lines = split_sheet(sheet)
    refuse_half_struck(lines)
    if not any(line.words for line in lines):
        raise Malformed("That sheet has no orders in it")
    return lines


def check(game: Game, side: Side, lines: Sequence[Line]) -> list[Result]:
    """The lines that cannot be understood, or are illegal however the dice fall.

    The sheet is rehearsed on what the side knows, with every die showing 1, then 2, and so on
    while any line has yet to work.
    """
    return _rehearse(game, side, lines)[0]


def _rehearse(game: Game, side: Side, lines: Sequence[Line]) -> tuple[list[Result], set[int]]:
    """The lines that fail, and the numbers of those that revealed something."""
    if game.waiting != side:
        raise Illegal("It is not your move" if game.waiting else "The game is over")
    failed: dict[int, Result] | None = None
    for face in range(1, 7):
        sandbox = game.sandbox(side, face)
        run = Runner(sandbox, side).run(lines)
        for result in run.having("kept"):
            try:
                parse(sandbox, side, result.line.words)
            except Illegal:
                continue
            except Refusal as refusal:
                result.status, result.refusal = "illegal", refusal
        illegal = {result.line.number: result for result in run.having("illegal")}
        failed = illegal if failed is None else {n: r for n, r in failed.items() if n in illegal}
        if not failed or not any(result.revealed for result in run.results):
            break
    return list((failed or {}).values()), {r.line.number for r in run.results if r.revealed}


def give(game: Game, side: Side, lines: Sequence[Line], trail: Trail | None = None) -> Run:
    """Check a sheet and, if every line passes, run it."""
    failed, final = _rehearse(game, side, lines)
    if failed:
        return Run(failed, refused=True)
    budget.stop_refusing()
    return Runner(game, side, trail, final=final).run(lines)
