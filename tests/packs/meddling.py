"""Edits made at random, most of them of a sort that the check could pass."""

import random

from fulda.engine.core import selfplay, staff
from fulda.packs import export
from fulda.packs.check import check
from fulda.packs.faults import PackError
from fulda.packs.schema.layout import layout_of
from fulda.packs.spreadsheets.grids import Grid
from fulda.packs.spreadsheets.unpacking import Parcel

_EXTREMES = ["", "0", "0", "-1", "1", "2", "7", "20", "99"]
_JUNK = ["999", "0.5", "yes", "no", "east", "west", "sea", "x y"]


def _cell(chance, cell, others):
    roll, words = chance.random(), cell.split()
    if roll < 0.05:
        return chance.choice(_JUNK)
    if cell in ("yes", "no"):
        return "no" if cell == "yes" else "yes"
    if cell.lstrip("-").isdecimal() or roll < 0.15:
        return chance.choice(_EXTREMES)
    if words[1:] and roll < 0.6:
        return " ".join(chance.choice([words[1:], words * 2, words[::-1], words[:1] * len(words)]))
    return chance.choice(sorted(others)) or chance.choice(["", "yes", "1"])


def meddled(scenario_id, seed, count):
    """Sheets in which `count` columns are changed in a few rows each. Some rows are copied under
    a new key, or taken out."""
    layout, chance = layout_of(scenario_id), random.Random(seed)
    sheets = export.sheets(layout)
    names = [*sheets, *(table.name for table in layout.rosters * 3), *["scenario.csv"] * 3]
    keys = {part.name: len(part.key) for part in layout.parts.values()}
    edited = {}
    for name in chance.choices(names, k=count):
        header, *rows = sheets[name]
        rows = [row for row in rows if row[0] not in ("base", "whole_files")]
        remarks = ("note", "source", "printed")
        columns = [at for at, each in enumerate(header) if at >= keys[name] and each not in remarks]
        at = chance.choice(columns)
        others = {row[at] for row in rows}
        for number in chance.sample(range(len(rows)), min(len(rows), chance.choice([1, 1, 4, 12]))):
            row = edited.setdefault(name, {}).setdefault(number, list(rows[number]))
            if header[0] == "setting":
                others = {r[1] for r in rows if r[0].split(".")[-1] == row[0].split(".")[-1]}
            if row[0] == "area":
                row[1] = " ".join(chance.sample(sorted(layout.board.cells), 2))
            elif header[at] == "remove":
                row[at] = "yes"
            elif header[0] == "handle" and chance.random() < 0.1:
                row[0] = f"NEW{number}"
            elif header[0] != "handle" and keys[name] > 1 and chance.random() < 0.2:
                key = chance.randrange(keys[name])
                row[key] = _cell(chance, row[key], {each[key] for each in rows})
            else:
                row[at] = _cell(chance, row[at], others)
    return [Grid(name, [sheets[name][0], *rows.values()]) for name, rows in edited.items()]


def weeded(scenario_id, grids, rounds=6):
    """The pack that is left when the rows with errors are dropped; and each check's errors."""
    refusals = []
    for _ in range(rounds):
        try:
            return check(Parcel(list(grids)), scenario_id), refusals
        except PackError as error:
            refusals.append(error.faults)
            spots = {fault.spot for fault in error.faults}
        grids = [
            Grid(g.name, [row for n, row in enumerate(g.content, 1) if (g.name, n) not in spots])
            for g in grids
        ]
    return None, refusals


def play_on(scenario, seed, sheets):
    game, chance = scenario.title.new_game(scenario, str(seed)), random.Random(seed)
    while (side := game.waiting) and (sheets := sheets - 1):
        staff.follow(game, side, selfplay.PLAYERS["random"](game, side, chance))
        assert scenario.title.faults(game) == []
    return game
