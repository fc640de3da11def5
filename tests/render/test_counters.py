import pytest

from fulda.engine.core.view import Livery
from fulda.render.counters.sprites import card, footprint
from fulda.render.counters.stacks import stack_of
from tests.render.samples import changed, face, view

SYMBOLS = (
    *("armour", "mechanized", "infantry", "cavalry", "artillery", "airborne", "air-landing"),
    *(
        "heliborne",
        "mountain",
        "marine",
        "special-forces",
        "territorial",
        "headquarters",
        "unknown",
    ),
)


def sprite(*faces, radius=100):
    return card(stack_of(faces, view().liveries), radius)


def test_every_symbol_is_different():
    assert len({sprite(face(symbol=symbol)).tobytes() for symbol in SYMBOLS}) == len(SYMBOLS)


@pytest.mark.parametrize(
    "change",
    [
        {"handle": "20G"},
        {"factors": "5-4-10"},
        {"size": "X"},
        {"reduced": True},
        {"acted": True},
        {"badges": ["OOS"]},
    ],
)
def test_a_counter_shows(change):
    assert changed(sprite(face()), sprite(face(**change)))


@pytest.mark.parametrize("count", range(2, 11))
def test_a_stack_of_up_to_ten_shows_every_handle(count):
    faces = [face(f"{n}A", attack=20 - n) for n in range(count)]
    for n, unit in enumerate(faces):
        renamed = [*faces[:n], unit.model_copy(update={"handle": f"{n}B"}), *faces[n + 1 :]]
        assert changed(sprite(*faces), sprite(*renamed))


def test_a_stack_totals_its_units_with_the_strongest_unmoved_on_top():
    faces = [face("A", attack=2, defence=3), face("B", acted=True), face("C", attack=4, defence=4)]
    stack = stack_of(faces, {})
    assert stack.total == "16-14"
    assert [unit.handle for unit in stack.units] == ["C", "A", "B"]


def test_a_total_admits_to_untried_units():
    untried = face("U", factors="?-?-6", attack=0, defence=0)
    assert stack_of([untried, face()], {}).total == "10-7?"


@pytest.mark.parametrize("radius", [20, 40, 100])
def test_the_sides_differ_in_shape(radius):
    east, west = (sprite(face(side=side), radius=radius) for side in ("east", "west"))
    box = footprint(1, radius)
    corner = east.width // 2 + box.left + 2, east.height // 2 + box.top + 2
    assert east.getpixel(corner)[3] < 64
    assert west.getpixel(corner)[3] > 192


def test_a_mistyped_livery_falls_back_to_the_sides_colour():
    liveries = {"east": Livery(name="Soviet", side="east", fill="#12", ink="")}
    assert stack_of([face()], liveries) == stack_of([face()], {})
