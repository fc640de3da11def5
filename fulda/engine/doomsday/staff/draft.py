"""The sheet as it is written: each line is tried on the sandbox, and the plan put in words."""

from fulda.engine.core.sheets.sheet import Runner
from fulda.engine.core.sides import Side
from fulda.engine.core.text import listed, split_sheet
from fulda.engine.core.title import Advice

from ..game import Game

_NAMED = 3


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
        self.lines.append(f"{line}  # {why}" if why else line)

    def aim(self, verb: str, name: str = "") -> None:
        self._aims.setdefault(verb, {})[name] = None

    def advice(self, otherwise: str, more: str = "") -> Advice:
        clauses = (
            f"{verb} {listed(list(names), limit=_NAMED)}".strip()
            for verb, names in self._aims.items()
        )
        text = "; ".join(clauses) or otherwise
        return Advice(f"{text[0].upper()}{text[1:]}. {more}".strip(), self.lines)
