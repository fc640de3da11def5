"""An event's standings, cross-table and bracket, as pictures."""

import math
from typing import Literal

from fulda.engine.core.view import Table
from fulda.play.tournaments import knockout
from fulda.play.tournaments.event import Event
from fulda.play.tournaments.standings import Encounter, Standing
from fulda.render.specs import BracketSpec, TableSpec, Tie

_MOST_OPPONENTS, _MOST_ROUNDS = 12, 7
"""Columns in one picture."""
_OPEN, _FORFEITED = (-1, ""), (-1, "(both forfeited)")
_FRACTIONS = {0: "", 0.25: "¼", 0.5: "½", 0.75: "¾"}
_Tone = Literal["good", "fair", "bad"]
_TONES: dict[float, _Tone] = {1: "good", 0.5: "fair", 0: "bad"}


def figure(points: float) -> str:
    return f"{int(points) or ''}{_FRACTIONS[points % 1]}" or "0"


def label(event: Event, entrant: int) -> str:
    # In front, where a long name that is cut short cannot lose it.
    name = event.name_of(entrant)
    return name if event.entrants[entrant].status == "in" else f"(out) {name}"


def tally(row: Standing) -> list[int]:
    """Wins, draws and losses, byes aside."""
    return [sum(won == points for _, won in row.opponents()) for points in (1, 0.5, 0)]


def standings(event: Event) -> TableSpec:
    swiss = event.format == "swiss"
    rows = [
        [
            str(place),
            label(event, row.entrant),
            figure(row.points),
            "-".join(map(str, tally(row))),
            *([figure(row.buchholz)] if swiss else []),
            figure(row.sonneborn_berger),
        ]
        for place, row in enumerate(event.table(), 1)
    ]
    table = Table(
        title=f"{event.name}: standings",
        columns=["", "Name", "Points", "W-D-L", *(["Buch."] if swiss else []), "S-B"],
        rows=rows,
        note=f"Ties: {'Buchholz, ' if swiss else ''}Sonneborn-Berger, head to head, seed.",
    )
    return TableSpec(table=table)


def crossings(event: Event) -> tuple[list[str], list[list[str]], dict[str, _Tone]]:
    """The cross-table's heads, cells and tints: by opponent in a round robin, else by round."""
    table, tones, grid = event.table(), {}, event.format == "round-robin"
    places = {row.entrant: place for place, row in enumerate(table, 1)}

    def cell(met: Encounter) -> str:
        letter = {1: "W", 0.5: "D", 0: "L"}[met.points]
        against = "" if grid or met.opponent is None else str(places[met.opponent])
        text = "bye" if met.opponent is None else f"{letter}{against}{'f' if met.forfeit else ''}"
        tones[text] = _TONES[met.points]
        return text

    def cells(row: Standing) -> list[str]:
        if not grid:
            by_round = {met.round: cell(met) for met in row.encounters}
            return [by_round.get(number, "") for number in range(len(event.rounds))]
        by_opponent = {met.opponent: cell(met) for met in row.encounters} | {row.entrant: "·"}
        return [by_opponent.get(other.entrant, "") for other in table]

    rounds = [f"R{number + 1}" for number in range(len(event.rounds))]
    return [*map(str, places.values())] if grid else rounds, [cells(row) for row in table], tones


def crosstable(event: Event) -> list[TableSpec]:
    """In as many parts as keep it readable on a phone."""
    grid, (heads, cells, tones) = event.format == "round-robin", crossings(event)
    lefts = [
        [str(place), label(event, row.entrant), figure(row.points)]
        for place, row in enumerate(event.table(), 1)
    ]
    against = "the player in that place" if grid else "the player whose place follows"
    parts = math.ceil(len(heads) / (_MOST_OPPONENTS if grid else _MOST_ROUNDS))
    size = math.ceil(len(heads) / parts)
    tables = [
        Table(
            title=f"{event.name}: cross-table",
            columns=["", "Name", "Pts", *heads[at : at + size]],
            rows=[left + met[at : at + size] for left, met in zip(lefts, cells, strict=True)],
            note=f"Won, Drew or Lost against {against}; f is a forfeit.",
            # A player may be called W or bye.
            tones={text: tone for text, tone in tones.items() if all(text != r[1] for r in lefts)},
        )
        for at in range(0, len(heads), size)
    ]
    return [TableSpec(table=table) for table in tables]


def bracket(event: Event) -> BracketSpec:
    """Winners move up as soon as they are known."""
    depth = event.planned_rounds
    seeds = knockout.draw(depth)
    places = [(s, event.name_of(s)) if s < len(event.entrants) else _OPEN for s in seeds]
    rounds = []
    for number in range(depth):
        ties, onward = [], []
        for table, pair in enumerate(zip(places[::2], places[1::2], strict=True)):
            met = event.rounds[number].meetings[table] if number < len(event.rounds) else None
            through = knockout.winner(met) if met else None
            winner = None if through is None else [seed for seed, _ in pair].index(through)
            ties.append(Tie(names=(pair[0][1], pair[1][1]), winner=winner))
            unfilled = _OPEN if not met or met.points is None else _FORFEITED
            onward.append(unfilled if winner is None else pair[winner])
        rounds.append(ties)
        places = onward
    return BracketSpec(title=event.name, rounds=rounds)
