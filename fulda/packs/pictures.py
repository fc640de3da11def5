"""What to draw of a pack: its changed counters, hexes and charts."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.forces import Counter
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.view import Face, View
from fulda.engine.core.view import Table as Chart
from fulda.render.specs import ChangesSpec, CounterChange, CountersSpec, MapSpec, Spec, TableSpec

from .differences import Difference
from .schema.layout import AREA, OUTLINE, Layout
from .schema.tables import Table
from .trial import SECRET

MOST_COUNTERS = 18
MOST_MAPS = MOST_CHARTS = 2
_MOST_HEXES = 400


def pictures_of(layout: Layout, scenario: Scenario, found: Sequence[Difference]) -> list[Spec]:
    if not found:
        return []
    view = scenario.title.new_game(scenario, SECRET).view(None)
    specs: list[Spec] = []
    reframed = any((each.part.file, each.key) == AREA for each in found)
    if reframed:
        specs.append(MapSpec(view=view, caption="The pack's area and set-up"))
    # A new area's map shows which units stay, and how it loosens their ties is not on a counter.
    units = [e for e in found if e.part in layout.rosters and not (reframed and _cropped(e))]
    if units:
        specs.append(_counters(layout.scenario, scenario, view, units))
    hexes = [at for each in found for at in _hexes(each) if at in scenario.board.cells]
    if picked := list(dict.fromkeys(hexes))[:_MOST_HEXES]:
        ground = {at for each in found if each.part not in layout.rosters for at in _hexes(each)}
        moved = {each.key[0] for each in units}
        faces = [face for face in view.faces if face.hex not in ground or face.handle in moved]
        bared, caption = view.model_copy(update={"faces": faces}), "Hexes that the pack changes"
        specs.append(
            ChangesSpec(
                view=bared,
                caption=caption,
                marks=[],
                picked=picked,
                limit=MOST_MAPS,
                close_ups=True,
            )
        )
    if reframed and all(each.part.file == OUTLINE or each.part in layout.rosters for each in found):
        return specs  # A chart may list only the nations that are left.
    # Aircraft and the like are on a game's displays, which a change of units would alter too.
    displays = not specs
    before = _charts(layout.scenario, displays)
    charts = [t for name, t in _charts(scenario, displays).items() if t != before.get(name)]
    return specs + [TableSpec(table=table) for table in charts[:MOST_CHARTS]]


def _cropped(unit: Difference) -> bool:
    return not unit.after or not any(after for _, _, after in unit.cells)


def _charts(scenario: Scenario, displays: bool) -> dict[str, Chart]:
    title = scenario.title
    shown = title.displays(title.new_game(scenario, SECRET), None) if displays else {}
    return {**title.tables(scenario), **shown}


def _hexes(difference: Difference) -> list[Hex]:
    """Those that a row of the map is about, or that a unit's set-up moves to."""
    part, row = difference.part, difference.after or difference.before or {}
    if not isinstance(part, Table):
        return []
    names = [name for name, column in part.by_name.items() if column.holds_hexes]
    if part.holds(Counter):
        names = [name for name, _, _ in difference.cells if name in names and difference.after]
    return [at for name in names for at in part.by_name[name].split(row[name])]


def _counters(old: Scenario, new: Scenario, view: View, units: Sequence[Difference]) -> Spec:
    shown = units[:MOST_COUNTERS]
    handles = [each.key[0] for each in shown]
    before, after = _faces(old, handles), _faces(new, handles)
    changes = [
        CounterChange(
            before=before.get(each.key[0]) if each.before else None,
            after=after.get(each.key[0]) if each.after else None,
            text=", ".join(f"{name} {a or 'none'} to {b or 'none'}" for name, a, b in each.cells)
            if each.kind == "changed"
            else each.kind,
        )
        for each in shown
    ]
    return CountersSpec(
        title="Counters that the pack changes",
        subtitle=view.scenario,
        changes=changes,
        liveries={**old.liveries, **new.liveries},
        note=f"The first {len(shown)} of {len(units)}." if len(shown) < len(units) else "",
    )


def _faces(scenario: Scenario, handles: Sequence[str]) -> dict[str, Face]:
    """As the title shows them, with those that start off the map stood on it for the picture."""
    game = scenario.title.new_game(scenario, SECRET)
    counters = [scenario.counters[handle] for handle in handles if handle in scenario.counters]
    units = dict(game.state.units)
    held = {scenario.counters[h].side: unit.hex for h, unit in units.items() if unit.hex}
    for counter in counters:
        if "hex" in type(counter).model_fields and not units[counter.handle].hex:
            stood = {"hex": held.get(counter.side)}
            units[counter.handle] = units[counter.handle].model_copy(update=stood)
    stage = scenario.title.open(scenario, game.state.model_copy(update={"units": units}).dump())
    view = stage.view(None)
    faces = {face.handle: face.model_copy(update={"badges": []}) for face in view.faces}
    return {counter.handle: faces.get(counter.handle) or _blank(counter) for counter in counters}


def _blank(counter: Counter) -> Face:
    """For a counter that never stands on the map, such as an air unit's."""
    printed = counter.model_dump(include={"handle", "name", "side", "symbol", "size"})
    fields = type(counter).model_fields
    ratings = [str(n) for name, n in counter if type(n) is int and fields[name].is_required()]
    printed["factors"] = "-".join(ratings[:3])
    return Face(**printed, livery=counter.nation, attack=0, defence=0, hex="")
