"""The sheet as it is written: each line is tried on the sandbox, and the plan put in words."""

from collections.abc import Sequence

from ..core.game import Game
from ..core.sheets.sheet import Runner
from ..core.sides import Side
from ..core.text import split_sheet
from ..core.title import Advice
from .wording import naming, remarked, sentence


class Draft:
    def __init__(self, game: Game, side: Side) -> None:
        self.game, self.side = game, side
        self.lines: list[str] = []
        self._aims: dict[str, dict[str, None]] = {}

    def rehearse(self, line: str) -> bool:
        """Run a line that the sheet has no need of, since the next one implies it."""
        return bool(Runner(self.game, self.side).run(split_sheet(line)).having("done"))

    def give(self, line: str, why: str = "") -> bool:
        if worked := self.rehearse(line):
            self.write(line, why)
        return worked

    def write(self, line: str, why: str = "") -> None:
        self.lines.append(remarked(line, why))

    def aim(self, verb: str, name: str = "") -> None:
        self._aims.setdefault(verb, {})[name] = None

    def advice(self, otherwise: str, more: str = "") -> Advice:
        plan = sentence((naming(verb, names) for verb, names in self._aims.items()), otherwise)
        return Advice(f"{plan} {more}".strip(), self.lines)


def joined(parts: Sequence[Advice]) -> Advice:
    plan = " ".join(part.plan for part in parts if part.plan)
    return Advice(plan, [line for part in parts for line in part.lines])
