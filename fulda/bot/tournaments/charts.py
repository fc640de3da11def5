"""An event's standings, cross-table and bracket, as pictures."""

from typing import Literal

from fulda.engine.core.view import Table
from fulda.render.specs import BracketSpec, TableSpec, Tie

from . import knockout
from .event import Event
from .standings import Encounter, Standing

_GRID_ENTRANTS = 12
"""Above this, a column for each opponent is too fine for a phone."""
_FRACTIONS = {0: "", 0.25: "¼", 0.5: "½", 0.75: "¾"}
_Tone = Literal["good", "fair", "bad"]
_TONES: dict[float, _Tone] = {1: "good", 0.5: "fair", 0: "bad"}


def figure(points: float) -> str:
    return f"{int(points) or ''}{_FRACTIONS[points % 1]}" or "0"


def label(event: Event, entrant: int) -> str:
    # In front, where a long name that is cut short cannot lose it.
    return "(out) " * (event.entrants[entrant].status != "in") + event.name_of(entrant)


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
            *[figure(row.buchholz)] * swiss,
            figure(row.sonneborn_berger),
        ]
        for place, row in enumerate(event.table(), 1)
    ]
    table = Table(
        title=f"{event.name}: standings",
        columns=["", "Name", "Points", "W-D-L", *["Buch."] * swiss, "S-B"],
        rows=rows,
        note=f"Ties: {'Buchholz, ' * swiss}Sonneborn-Berger, head to head, seed.",
    )
    return TableSpec(table=table)


def crossings(event: Event, grid: bool) -> tuple[list[str], list[list[str]], dict[str, _Tone]]:
    """The cross-table's heads, cells and tints: a column for each opponent, or for each round."""
    table, tones = event.table(), {}
    places = {row.entrant: place for place, row in enumerate(table, 1)}

    def cell(met: Encounter) -> str:
        letter = {1: "W", 0.5: "D", 0: "L"}[met.points]
        against = "" if grid or met.opponent is None else str(places[met.opponent])
        text = "bye" if met.opponent is None else f"{letter}{against}{'f' * met.forfeit}"
        tones[text] = _TONES[met.points]
        return text

    def cells(row: Standing) -> list[str]:
        if not grid:
            by_round = {met.round: cell(met) for met in row.encounters}
            return [by_round.get(number, "") for number in range(len(event.rounds))]
        by_opponent = {met.opponent: cell(met) for met in row.encounters} | {row.entrant: "·"}
        return [by_opponent.get(other.entrant, "") for other in table]

    heads = [str(n) for n in places.values()] if grid else []
    heads = heads or [f"R{number + 1}" for number in range(len(event.rounds))]
    return heads, [cells(row) for row in table], tones


def crosstable(event: Event) -> TableSpec:
    grid = event.format == "round-robin" and len(event.entrants) <= _GRID_ENTRANTS
    heads, cells, tones = crossings(event, grid)
    rows = [
        [str(place), label(event, row.entrant), figure(row.points), *met]
        for place, (row, met) in enumerate(zip(event.table(), cells, strict=True), 1)
    ]
    against = "the player in that place" if grid else "the player whose place follows"
    table = Table(
        title=f"{event.name}: cross-table",
        columns=["", "Name", "Pts", *heads],
        rows=rows,
        note=f"Won, Drew or Lost against {against}; f is a forfeit.",
        # A player may be called W or bye.
        tones={text: tone for text, tone in tones.items() if all(text != r[1] for r in rows)},
    )
    return TableSpec(table=table)


def bracket(event: Event) -> BracketSpec:
    """Winners move up as soon as they are known."""
    depth = event.planned_rounds
    places = [seed if seed < len(event.entrants) else None for seed in knockout.draw(depth)]
    rounds = []
    for number in range(depth):
        pairs = list(zip(places[::2], places[1::2], strict=True))
        places = [None] * len(pairs)
        if number < len(event.rounds):
            places = [knockout.winner(tie) for tie in event.rounds[number].meetings]
        ties = []
        for pair, through in zip(pairs, places, strict=True):
            upper, lower = ("" if each is None else event.name_of(each) for each in pair)
            winner = None if through is None else pair.index(through)
            ties.append(Tie(names=(upper, lower), winner=winner))
        rounds.append(ties)
    return BracketSpec(title=event.name, rounds=rounds)
