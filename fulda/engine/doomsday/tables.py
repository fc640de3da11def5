"""The game's fixed charts."""

from ..core.view import Table
from .charts import KINDS
from .combat.declaring import COSTS
from .views import BADGES
from .world import World, points

_RECONSTRUCTED = "The rulebook does not print this chart, so it is reconstructed."


def _combat(world: World) -> Table:
    return Table(
        title="Size in combat",
        columns=["Attacker to defender", "Attacker's modifier"],
        rows=[[str(row), f"{row.modifier:+}"] for row in world.charts.ratios],
        note="Printed (7.7.4.1). Against no size at all, +4. Each side adds its modifiers to "
        "a die. "
        "The loser owes the difference, up to 5 before troop quality; the attacker loses "
        "a tie by 1.",
    )


def _terrain(world: World) -> Table:
    def cells(values: tuple[int, ...]) -> str:
        return "/".join(map(str, values))

    rows = [
        [
            name.capitalize(),
            str(row.deploy),
            f"{row.defence:+}",
            *map(cells, (row.tank_primary, row.tank_secondary, row.apc_primary, row.apc_secondary)),
            str(row.artillery),
            str(row.loss),
        ]
        for name, row in world.charts.terrain.items()
    ]
    rivers = "; ".join(
        f"{kind} +{row.cost} MP, attack {row.attack}"
        for kind, row in world.charts.crossings.items()
    )
    return Table(
        title="Terrain",
        columns=[
            "Terrain",
            "Deploy",
            "Defence",
            "Tank 1st",
            "Tank 2nd",
            "APC 1st",
            "APC 2nd",
            "Guns",
            "Wear",
        ],
        rows=rows,
        swatches=list(world.charts.terrain),
        note="Equipment reads whole, -1, -2 and Half; Guns and Wear fall on the attacker. A "
        "hex is 1 MP, "
        f"a road 1/2, an autobahn 1/3, an enemy zone +1; {rivers}. {_RECONSTRUCTED}",
    )


def _chits(world: World) -> Table:
    faces = [
        [
            f"D{c.die}{f'{c.modifier:+}' * bool(c.modifier)} "
            f"{c.support}{c.advance}{f' /{c.event}' * bool(c.event)}"
            for c in chits
        ]
        for chits in world.charts.chits.values()
    ]
    rows = [
        [str(n + 1), *(each[n] if n < len(each) else "" for each in faces)]
        for n in range(max(map(len, faces)))
    ]
    costs = [
        [label, *(points(COSTS[mode][kind]) if kind in COSTS[mode] else "" for kind in KINDS)]
        for label, mode in zip(("MP, Cross-Country", "MP, Road Column"), COSTS, strict=True)
    ]
    return Table(
        title="Attacks and their chits",
        columns=["Chit", *(kind.capitalize() for kind in KINDS)],
        rows=costs + rows,
        note="Die, support level, exploitation MP and /event table. The costs are printed (7.4.3), "
        "and the chits are reconstructed.",
    )


def _equipment(world: World) -> Table:
    def kit(nation: str, kind: str) -> str:
        rows = world.charts.equipment.values()
        return ", ".join(
            f"{r.equipment} {r.value}" for r in rows if (r.nation, r.kind) == (nation, kind)
        )

    return Table(
        title="Equipment",
        columns=["Nation", "Tanks", "APCs"],
        rows=[
            [world.nation_name(n), kit(n, "tank"), kit(n, "apc")]
            for n in world.charts.nations
            if n in world.nations
        ],
        note="It counts on a D10 of its value or less. The types are printed, and the values "
        "reconstructed.",
    )


def _markers() -> Table:
    rows = [[badge, meaning] for badge, meaning in BADGES.items()]
    rows += [
        ["ART-1", "An HQ's artillery losses"],
        ["5 T80-1", "Size, Primary equipment and its losses: -1, -2, ½, × for none left"],
        ["Pale", "Spent"],
        ["Hatched", "It has lost size"],
        ["Shield", "Deployed in terrain, with its defence"],
        ["Star, wedge", "Elite or Guards; Poor or Penal"],
    ]
    return Table(title="Reading a counter", columns=["Mark", "Meaning"], rows=rows)


def fixed(world: World) -> dict[str, Table]:
    return {
        "combat": _combat(world),
        "terrain": _terrain(world),
        "chits": _chits(world),
        "equipment": _equipment(world),
        "counters": _markers(),
    }
