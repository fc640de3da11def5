"""The charts that the titles share."""

from collections.abc import Sequence

from fulda.engine.core.view import Table

from ..scenario import Scenario
from ..setup.charts import RESULTS, Terrain


def terrain_table(scenario: Scenario, notes: Sequence[tuple[str, list[str]]]) -> Table:
    """`notes` are the rows that are not hexes: a swatch and its cells."""
    rows = [*((row.terrain, _terrain_cells(row)) for row in scenario.terrain.values()), *notes]
    return Table(
        title="Terrain",
        columns=["Terrain", "To enter", "In combat"],
        rows=[cells for _, cells in rows],
        swatches=[swatch for swatch, _ in rows],
        note=provenance([row.source for row in scenario.terrain.values()]),
    )


def combat_table(scenario: Scenario) -> Table:
    used = {result for row in scenario.combat for result in row.results}
    key = "; ".join(f"{code}: {meaning}" for code, meaning in RESULTS.items() if code in used)
    limits = f"Below {scenario.combat[0].odds} is AL1, above {scenario.combat[-1].odds} is DE."
    return Table(
        title="Combat results",
        columns=["Die", *(row.odds for row in scenario.combat)],
        rows=[[str(die + 1), *(row.results[die] for row in scenario.combat)] for die in range(6)],
        note=f"{key}. {limits} {provenance([row.source for row in scenario.combat])}",
        tones={"DE": "good", "DR": "fair", "AL1": "bad"},
    )


def provenance(sources: Sequence[str]) -> str:
    if "reconstructed" in sources:
        return "Some figures are reconstructed."
    return "Figures as the rulebook gives them."


def _terrain_cells(row: Terrain) -> list[str]:
    cost, effect = f"{row.cost} MP", f"{-row.shift}L" if row.shift else "No effect"
    if row.cost != row.mountain_cost:
        cost += f" (mountain infantry {row.mountain_cost})"
    if row.terrain == "city":
        effect += "; no retreat, no concentric shift"
    return [row.terrain.capitalize(), cost, effect]
