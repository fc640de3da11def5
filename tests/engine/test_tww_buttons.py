"""Choices of The Third World War that take several presses."""

from fulda.engine import registry
from fulda.engine.cases.file import Case
from fulda.engine.cases.position import set_up
from tests.engine.grid import give, where


def position(phase, **fields):
    case = Case.model_validate({"title": "tww", "phase": phase, **fields})
    game = set_up(registry.title_named("tww"), case)
    game.loaded = lambda sides: 1
    game.settle()
    return game


def press(game, *labels):
    """Follows the buttons whose labels begin so, and gives the last one's order."""
    picks = []
    for label in labels:
        offers = game.question.offers(game, picks).offers
        offer = next(each for each in offers if each.label.startswith(label))
        picks.append(offer.pick)
    assert not give(game, offer.order).refused


def test_a_stack_flies_as_one_mission_with_an_escort():
    brigade = "SU 2-2-7 NE7 brigade leg airborne"
    game = position(
        "east movement",
        board={"terrain": {"city": "NE7 SE7"}},
        units={"B1": brigade, "B2": brigade, "PF": "SU 4-0-0 off air"},
        state={"units": {"PF": {"box": "superiority"}}},
    )
    press(game, "B1 B2", "By air transport", "SE7", "PF")
    assert where(game, "B1", "B2") == ["SE7", "SE7"]
    assert game.units["PF"].box == "flown"


def test_one_unit_of_a_stack_leaves_the_map():
    game = position("east movement", units={"A1": "SU 9-9-6 SE6", "A2": "SU 9-9-6 SE6"})
    press(game, "A1 A2", "Only A2", "Leave by the off-map net", "")
    assert where(game, "A1", "A2") == ["SE6", None]


def test_units_join_an_opposed_landing_one_by_one():
    game = position(
        "west movement",
        board={"features": {"port": "N5", "zone-north-sea": "N5 T", "coast": "T"}},
        units={
            "M1": "US 4-4-7 N5 brigade amphibious",
            "D1": "US 6-6-7 S",
            "D2": "US 9-9-7 S",
            "A1": "SU 2-2-7 T",
        },
    )
    press(game, "M1", "Amphibious assault", "T")
    give(game, "done")
    press(game, "Add to the attack", "4:1 with D1")
    assert [attack.units for attack in game.state.attacks] == [["M1", "D1"]]
    assert [(m.kind, m.label) for m in game.view(None).markers if m.label] == [("attack", "4:1")]


def test_a_strike_leaves_a_strike_marker_on_the_map():
    game = position("east strikes", units={"PB": "SU 0-1-3 off air", "D1": "US 6-6-7 S"})
    press(game, "S · D1", "PB", "No escort")
    give(game, "done")
    assert [(m.kind, m.hex, m.label) for m in game.view(None).markers] == [("strike", "S", "3")]


def test_an_empty_hex_can_be_struck():  # 9.5.3.2
    game = position("east strikes", units={"PB": "SU 0-1-3 off air", "D1": "US 6-6-7 S"})
    press(game, "An empty hex", "S2", "PB", "No escort")
    give(game, "done")
    assert [(m.kind, m.hex, m.label) for m in game.view(None).markers] == [("strike", "S2", "3")]


def test_the_map_opens_on_a_unit_that_may_move():
    units = {"D1": "US 6-6-7 S", "R1": "US 3-3-7 NE7", "A1": "SU 9-9-6 T"}
    game = position("reserve movement", units=units)
    offers = game.question.offers(game, [])
    assert ([offer.pick for offer in offers.offers], offers.focus) == (["NE7"], "NE7")
