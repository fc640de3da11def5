"""Asking a title's staff for orders. It is only ever shown a side's own view."""

from collections.abc import Sequence

from .board import Hex
from .game import Game
from .sheets.sheet import Run, Runner, check
from .sheets.standing_orders import amend
from .sides import Side
from .text import split_sheet
from .title import Advice, Course, Level


def advise(game: Game, side: Side, objective: Sequence[Hex] = (), level: Level = "easy") -> Advice:
    """Orders for the open question and, past minor ones, for the phase that follows."""
    return _courses(game, side, objective, level)[0].advice


def _courses(game: Game, side: Side, objective: Sequence[Hex], level: Level) -> list[Course]:
    """They differ in the last question only, and share the best answers to the minor ones."""
    sandbox = game.sandbox(side)
    earlier: list[Advice] = []
    last: list[Course] = []
    while (question := sandbox.question) and question.side == side:
        earlier += [course.advice for course in last[:1]]
        minor = question.minor(sandbox)
        last = game.title.courses(sandbox.sandbox(side) if minor else sandbox, objective, level)
        if not minor or last[0].advice.ends_at_dice:
            break
        reveals = sandbox.reveals
        Runner(sandbox, side).run(split_sheet("\n".join(last[0].advice.lines)))
        if sandbox.reveals != reveals or sandbox.question is question:
            break
    return [
        Course(_as_one(game, [*earlier, advice]), reason)
        for advice, reason in last or [Course(Advice("", []))]
    ]


def _as_one(game: Game, parts: Sequence[Advice]) -> Advice:
    lines = [line for part in parts for line in part.lines]
    if game.commanded is not None:
        lines = [line for line in lines if line != "done"]
    plan = " ".join(part.plan for part in parts if part.plan)
    return Advice(plan, lines, tuple(line for part in parts for line in part.standing))


def suggest(game: Game, side: Side, objective: Sequence[Hex] = (), level: Level = "easy") -> Advice:
    """The staff's advice as a sheet that is sure to pass the check."""
    return _checked(game, side, advise(game, side, objective, level))


def alternatives(
    game: Game, side: Side, objective: Sequence[Hex], level: Level, most: int
) -> list[Course]:
    """Such sheets for different courses, the best first."""
    courses = _courses(game, side, objective, level)[:most]
    return [Course(_checked(game, side, advice), reason) for advice, reason in courses]


def _checked(game: Game, side: Side, advice: Advice) -> Advice:
    plan, lines, standing, _ = advice
    while failed := {r.line.number for r in check(game, side, split_sheet("\n".join(lines)))}:
        lines = [line for number, line in enumerate(lines, 1) if number not in failed]
    return Advice(plan, lines or ([] if game.commanded is not None else ["done"]), standing)


def adopt(game: Game, side: Side, advice: Advice) -> list[str]:
    """File the advice's standing orders for a side that has no player, and give its sheet."""
    if advice.standing:
        amend(game, side, "\n".join(advice.standing))
    return advice.lines


def follow(game: Game, side: Side, lines: Sequence[str]) -> Run:
    """Run advice on the real game. If none of it works, take the defaults, so play goes on."""
    run = Runner(game, side).run(split_sheet("\n".join(lines)))
    if not any(result.understood for result in run.results) and game.waiting == side:
        return Runner(game, side).run(split_sheet("done"))
    return run
