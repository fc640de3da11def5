"""A phase's pictures: one page, or one for each front on which a unit moved or fought."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.events import Event, PhaseReport
from fulda.engine.core.scenario import Scenario
from fulda.play.games import fronts
from fulda.play.games.match import Match
from fulda.play.story import desk
from fulda.play.story.facts import Fact
from fulda.play.story.scene import Sketch
from fulda.render.specs import ChangesSpec, Fight, Footing, Spec, TableSpec

INSETS = 3
_FALLS = {"taken": "{} falls", "retaken": "{} retaken", "entered": "Into {}"}
_RESULTS = {"destroyed": "defenders destroyed", "dislodged": "defenders driven out"}


def footing(sketch: Sketch) -> Footing:
    stands = {side: sorted(set(units.values())) for side, units in sketch.stands.items()}
    return Footing(stands=stands, captured=sketch.captured)


def _fights(facts: Sequence[Fact]) -> list[Fight]:
    """A battle for a city that then fell has the weight of both."""
    falls = {fact.at: fact for fact in facts if fact.kind == "fall"}
    found: dict[Hex, Fight] = {}
    for fact in facts:
        if fact.at and fact.kind == "bomb":
            caption = "atomic strike" if fact.how == "atomic" else "nuclear strike"
            fight = Fight(hex=fact.at, weight=fact.weight, caption=caption)
        elif fact.at and fact.kind in ("victory", "repulse", "stand"):
            caption = ", ".join(filter(None, [fact.odds, _RESULTS.get(fact.how, "defenders hold")]))
            fight = Fight(hex=fact.at, weight=fact.weight, caption=caption)
            if (fall := falls.get(fact.at)) and fall.side == fact.side:
                fight.title = _FALLS[fall.how].format(fall.name)
                fight.weight += fall.weight
        else:
            continue
        # The last word on a hex is the one that the map shows.
        earlier = found.get(fact.at, fight)
        found[fact.at] = fight.model_copy(update={"weight": max(fight.weight, earlier.weight)})
    return list(found.values())


def _front(scenario: Scenario, at: Hex) -> str:
    """Its key, or else its sheet's."""
    return fronts.at(scenario, at) or scenario.board.cells[at].sheet


def _by_front(scenario: Scenario, events: Sequence[Event]) -> dict[str, list[Event]]:
    found: dict[str, list[Event]] = {key: [] for key in scenario.fronts}
    for event in events:
        if event.mark and event.mark.path:
            found.setdefault(_front(scenario, event.mark.path[-1]), []).append(event)
    return {key: each for key, each in found.items() if each}


def pages(
    match: Match, report: PhaseReport, facts: Sequence[Fact], dawn: Sketch | None
) -> list[Spec]:
    scenario, view, fights = match.scenario, report.view, _fights(facts)
    bombed = {_front(scenario, fact.at) for fact in facts if fact.kind == "bomb" and fact.at}
    groups = _by_front(scenario, report.events)
    groups = {key: each for key, each in groups.items() if key in bombed or desk.active(each)}
    sheets, heading = scenario.board.info.sheets, match.heading_of(view.turn, view.phase)
    specs: list[Spec] = []
    for key, events in (groups or {"": []}).items():
        name = scenario.fronts[key].name if key in scenario.fronts else ""
        name = name or (sheets[key].name if key and len(sheets) > 1 else "")
        specs.append(
            ChangesSpec(
                view=view,
                caption=f"{heading} · {name}" if name else heading,
                marks=[event.mark for event in events if event.mark],
                limit=INSETS,
                afar=True,
                fights=[fight for fight in fights if _front(scenario, fight.hex) == key],
                before=footing(dawn) if dawn else None,
                region=fronts.region(scenario, key) if key in scenario.fronts else [],
            )
        )
    return specs


def displays(reports: Sequence[PhaseReport]) -> list[Spec]:
    """The title's charts that these phases changed, each as it was left."""
    latest = {table.title: table for report in reports for table in report.view.charts}
    return [TableSpec(table=table) for table in latest.values()]
