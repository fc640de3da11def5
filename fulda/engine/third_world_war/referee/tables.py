"""The fixed charts, as tables for players."""

from collections.abc import Iterable, Mapping

from fulda.engine.core.text import listed
from fulda.engine.core.view import Table

from ..rules.air.upkeep import WEATHER
from ..scenario import Scenario
from ..setup.charts import HIGHEST, LOWEST, RESULT, SPECIALISTS, Column, Load, Terrain, odds_label
from ..setup.counters import Gait
from ..setup.outline import Stage

_AIR_KEY = "H: halved. A: aborted. SH: shot down, but acts at half. SX: shot down at once."


def _provenance(rows: Iterable[Column | Terrain | Load | Stage]) -> str:
    if any(row.source == "reconstructed" for row in rows):
        return "Reconstructed: the game's own chart is not in its rulebook."
    return "As the rulebook gives it."


def _by_die(title: str, columns: Mapping[str, Column], key: str) -> Table:
    depth = max(len(column.results) for column in columns.values())
    return Table(
        title=title,
        columns=["Die", *columns],
        rows=[
            [str(die + 1), *("".join(column.results[die : die + 1]) for column in columns.values())]
            for die in range(depth)
        ],
        note=f"{key} {_provenance(columns.values())}",
        tones={"SX": "bad", "SH": "bad", "A2D": "bad", "A": "fair", "AD": "fair"},
    )


def _combat(scenario: Scenario) -> Table:
    """The odds run downward, since fifteen columns cannot be read on a phone."""
    key = "Attacker/defender. D: disruptions. R: retreat. E: eliminated. EX: exchange."
    columns = [scenario.charts.combat[odds_label(level)] for level in range(LOWEST, HIGHEST + 1)]
    table = Table(
        title="Combat results",
        columns=["Odds", *(f"Die {die}" for die in range(1, 7))],
        rows=[[column.column, *column.results[:6]] for column in columns],
        note=f"{key} {_provenance(columns)}",
    )
    for result in {result for row in table.rows for result in row[1:] if RESULT.fullmatch(result)}:
        defender = result.rpartition("/")[2]
        table.tones[result] = (
            "bad" if defender == "-" else "fair" if defender in ("D", "EX") else "good"
        )
    return table


def _terrain_row(row: Terrain) -> list[str]:
    plus = "+" if row.kind != "hex" else ""
    costs = [row.cost(Gait(kind)) for kind in ("mechanized", "motorized", "leg", "airmobile")]
    notes = []
    if row.shift:
        notes.append(f"{-row.shift}L if all cross" if row.kind == "hexside" else f"{-row.shift}L")
    halved = "all but airmobile" if len(row.halves) > 2 else listed(row.halves)
    if row.key == "major-river":
        halved += " and amphibious"
    notes += ([f"halves {halved}"] if row.halves else []) + (
        ["halves air"] if row.halves_air else []
    )
    if row.ends_advance:
        notes.append("ends advance")
    special = [f"{kind} {cost}" for kind in SPECIALISTS if (cost := getattr(row, kind)) is not None]
    if special:
        notes.append(f"units pay: {', '.join(special)}")
    if row.kind == "hexside" and row.key == "sea":
        notes.append("amphibious and airmobile only")
    shown = ["no" if cost is None else f"{plus}{cost}" for cost in costs]
    return [row.name, *shown, str(row.stacking or ""), "; ".join(notes)]


def _swatch(row: Terrain) -> str:
    if row.kind == "hexside":
        return "strait" if row.key == "sea" else row.key
    return row.key if row.kind == "hex" else ""


def _terrain(scenario: Scenario) -> Table:
    used = {cell.terrain for cell in scenario.board.cells.values()}
    rows = [row for row in scenario.charts.effects if row.key in used or not row.wilderness]
    arctic = (
        "The Arctic stacks 3, or 1 in mountains, passes and wilderness. "
        if scenario.region("arctic")
        else ""
    )
    return Table(
        title="Terrain",
        columns=["Terrain", "Mech", "Motor", "Leg", "Air", "Stack", "Effects"],
        rows=[_terrain_row(row) for row in rows],
        swatches=[_swatch(row) for row in rows],
        note=f"Air is airmobile; L is odds levels for the defender. Mixed armies or countries "
        f"stack 3 less. {arctic}{_provenance(rows)} "
        "The stacking limits, and the costs that its examples show, are the rulebook's.",
    )


def fixed(scenario: Scenario) -> dict[str, Table]:
    charts = scenario.charts
    defence = dict(
        zip(
            ("Ground attack", "Strike", "Deep strike", "Airborne"),
            (charts.air_defence[key] for key in ("ground-attack", "strike", "deep-strike", "drop")),
            strict=True,
        )
    )
    skies = _by_die(
        "Weather",
        {"First die": charts.weather["first"], "If poor": charts.weather["second"]},
        "Rolled for each theatre.",
    )
    skies.rows = [[WEATHER.get(cell, cell) for cell in row] for row in skies.rows]
    disputed, pact = scenario.outline.norwegian_sea
    northern = Table(
        title="Norwegian Sea control",
        columns=["Two dice", "Control"],
        rows=[
            [f"Under {disputed}", "NATO"],
            [f"{disputed} to {pact - 1}", "Disputed"],
            [f"{pact} or more", "Pact"],
        ],
        note="Add 1 for each airfield in Norway that the Pact holds. The table is reconstructed.",
    )
    return ({"sea": northern} if scenario.region("zone-norwegian-sea") else {}) | {
        "combat": _combat(scenario),
        "terrain": _terrain(scenario),
        "proficiency": Table(
            title="Proficiency",
            columns=["Lead in average proficiency", "Odds levels"],
            rows=[
                ["Under 2", "1"],
                ["2 to under 4", "2"],
                ["4 to under 6", "3"],
                ["6 or more", "4"],
            ],
            note="As the rulebook gives it (6.3.4.2).",
        ),
        "dogfight": _by_die(
            "Air combat, by rating", charts.air_combat, f"Add 1 in the second round. {_AIR_KEY}"
        ),
        "flak": _by_die(
            "Air defence",
            defence,
            f"{_AIR_KEY} AD, A2D: back, with 1 or 2 disruptions; add 1 in an enemy zone.",
        ),
        "skies": skies,
        "transport": Table(
            title="Air transport",
            columns=["Unit", "Points for each stacking point"],
            rows=[[kind.capitalize(), str(row.points)] for kind, row in charts.loads.items()],
            note=f"An airborne assault costs double. {_provenance(charts.loads.values())}",
        ),
        "sequence": Table(
            title="Sequence of play",
            columns=["Step", "Phase"],
            rows=[[str(number), stage.name] for number, stage in enumerate(scenario.sequence, 1)],
            note=_provenance(scenario.sequence),
        ),
    }
