"""A title that the product has never heard of gets the whole bot from one registry entry.

`released` is Mill Race as 0.1.0 documented it. It is never edited: it holds the core to the public
names of docs/titles.md.
"""

import pytest

from fulda.engine import registry
from fulda.engine.core import selfplay
from fulda.store.sqlite import SqliteStore
from tests.bot.party import Party
from tests.example.released import title as released
from tests.example.title import MillRace
from tests.web.fingers import Fingers


@pytest.fixture(autouse=True, params=[MillRace, released.MillRace], ids=["today", "released"])
def title(request, monkeypatch):
    title = request.param()
    monkeypatch.setitem(registry.TITLES, "mill-race", title)
    registry.outlines.cache_clear()
    assert registry.built_in("mill-race").title is title
    yield title
    registry.outlines.cache_clear()
    registry._loaded.pop(title.files("mill-race").digest, None)


@pytest.fixture
async def party(tmp_path):
    party = Party(SqliteStore(tmp_path / "store"), tmp_path / "pictures")
    await party.start(scenario="mill-race")
    yield party
    await party.table.dispatcher.close()
    party.store.close()


async def test_it_is_played_to_its_end_in_chat_with_pictures(party):
    assert "rule 1" in await party.refused("@ann orders move R1 to Millbrook")
    await party.ok("orders advance R1 toward Millbrook", "undo")
    assert party.game.state.units["R1"].hex == "0501"
    await party.ok("preview move R1 to 0401", "run", "rules 3", "chart combat", "map reach R2")
    await party.ok("done anyway", "@bob done anyway")
    taken = await party.ok("@ann orders move R1 to Millbrook; done")
    for player in ("bob", "ann", "bob", "ann", "bob"):
        said = await party.ok(f"@{player} done anyway")
    assert said.over
    assert "Red victory" in said.public
    assert "Red forces move, and halt at Millbrook." in taken.public
    assert [path.suffix for path in said.messages[-1].images][::2] == [".png", ".gif"]


async def test_the_board_needs_nothing_more(party):
    fingers = Fingers.at(party, party.game)
    state = fingers.look("state")
    assert state["question"]["moves"]
    assert "0401" in fingers.look("reach", units=["R1"])["costs"]
    assert fingers.look("route", units=["R1"], to="0401")["order"] == "move R1 to 0401"
    assert fingers.look("hex", hex="0501")["units"][0]["handle"] == "R1"
    assert [fingers.look("layer", name=layer["name"]) for layer in state["layers"]]
    enemy = party.game.state.units[party.game.forces("west")[0]].hex
    attack = fingers.look("attack", hex=enemy, values={"Attackers": ["R1"]})
    assert (attack["order"], bool(attack["why"])) == (f"attack {enemy} with R1", True)


async def test_odds_and_the_computer_need_nothing_more(party):
    assert "67%" in (await party.ok("@ann odds 0101 with R1")).private
    said = await party.ok("auto")
    while not said.over:
        said = await party.ok(f"@{said.waiting[0]} auto")
    assert "victory" in said.public


@pytest.mark.parametrize("seed", range(5))
def test_random_games_end(seed):
    players = dict.fromkeys(("east", "west"), selfplay.PLAYERS["random"])
    assert selfplay.play(registry.built_in("mill-race"), seed, players).turns == 4


async def test_the_rules_refuse_what_they_forbid(party):
    for sheet, cause in (
        ("move R1 to 0401; move R1 to 0302", "cannot act again"),
        ("move R1 to 0502; move R2 to 0502", "is not empty"),
        ("attack 0502 with R2", "No enemy"),
    ):
        assert cause in await party.refused(f"@ann orders {sheet}")
