"""The game's fixed charts."""

from fulda.engine.core.view import Table

from ..rules.combat.declaring import COSTS
from ..scenario import Scenario, points
from ..setup.charts import KINDS, Chit
from .view import BADGES

_RECONSTRUCTED = "The rulebook does not print this chart, so it is reconstructed."


def _combat(scenario: Scenario) -> Table:
    return Table(
        title="Size in combat",
        columns=["Attacker to defender", "Attacker's modifier"],
        rows=[[str(row), f"{row.modifier:+}"] for row in scenario.charts.ratios],
        note="Printed (7.7.4.1). Against no size at all, +4. Each side adds its modifiers to "
        "a die. "
        "The loser owes the difference, up to 5 before troop quality; the attacker loses "
        "a tie by 1.",
    )


def _terrain(scenario: Scenario) -> Table:
    rivers = "; ".join(
        f"{kind.replace('-', ' ')} +{row.cost} MP, attack {row.attack}"
        for kind, row in scenario.charts.crossings.items()
    )
    return Table(
        title="Terrain",
        columns=["Terrain", "MP to Deploy", "Defence", "Attacker's artillery", "Equipment lost"],
        rows=[
            [name.capitalize(), str(r.deploy), f"{r.defence:+}", str(r.artillery), str(r.loss)]
            for name, r in scenario.charts.terrain.items()
        ],
        swatches=list(scenario.charts.terrain),
        note="Terrain counts only for a defender Deployed in it. A hex is 1 MP, a road 1/2, an "
        f"autobahn 1/3, an enemy zone +1; {rivers}. {_RECONSTRUCTED}",
    )


def _modifiers(scenario: Scenario) -> Table:
    rows = [
        [
            name.capitalize(),
            *(
                "/".join(map(str, values))
                for values in (r.tank_primary, r.tank_secondary, r.apc_primary, r.apc_secondary)
            ),
        ]
        for name, r in scenario.charts.terrain.items()
    ]
    return Table(
        title="What equipment adds",
        columns=["Terrain", "Primary tanks", "Secondary tanks", "Primary APCs", "Secondary APCs"],
        rows=rows,
        note="Both sides read the defender's terrain. The figures are for equipment that is whole, "
        f"at -1, at -2 and at Half. {_RECONSTRUCTED}",
    )


def _face(chit: Chit) -> str:
    modifier, event = f"{chit.modifier:+}" if chit.modifier else "", chit.event and f"/{chit.event}"
    return f"D{chit.die}{modifier} {chit.support}{chit.advance}{event}"


def _chits(scenario: Scenario) -> Table:
    faces = [[_face(chit) for chit in chits] for chits in scenario.charts.chits.values()]
    rows = [
        [str(n + 1), *(each[n] if n < len(each) else "" for each in faces)]
        for n in range(max(map(len, faces)))
    ]
    costs = [
        [label, *(points(COSTS[mode][kind]) if kind in COSTS[mode] else "" for kind in KINDS)]
        for label, mode in zip(("MP", "By road"), COSTS, strict=True)
    ]
    return Table(
        title="Attacks and their chits",
        columns=["Chit", *(kind.capitalize() for kind in KINDS)],
        rows=costs + rows,
        note="Die, support level, exploitation MP and /event table. The costs are printed (7.4.3), "
        "and the chits are reconstructed.",
    )


def _equipment(scenario: Scenario) -> Table:
    def kit(nation: str, kind: str) -> str:
        rows = scenario.charts.equipment.values()
        return ", ".join(
            f"{r.equipment} {r.value}" for r in rows if (r.nation, r.kind) == (nation, kind)
        )

    return Table(
        title="Equipment",
        columns=["Nation", "Tanks", "APCs"],
        rows=[
            [scenario.nation_name(n), kit(n, "tank"), kit(n, "apc")]
            for n in scenario.charts.nations
            if n in scenario.nations
        ],
        note="It counts on a D10 of its value or less. The types are printed, and the values "
        "reconstructed.",
    )


def _markers() -> Table:
    rows = [[badge, meaning] for badge, meaning in BADGES.items()]
    rows += [
        ["ART-1", "An HQ's artillery losses"],
        ["5 T80 BMP", "Size; Primary, then Secondary equipment"],
        ["-1, -2, ½, ×", "That equipment's losses; × is all of it"],
        ["(10)", "An HQ's range, in MP"],
        ["Pale", "Spent"],
        ["Hatched", "It has lost size"],
        ["Shield", "Deployed in terrain, with its defence"],
        ["Star, wedge", "Elite or Guards; Poor or Penal"],
    ]
    return Table(title="Reading a counter", columns=["Mark", "Meaning"], rows=rows)


def fixed(scenario: Scenario) -> dict[str, Table]:
    return {
        "combat": _combat(scenario),
        "terrain": _terrain(scenario),
        "modifiers": _modifiers(scenario),
        "chits": _chits(scenario),
        "equipment": _equipment(scenario),
        "counters": _markers(),
    }
