from itertools import combinations

import pytest
from PIL import ImageChops

from fulda.engine.core.view import Livery
from fulda.engine.doomsday.referee.view import BADGES as DOOMSDAY_BADGES
from fulda.engine.third_world_war.referee.view import BADGES as TWW_BADGES
from fulda.render.counters.legend import explained
from fulda.render.counters.sprites import card, card_room, edge_width, footprint
from fulda.render.counters.stacks import Stack, stack_of
from fulda.render.counters.states import STATES, graded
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


def on_square(stack, radius):
    """Cards differ in size, and so are compared about their centres."""
    image, side = card(stack, radius), card_room(radius)
    left, top = (image.width - side) // 2, (image.height - side) // 2
    return image.crop((left, top, left + side, top + side))


def sprite(*faces, radius=100):
    return on_square(stack_of(faces, view().liveries), radius)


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


def edge_greys(counter, radius, count=1):
    """Along the left edge, in greyscale."""
    box, grey = footprint(count, radius), counter.convert("L")
    x, middle = counter.width // 2 + box.left + edge_width(radius) // 2, counter.height // 2
    return [grey.getpixel((x, middle + y)) for y in range(box.top // 2, box.bottom // 2)]


@pytest.mark.parametrize("radius", [10, 20, 40, 100])
@pytest.mark.parametrize("count", [1, 3])
def test_the_sides_differ_in_greyscale_even_in_one_livery(radius, count):
    east, west = (sprite(*[face(side=side)] * count, radius=radius) for side in ("east", "west"))
    assert max(edge_greys(east, radius, count)) < 50
    assert min(edge_greys(west, radius, count)) > 200


@pytest.mark.parametrize("radius", [20, 40, 100])
def test_a_neutrals_edge_is_broken(radius):
    greys = edge_greys(sprite(face(neutral=True), radius=radius), radius)
    assert min(greys) < 110 < 180 < max(greys)


@pytest.mark.parametrize("side", ["east", "west"])
@pytest.mark.parametrize("radius", [20, 40, 100])
def test_a_counter_is_square_with_its_corners_on(side, radius):
    counter, box = sprite(face(side=side), radius=radius), footprint(1, radius)
    assert abs(box.width - box.height) <= 1
    corner = counter.width // 2 + box.left + 3, counter.height // 2 + box.top + 3
    assert counter.getpixel(corner)[3] == 255


BADGES = {
    "brezhnev": ["OOS", *(f"EW{points}" for points in range(1, 7))],
    "pincher": ["OOS", "DIS"],
    "sandown": ["OOS", "DIS"],
    "tww": list(TWW_BADGES),
    "doomsday": [*DOOMSDAY_BADGES, "ART-1", "ART-2", "ART½", "ART×"],
    "a title of somebody else's": ["OOS", "WET", "DRY"],
}
OTHER_STATES = [{"reduced": True}, {"acted": True}, {"neutral": True}]
WHOLE_CARD_STATES = [{}, {"cover": 1}, {"cover": 2}, {"quality": 1}, {"quality": -1}]


@pytest.mark.parametrize("title", BADGES)
@pytest.mark.parametrize("radius", [20, 40, 100])
def test_no_two_states_share_a_mark_even_in_greyscale(title, radius):
    states = [{"badges": [badge]} for badge in BADGES[title]]
    states += [*OTHER_STATES, *WHOLE_CARD_STATES] if radius == 100 else [{}, *OTHER_STATES[1:]]
    drawn = [sprite(face(**state), radius=radius).convert("L") for state in states]
    for (one, a), (other, b) in combinations(zip(states, drawn, strict=True), 2):
        plainly = sum(ImageChops.difference(a, b).histogram()[32:])
        assert plainly >= radius / 10, (one, other)


@pytest.mark.parametrize("title", list(BADGES)[:-1])
def test_every_badge_of_our_titles_has_a_sign_of_its_own(title):
    assert {graded(badge)[0] for badge in BADGES[title]} <= set(STATES)


def test_a_whole_card_shows_every_state_however_many():
    badges = list(DOOMSDAY_BADGES)
    for badge in badges:
        fewer = [each for each in badges if each != badge]
        assert changed(sprite(face(badges=badges)), sprite(face(badges=fewer)))


def test_an_elite_unit_with_equipment_still_shows_its_tick():
    unit = stack_of([face(quality=1, kit=[("T64", "")])], {}).units[0]
    ticked, plain = (Stack("east", (unit._replace(acted=acted),), "") for acted in (True, False))
    beside = (155, 110, 180, 140)
    assert changed(on_square(ticked, 100).crop(beside), on_square(plain, 100).crop(beside))


def test_the_key_explains_the_marks_in_view_and_no_others():
    stacks = [[face(badges=["D1", "ISO"], cover=2)], [face(badges=["D3", "OOS"], quality=1)]]
    known = view().model_copy(update={"badges": {"OOS": "unsupplied", "SEA": "landing"}})

    def labels(radius):
        return [label for label, _ in explained(stacks, known, radius)]

    assert labels(100) == ["isolated", "unsupplied", "disruptions", "cover", "elite"]
    assert labels(20) == ["isolated", "unsupplied"]
    assert labels(10) == []


def test_a_mistyped_livery_falls_back_to_the_sides_colour():
    liveries = {"east": Livery(name="Soviet", side="east", fill="#12", ink="")}
    assert stack_of([face()], liveries) == stack_of([face()], {})
