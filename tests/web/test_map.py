import io
import math

import pytest
from PIL import Image, ImageChops

from fulda.render.tiles.sketch import sketch
from tests.web.harness import played

pytestmark = pytest.mark.asyncio(loop_scope="module")

AMBER = (250, 190, 56)


@pytest.fixture
def game():
    return played("fulda-gap")[0]


@pytest.fixture
def fulda(game):
    return next(place for place in game.board.places if place.name == "Fulda").hexes[0]


async def heard(tab, what):
    return await tab.page.evaluate("what => heard[what]", what)


async def scale(tab):
    await tab.call("settled")
    return await tab.page.evaluate("map.scale")


async def looks(tab, hex):
    """The square about a hex, as the player sees it."""
    x, y = await tab.point(hex)
    clip = {"x": x - 44, "y": y - 44, "width": 88, "height": 88}
    return Image.open(io.BytesIO(await tab.page.screenshot(clip=clip, scale="css"))).convert("RGB")


def pixels_like(image, colour):
    return sum(count for count, found in image.getcolors(88 * 88) if math.dist(found, colour) < 24)


async def touch_the_corners(tab, board, centre):
    """Each touch is just short of, or just past, the middle of a hexside."""
    await tab.touch(centre)
    expected, (x, y) = [centre], await tab.point(centre)
    for other in board.neighbours[centre]:
        far_x, far_y = await tab.point(other)
        for share, meant in ((0.45, centre), (0.55, other)):
            await tab.press(x + (far_x - x) * share, y + (far_y - y) * share)
            expected.append(meant)
    await tab.call("settled")
    return expected


async def test_a_touch_names_the_hex_under_it(open_map, screen, game, fulda):
    tab = await open_map(screen)
    expected = await touch_the_corners(tab, game.board, fulda)
    assert await heard(tab, "touched") == expected


@pytest.mark.long
@pytest.mark.parametrize("scenario", ["stalin-campaign", "tww-combined", "doomsday-campaign"])
async def test_every_sheet_can_be_touched_and_names_keep_off_counters(open_map, screen, scenario):
    tab, board, expected = await open_map(screen, scenario), played(scenario)[0].board, []
    assert sum("/counters/" in address for address in tab.requests) == 1
    for centre in {board.cells[at].sheet: at for at in board.settlement}.values():
        expected += await touch_the_corners(tab, board, centre)
    assert await heard(tab, "touched") == expected
    script = """async () => {
        const load = (name) => import(`${document.body.dataset.page}/map/${name}.js`);
        const [{Plan}, {Position}, {letter}, {cardOf}, {meets}] =
            await Promise.all(["plan", "position", "names", "counters", "boxes"].map(load));
        const data = await fetch(`${document.body.dataset.art}/${view.data}/plan.json`);
        const plan = new Plan(await data.json(), innerWidth / innerHeight);
        const position = new Position(plan, view);
        const pen = document.createElement("canvas").getContext("2d");
        const overlay = {costs: {}, risky: [], unsupplied: []};
        if (plan.sheets.some((a, i) => plan.sheets.slice(0, i).some((b) => meets(a, b)))) {
            throw new Error("Sheets overlap.");
        }
        return [4, 12, 24, 48].map((scale) => {
            const scene = {pen, plan, position, overlay, scale}, {names} = letter(scene);
            const cards = position.stacks.map((stack) => cardOf(scene, stack));
            return [names.length, names.filter((n) => cards.some((c) => meets(c, n.box))).length];
        });
    }"""
    for names, over_counters in await tab.page.evaluate(script):
        assert names > 20 and not over_counters


async def test_the_mouse_drags_the_map_and_the_wheel_zooms_about_it(open_map, fulda):
    tab = await open_map("desktop", reduced_motion="reduce")
    (x, y), before, mouse = await tab.point(fulda), await scale(tab), tab.page.mouse
    await mouse.move(x, y)
    await mouse.down()
    await mouse.move(x + 90, y - 60, steps=3)
    await mouse.up()
    await mouse.wheel(0, -200)
    await tab.page.evaluate("new Promise(requestAnimationFrame)")
    assert await scale(tab) > before * 1.3
    assert await tab.point(fulda) == pytest.approx((x + 90, y - 60), abs=2)
    assert await heard(tab, "touched") == []


async def test_fingers_pinch_and_flick_and_a_tap_from_afar_only_comes_closer(open_map, fulda):
    tab = await open_map("phone")
    session = await tab.page.context.new_cdp_session(tab.page)

    async def stroke(*moments):
        for index, points in enumerate([*moments, []]):
            kind = "touchEnd" if not points else "touchMove" if index else "touchStart"
            touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
            # Timed here, so that a busy machine does not turn a flick into a drag.
            event = {"type": kind, "touchPoints": touches, "timestamp": now + index * 0.016}
            await session.send("Input.dispatchTouchEvent", event)

    await tab.call("flyTo", fulda, {"scale": 20, "instant": True})
    (x, y), now = await tab.point(fulda), await tab.page.evaluate("Date.now() / 1000 - 1.2")
    await stroke(*([(x - gap, y), (x + gap, y)] for gap in (40, 60, 80)))
    assert await scale(tab) == pytest.approx(40, abs=1)
    assert await tab.point(fulda) == pytest.approx((x, y), abs=2)
    now += 1
    await stroke(*([(x, y + step * 20)] for step in range(5)))
    assert (await tab.point(fulda))[1] > y + 80 + 50
    await tab.call("inset", {"bottom": 650})
    await tab.call("fitAll", {"instant": True})
    far = await scale(tab)
    await tab.press(*await tab.point(fulda))
    await tab.page.evaluate("new Promise(requestAnimationFrame)")
    assert await scale(tab) > far * 2
    assert await heard(tab, "touched") == []


async def test_the_keyboard_finds_moves_and_touches(open_map, game, fulda):
    tab = await open_map("desktop", reduced_motion="reduce")
    keys = tab.page.keyboard
    for key in ("Tab", "/", *"fulda", "Enter", "Enter", "ArrowUp", "Enter"):
        await keys.press(key)
    north = game.board.step(fulda, 0)
    assert north in await tab.page.locator("[aria-live]").text_content()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        await keys.press(key)
    level = game.board.step(game.board.step(north, 1), 2)
    assert await heard(tab, "touched") == [fulda, north, level]

    face = game.view(None).faces[0]
    for typed, kind, name in (
        (" MUEHLHAUSEN", "place", "Mühlhausen"),
        ("hunf", "place", "Hünfeld"),
        ("thuringer wald", "place", "Thuringian Forest"),
        ("giessen", "place", "Gießen"),
        (face.name.lower(), "unit", face.handle),
        (face.formation.lower(), "formation", face.formation),
        (fulda.lower(), "hex", fulda),
    ):
        found = (await tab.call("find", typed))[0]
        assert (found["kind"], found["name"]) == (kind, name)
    assert await tab.call("find", "Atlantis") == []


async def test_fitted_hexes_keep_clear_of_the_panel(open_map, screen, game):
    tab = await open_map(screen, reduced_motion="reduce")
    hexes = list(game.board.cells)[:: len(game.board.cells) - 1]
    await tab.call("fit", hexes)
    for hex in hexes:
        under = "([x, y]) => document.elementFromPoint(x, y).className"
        assert await tab.page.evaluate(under, await tab.point(hex)) == "map-stage"


async def test_each_part_of_an_overlay_shows_in_its_hex_until_cleared(open_map, game):
    tab, face = await open_map("desktop"), game.view(None).faces[0]
    at, beside = face.hex, game.board.neighbours[face.hex][0]
    await tab.call("flyTo", at, {"instant": True})
    bare, seen = await looks(tab, at), []
    for part in (
        {"shadings": [{"label": "Reach", "tone": "good", "hexes": [at]}]},
        {"costs": {at: 3}},
        {"risky": [at]},
        {"unsupplied": [at]},
        {"picked": [at]},
        {"selected": [face.handle]},
        {"waiting": [face.handle]},
        {"marks": [{"kind": "move", "side": "east", "path": [at, beside]}]},
        {"marks": [{"kind": "strike", "side": "east", "path": [at]}]},
    ):
        await tab.page.evaluate("map.clear()")
        await tab.call("overlay", part)
        seen.append((await looks(tab, at)).tobytes())
    assert len({bare.tobytes(), *seen}) == len(seen) + 1
    await tab.call("clear")
    assert not ImageChops.difference(bare, await looks(tab, at)).getbbox()


async def test_a_moved_counter_needs_no_request_and_a_fan_keeps_text_as_text(open_map, game, fulda):
    tab, face = await open_map("phone"), game.view(None).faces[0]
    await tab.call("flyTo", fulda, {"instant": True})
    markup = "<img src=x onerror=alert(1)>"
    view = sketch(game.view(None), game.board).model_dump()
    moved = face.model_dump() | {"name": markup, "details": [markup]}
    for hex in (game.board.step(fulda, 0), fulda):
        tab.requests.clear()
        await tab.call("show", view | {"faces": [moved | {"hex": hex}]})
    assert tab.requests == []
    ground = tuple(bytes.fromhex(view["liveries"][face.livery]["fill"][1:]))
    assert pixels_like(await looks(tab, fulda), ground) > 500

    await tab.call("overlay", {"shadings": [{"label": markup, "tone": "bad", "hexes": [fulda]}]})
    await tab.call("fan", fulda)
    assert await tab.page.get_by_text(markup).count() == 2
    await tab.page.get_by_role("button", name=face.handle).tap()
    assert await heard(tab, "picked") == [face.handle]


@pytest.mark.parametrize(("motion", "steps"), [("no-preference", [0, 1]), ("reduce", [])])
async def test_marks_play_in_turn_unless_motion_is_unwanted(open_map, game, fulda, motion, steps):
    tab, start = await open_map("desktop", reduced_motion=motion), game.board.step(fulda, 1)
    await tab.call("flyTo", next(iter(game.board.cells)), {"instant": True})
    marks = [
        {"kind": "move", "side": "east", "path": [game.board.step(start, 1), start]},
        {"kind": "battle", "side": "east", "path": [fulda], "sources": [start], "label": "3:1"},
    ]
    script = """async (marks) => {
        const steps = [];
        await map.play(marks, (_, index) => steps.push(index));
        return steps;
    }"""
    assert await tab.page.evaluate(script, marks) == steps
    assert pixels_like(await looks(tab, fulda), AMBER) > 100


async def test_pictures_that_fail_are_reported_and_come_when_the_line_is_back(open_map, game):
    tab, view = await open_map("desktop"), game.view(None)
    face = view.faces[0]
    answered = []
    tab.page.on("response", lambda response: answered.append(response.url))
    await tab.page.context.set_offline(True)
    script = """async (hex) => {
        map.flyTo(hex, {scale: 100, instant: true});
        while (!heard.troubles.length) await new Promise(requestAnimationFrame);
    }"""
    await tab.page.evaluate(script, face.hex)
    await tab.page.context.set_offline(False)
    await tab.call("settled")
    assert {"tiles", "counters"} <= {address.split("/")[6] for address in answered}
    assert all("ERR_INTERNET_DISCONNECTED" in error for error in tab.errors)
    tab.errors.clear()


async def test_no_edge_of_the_canvas_shows_while_the_map_moves(open_map, fulda):
    tab = await open_map("desktop", viewport={"width": 800, "height": 500})
    await tab.call("flyTo", fulda, {"scale": 60, "instant": True})
    script = """async () => {
        const stage = document.querySelector(".map-stage"), margins = [];
        for (const way of ["Right", "Right", "Right", "Left", "Up", "Up", "Down"]) {
            stage.dispatchEvent(new KeyboardEvent("keydown", {key: `Arrow${way}`, shiftKey: true}));
            await new Promise(requestAnimationFrame);
            const [a, b] = [stage, stage.firstChild].map((each) => each.getBoundingClientRect());
            margins.push(a.left - b.left, a.top - b.top, b.right - a.right, b.bottom - a.bottom);
        }
        return margins;
    }"""
    margins = await tab.page.evaluate(script)
    assert min(margins) >= 0 and len(set(margins)) > 4
