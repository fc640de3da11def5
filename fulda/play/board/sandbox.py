"""A private copy of a game, for trying things. It is played again from its lines each time."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from fulda.engine.core.dice import Dice
from fulda.engine.core.errors import Illegal, Refusal
from fulda.engine.core.events import Event
from fulda.engine.core.game import Game
from fulda.engine.core.sheets import drafting
from fulda.engine.core.sheets.sheet import Runner
from fulda.engine.core.text import MAX_SHEET_LINES, split_sheet
from fulda.engine.core.wording import narrate

from ..visit import Visit


@dataclass(frozen=True)
class Sandbox:
    seed: Annotated[int, Field(ge=-(2**53), le=2**53)]
    lines: Annotated[tuple[str, ...], Field(max_length=MAX_SHEET_LINES)] = ()


@dataclass
class Played:
    game: Game
    own: list[str] = field(default_factory=list)
    """The lines that the asker's side carried out in its first sitting."""
    events: list[Event] = field(default_factory=list)
    """Those of the last line, and why it was refused if it was."""
    refusal: Refusal | None = None


def play(visit: Visit, sandbox: Sandbox) -> Played:
    """Each line is given by whichever side is to move. One that fails is passed over."""
    game = visit.running.game.seen_by(visit.viewer)
    game.state.dice = Dice.keyed(f"sandbox {sandbox.seed}")
    game.loaded, game.rehearsing, game.commanded = None, False, None
    played, sitting = Played(game), None
    for line in split_sheet("\n".join(sandbox.lines)):
        if not line.words:
            continue
        if not (side := game.waiting):
            played.refusal = Illegal("The game in the sandbox is over")
            break
        if side == visit.viewer and sitting is None:
            sitting = game.state.sittings
        own = side == visit.viewer and sitting == game.state.sittings
        order = drafting.understood(game, side, line.text)
        closing = ["done"] if order and drafting.needs_done(game, order) else []
        game.events = []
        run = Runner(game, side).run(split_sheet("\n".join([*closing, line.text])))
        played.refusal = run.results[-1].refusal
        if own:
            played.own += [each.line.text for each in run.results if each.understood]
    narrate(game)
    played.events = game.events
    return played
