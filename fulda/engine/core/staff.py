"""Asking a title's staff for orders. It is only ever shown a side's own view."""

from collections.abc import Sequence

from .board import Hex
from .game import Game
from .sheets.sheet import Run, Runner, check
from .sheets.standing_orders import amend
from .sides import Side
from .text import split_sheet
from .title import Advice


def advise(game: Game, side: Side, objective: Sequence[Hex] = ()) -> Advice:
    """Orders for the open question and, past minor ones, for the phase that follows."""
    sandbox = game.sandbox(side)
    plans: list[str] = []
    lines: list[str] = []
    standing: list[str] = []
    while (question := sandbox.question) and question.side == side:
        minor = question.minor(sandbox)
        advice = game.title.advise(sandbox.sandbox(side) if minor else sandbox, objective)
        plans.append(advice.plan)
        lines += advice.lines
        standing += advice.standing
        if not minor:
            break
        reveals = sandbox.reveals
        Runner(sandbox, side).run(split_sheet("\n".join(advice.lines)))
        if sandbox.reveals != reveals or sandbox.question is question:
            break
    if game.commanded is not None:
        lines = [line for line in lines if line != "done"]
    return Advice(" ".join(filter(None, plans)), lines, tuple(standing))


def suggest(game: Game, side: Side, objective: Sequence[Hex] = ()) -> Advice:
    """The staff's advice as a sheet that is sure to pass the check."""
    plan, lines, standing = advise(game, side, objective)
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
