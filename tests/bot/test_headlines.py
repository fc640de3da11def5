"""What is news, and its words. Each scene is staged on Brezhnev's map."""

import pytest

from fulda.bot.chat import headlines
from fulda.engine import registry
from fulda.engine.core import staff, wording
from fulda.engine.core.events import Battle, Event, PhaseReport
from fulda.engine.core.view import Mark, Marker
from fulda.play.story import choosing
from fulda.play.story.facts import Fact, Item
from fulda.play.story.race import Summary
from fulda.play.story.scene import Scene, Sketch


class Stage:
    def __init__(self):
        self.scenario = registry.built_in("brezhnev")
        self.board = self.scenario.board
        game = self.scenario.title.new_game(self.scenario, "stage")
        self.view, self.events = game.view(None), []
        self.known = {face.handle: face for face in self.view.faces}
        self.view.faces, self.view.captured = [], {}
        self.begin()

    def begin(self):
        self.before = Sketch.of(self.view.model_copy(deep=True))

    def hexes(self, name):
        return next(place.hexes for place in self.board.places if place.name == name)

    def put(self, handle, at, *badges):
        self.view.faces = [face for face in self.view.faces if face.handle != handle]
        self.view.faces.append(self.known[handle].model_copy(update={"hex": at, "badges": badges}))

    def report(self, what, side=None, **facts):
        kind = what.partition(".")[0]
        event = Event(kind=kind, what=what, rule="", turn=1, phase="", side=side, **facts)
        self.events.append(event)

    def move(self, handle, *path):
        side = self.known[handle].side
        self.put(handle, path[-1])
        self.report("move", side, units=[handle], mark=Mark(kind="move", side=side, path=path))

    def attack(self, handle, defender, at, odds):
        self.report(
            "battle",
            "east",
            units=[handle],
            details={"defenders": [defender]},
            mark=Mark(kind="battle", side="east", path=[at]),
            battle=Battle(sum="", result="", odds=odds),
        )

    def copy(self, crossed=(), enclaves=()):
        scene = Scene(self.scenario, self.before, PhaseReport(self.events, self.view))
        items = choosing.choose(choosing.find(scene, crossed, enclaves))
        return [headlines.write(self.scenario, item) for item in items]

    def text(self, **told):
        return " ".join(line for copy in self.copy(**told) for line in copy)


@pytest.fixture
def stage():
    return Stage()


def enter(stage, handle, at):
    stage.move(handle, stage.board.neighbours[at][0], at)


def test_a_city_falls_only_when_all_of_it_is_taken(stage):
    first, *rest = stage.hexes("Hamburg")
    enter(stage, "79GT", first)
    stage.view.captured = {first: "east"}
    assert stage.copy()[0] == (
        "Soviet troops push into Hamburg",
        "Soviet forces gain ground in Hamburg (8th Guards Army).",
    )
    stage.view.captured |= dict.fromkeys(rest, "east")
    assert stage.copy()[0].line == "Soviet forces capture Hamburg (8th Guards Army)."


def test_ground_that_changes_hands_with_no_unit_entering_has_not_fallen(stage):
    stage.view.captured = dict.fromkeys(stage.hexes("Fulda"), "east")
    assert stage.copy() == []


def test_a_city_is_retaken_unless_it_was_an_enclave_from_the_start(stage):
    (at,) = stage.hexes("Fulda")
    stage.view.captured = {at: "east"}
    stage.begin()
    enter(stage, "US3A", at)
    stage.view.captured = {}
    assert stage.copy()[0].headline == "NATO forces win back Fulda"
    assert "win back" not in stage.text(enclaves=[at])


def test_a_river_is_news_the_first_time_that_it_is_crossed_into_enemy_ground(stage):
    rim = next(r for r in stage.board.hexsides if r.name == "Rhine" and r.kind == "river")
    stage.move("79GT", rim.hex, rim.neighbour)
    assert "the Rhine" not in stage.text()
    stage.view.captured = {rim.neighbour: "east"}
    assert "8th Guards Army crosses the Rhine" in stage.text()
    assert "the Rhine" not in stage.text(crossed=["east Rhine"])


def test_a_pocket_needs_a_closed_ring(stage):
    (at,) = stage.hexes("Fulda")
    ring = stage.board.neighbours[at]
    stage.put("US3A", at, "OOS")
    stage.move("79GT", ring[1], ring[0])
    assert "is out of supply at Fulda" in stage.text()
    assert "pocket" not in stage.text()
    stage.move("20G", ring[2], ring[3])
    assert "A pocket closes at Fulda" in stage.text()
    stage.begin()
    assert "supply" not in stage.text()


@pytest.mark.parametrize(
    ("odds", "aftermath", "words"),
    [
        ("5:1", "", "holds at Fulda against 8th Guards Army, despite odds of 5:1."),
        ("2:1", "", "The Soviet attack at Fulda, at odds of 2:1, fails to shift the defenders."),
        ("5:1", "retreat", "8th Guards Army dislodges US 3rd Armored Division at Fulda"),
        ("1:2", "loss", "8th Guards Army destroys US 3rd Armored Division at Fulda"),
    ],
)
def test_a_battle_is_told_by_what_became_of_the_defenders(stage, odds, aftermath, words):
    (at,) = stage.hexes("Fulda")
    stage.put("79GT", stage.board.neighbours[at][0])
    stage.put("US3A", at)
    stage.begin()
    stage.attack("79GT", "US3A", at, odds)
    if aftermath:
        stage.report(aftermath, "west", units=["US3A"], lost=["US3A"] * (aftermath == "loss"))
    assert words in stage.text()


def test_an_attack_that_fails_is_told_beside_one_that_succeeds(stage):
    (fulda,), (giessen,) = stage.hexes("Fulda"), stage.hexes("Gießen")
    stage.put("US3A", fulda)
    stage.put("US8M", giessen)
    stage.begin()
    stage.attack("79GT", "US3A", fulda, "5:1")
    stage.report("loss", "west", units=["US3A"], lost=["US3A"])
    stage.attack("20G", "US8M", giessen, "1:1")
    assert "NATO forces hold on at Gießen." in stage.text()


def test_a_bomb_or_a_nation_outweighs_a_town_and_there_are_four_lines_at_most(stage):
    (at,) = stage.hexes("Fulda")
    enter(stage, "79GT", at)
    stage.view.captured = {at: "east"}
    stage.report("nuclear.city", "west", at=stage.hexes("Kassel")[0])
    stage.report("neutral", "east", nation="CZ", details={"deed": "defects"})
    for kind in ("flood", "sortie", "alert"):
        stage.report(kind, text=f"A {kind}.")
    copy = stage.copy()
    assert len(copy) == 4
    assert [line for _, line in copy[:2]] == [
        "NATO nuclear strikes devastate Kassel.",
        "Czechoslovakia changes sides.",
    ]


@pytest.mark.parametrize("name", ["fulda-gap", pytest.param("pincher", marks=pytest.mark.long)])
def test_the_cities_said_to_fall_and_the_losses_are_those_that_the_rules_reported(name):
    scenario = registry.built_in(name)
    game = scenario.title.new_game(scenario, "news")
    before, game.reports, falls = Sketch.of(game.view(None)), [], 0
    while game.waiting and game.state.turn < 3:
        staff.follow(game, game.waiting, staff.suggest(game, game.waiting).lines)
    wording.narrate(game)
    for report in game.reports:
        facts = choosing.find(Scene(scenario, before, report), (), ())
        taken = {(e.side, e.at) for e in report.events if e.kind == "capture"}
        cities = {(f.side, f.at) for f in facts if f.kind == "fall" and f.at in scenario.cities}
        assert cities <= taken
        assert bool(cities) == bool(taken)
        lost = sum(len(event.lost) for event in report.events)
        assert sum(fact.count for fact in facts if fact.kind == "losses") <= lost
        before, falls = Sketch.of(report.view), falls + len(cities)
    assert falls


def test_the_fall_of_one_of_a_few_objectives_leads(stage):
    (fulda,), kassel = stage.hexes("Fulda"), stage.hexes("Kassel")
    for at in (*kassel, fulda):
        enter(stage, "79GT", at)
    stage.view.captured = dict.fromkeys((*kassel, fulda), "east")
    assert "Kassel and Fulda" in stage.copy()[0].headline
    stage.view.markers = [Marker(kind="objective", hex=fulda, side="east")]
    assert "Fulda and Kassel" in stage.copy()[0].headline


def test_a_change_of_lead_is_told_by_what_went_the_new_leaders_way():
    deeds = ("fall", "east", 70), ("losses", "west", 50), ("pocket", "east", 45)
    items = [Item(facts=[Fact(kind=kind, side=side, weight=w)]) for kind, side, w in deeds]
    turns = [
        Summary(turn=turn, name="", turns=3, courses=[], ahead=ahead, units={}, items=items)
        for turn, ahead in enumerate(("east", "west"), 1)
    ]
    told = [(point.item.lead.kind, point.overtaken) for point in choosing.turning_points(turns)]
    assert told == [("fall", False), ("pocket", True)]
