import base64
import io
import json
import math
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from aiohttp.test_utils import TestClient, TestServer
from PIL import Image, ImageChops, ImageStat

from fulda.engine import registry
from fulda.render.map.frame import Frame
from fulda.render.map.geography import sheets
from fulda.render.map.terrain import terrain
from fulda.render.tiles import ground, sprites
from fulda.render.tiles.plan import plan
from fulda.web import art, assets
from tests.web import harness


@pytest.fixture
def game():
    return harness.played("fulda-gap")[0]


@pytest.fixture
def view(game):
    return game.view(None)


@pytest.fixture
def base(view):
    return f"{art.address()}/{view.data}"


@pytest.fixture
async def client(view):
    with ThreadPoolExecutor(1) as executor:
        server = TestServer(harness.application(executor))
        async with TestClient(server, cookies={harness.COOKIE: view.data}) as client:
            yield client


def holders(game):
    homelands = game.view(None).homelands
    return "".join(homelands.get(land, "n")[0] for land in ground.countries(game.board))


def first_square(game, radius):
    return [int(edge * radius // 512) for edge in sheets(game.board)[0].bounds.centre]


def packed(view, stacks):
    described = art.Counters(liveries=view.liveries, stacks=stacks).model_dump_json()
    return base64.urlsafe_b64encode(zlib.compress(described.encode())).decode()


async def picture(client, path):
    response = await client.get(path)
    assert response.status == 200
    return Image.open(io.BytesIO(await response.read()))


async def test_all_art_is_kept_for_good_but_only_by_those_whom_the_guard_admits(
    client, game, view, base
):
    column, row = first_square(game, 5)
    tile = f"tiles/0/{holders(game)}/5/{column}/{row}.webp"
    counters = f"counters/56/{packed(view, [view.faces[:1]])}.webp"
    paths = [f"{base}/{name}" for name in ("plan.json", "badges.webp", tile, counters)]
    for path in paths:
        response = await client.get(path)
        assert response.status == 200
        assert response.headers["Cache-Control"] == "private, max-age=31536000, immutable"
    client.session.cookie_jar.clear()
    for path in paths:
        assert (await client.get(path, cookies={harness.COOKIE: "another"})).status == 403


async def test_a_page_from_before_an_upgrade_is_served_but_keeps_nothing(client, view):
    for path in (f"/art/old/{view.data}/plan.json", "/page/old/style.css"):
        response = await client.get(path)
        assert (response.status, response.headers["Cache-Control"]) == (200, "no-store")


async def test_a_tile_is_the_terrain_of_the_chats_maps(client, game, view, base):
    column, row = first_square(game, 40)
    tile = await picture(client, f"{base}/tiles/0/{holders(game)}/40/{column}/{row}.webp")

    def difference(shift):
        frame = Frame(sheets(game.board)[0], 40, column * 512 + shift, row * 512, 512, 512)
        return max(ImageStat.Stat(ImageChops.difference(tile, terrain(frame, view.homelands))).mean)

    assert difference(0) < 2.5 < difference(20)


async def test_counters_come_in_rows_in_the_order_asked(client, view, base):
    east, west = (next(f for f in view.faces if f.side == side) for side in ("east", "west"))
    atlas = await picture(
        client, f"{base}/counters/12/{packed(view, [[east], [west], [east]])}.webp"
    )
    size = atlas.width // 2
    middles = [atlas.getpixel((x * size // 2, y * size // 2)) for y in (1, 3) for x in (1, 3)]
    assert [red > blue for red, _, blue, _ in middles[:3]] == [True, False, True]
    assert [alpha for *_, alpha in middles] == [255, 255, 255, 0]


async def test_what_the_board_lacks_is_not_found(client, game, base):
    (column, row), held = first_square(game, 5), holders(game)
    for path in (
        f"{base}/tiles/1/{held}/5/{column}/{row}.webp",
        f"{base}/tiles/0/{held}e/5/{column}/{row}.webp",
        f"{base}/tiles/0/{held}/999/{column}/{row}.webp",
        f"{base}/tiles/0/{held}/5/99/{row}.webp",
        f"{assets.address()}/..%2Fart.py",
    ):
        assert (await client.get(path)).status == 404, path


async def test_a_bad_list_of_counters_is_refused_with_the_cause(client, view, base):
    face = view.faces[0]
    long = face.model_copy(update={"name": "x" * art.LONGEST_COUNTERS})
    for described, cause in (
        ("nonsense", "not a list of counters"),
        (packed(view, [[long]]), "at most 300,000 bytes"),
        (packed(view, [[]]), "no counter"),
        (packed(view, [[face]] * (sprites.most_stacks(128) + 1)), "stacks"),
        (packed(view, [[face] * (sprites.MOST_FACES + 1)]), "600 counters"),
    ):
        response = await client.get(f"{base}/counters/128/{described}.webp")
        assert response.status == 400
        assert cause in await response.text()


@pytest.mark.parametrize(
    "scenario",
    ["fulda-gap", "tww-arctic", pytest.param("stalin-campaign", marks=pytest.mark.long)],
)
def test_in_the_plan_each_hexside_lies_between_its_hexes(scenario):
    board = registry.built_in(scenario).board
    found, centres = json.loads(json.dumps(plan(board))), {}
    for sheet in found["sheets"]:
        for label, q, r in zip(sheet["labels"], sheet["q"], sheet["r"], strict=True):
            centres[label] = [q * a + r * b for a, b in zip(*sheet["axes"], strict=True)]
        for label in sheet["labels"][::37]:
            for way in range(6):
                if other := board.step(label, way):
                    sums = map(
                        sum, zip(centres[label], *sheet["corners"][way : way + 2], strict=True)
                    )
                    assert math.dist(list(sums), centres[other]) < 1e-9
    assert centres.keys() == board.cells.keys()
