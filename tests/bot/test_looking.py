"""Maps, lists, charts, rules and help."""

import pytest
from PIL import Image

from fulda.bot.commands.table import COMMANDS, GROUPS


@pytest.fixture
async def fighting(party):
    await party.start()
    await party.until("phase-order")
    await party.ok("@ann orders advance 8GA toward Fulda; done")
    return party


@pytest.mark.parametrize(
    ("asked", "named"),
    [
        ("Siegen", "Siegen (W3827)"),  # 1.5
        ("s1306", "Karlsruhe (S1306)"),
        ("  ZWICKAU ", "Zwickau (E3639)"),
        ("E1036", "Frankfurt (W4236)"),  # 1.3: the seam has two names.
        ("Cologne", "Köln"),
        ("US11C", "Fulda"),
    ],
)
async def test_a_map_names_its_place_and_hex(fighting, asked, named):
    assert named in (await fighting.ok(f"@cat map {asked}")).private


async def test_panning_and_zooming_move_the_map(fighting):
    board = fighting.game.board
    shown = await fighting.ok("@cat map Siegen")
    east = await fighting.ok(str(shown.buttons["→"]))
    centre = east.messages[0].actions[east.buttons["Zoom out"]].command.split()[1]
    assert board.cells[centre].q - board.cells["W3827"].q in (5, 6)
    wider = await fighting.ok(str(east.buttons["Zoom out"]))
    assert "zoom 16" in wider.messages[0].actions[wider.buttons["↑"]].command


async def test_every_picture_command_draws(parties, tmp_path):
    party = parties(folder=tmp_path / "pictures")
    await party.ok("@ann new fulda-gap east", "computer west", "auto")
    for line in (
        *(
            f"map {what}"
            for what in ("", "Fulda", "reach 79GT", "supply", "threat", "recap", "next")
        ),
        *(f"chart {what}" for what in ("", "loyalty", "luck", "replay")),
        "status",
    ):
        images = (await party.ok(line)).messages[0].images
        assert images, line
        for path in images:
            with Image.open(path) as picture:
                assert picture.width >= 400
                assert len(picture.convert("RGB").getcolors(2**16)) > 8


async def test_odds_show_the_sum_and_roll_nothing(fighting):
    before = fighting.match.record.state
    odds = (await fighting.ok("@ann odds Fulda with 8GA")).private
    for shift in ("city 2L (13.16)", "Turn 1 1R (5.5)", "8th Guards Army 1R (5.7)"):
        assert shift in odds
    assert fighting.match.record.state == before
    assert "no enemy unit" in await fighting.refused("odds Leipzig")


async def test_units_lists_a_side_a_formation_or_those_yet_to_act(fighting):
    mine = (await fighting.ok("@ann units")).private
    assert "79GT" in mine
    assert "US11C" not in mine
    assert "US11C" in (await fighting.ok("units enemy")).private
    assert "79th Guards Tank Division" in (await fighting.ok("units 8GA")).private
    idle = (await fighting.ok("units idle")).private
    assert "79GT" in idle
    assert "CZ1T" not in idle


async def test_the_log_cites_rules_and_says_when_a_standing_order_fired(fighting):
    parts = range(1, fighting.match.record.log.segments + 1)
    whole = "\n".join([(await fighting.ok(f"@cat log {n}")).private for n in parts])
    assert "ann: " in whole
    assert "standing order answers: territorials. [11.11]" in whole


@pytest.mark.parametrize(
    ("asked", "found"), [("13.18", "13.18"), ("supply", "10.2"), ("ZOC", "9.1")]
)
async def test_rules_are_found_by_number_or_word(party, asked, found):
    assert f"**{found}**" in (await party.ok(f"rules {asked}")).private


async def test_help_lists_every_command(party):
    pages = [(await party.ok(f"help {topic}")).private for topic in ("", *GROUPS)]
    for name, command in COMMANDS.items():
        assert any(f"`{name}" in page for page in pages) or not command.listed
    assert "`attack PLACE" in (await party.ok("help orders")).private


async def test_what_is_hidden_from_a_side_changes_nothing_that_it_sees(parties, tmp_path):
    """Two games differ in the dice secret, and in the enemy's standing orders and draft."""
    seen = []
    for index, secrets in enumerate(
        ([], ["standing live", "standing losses weakest", "draft add done"])
    ):
        party = parties(folder=tmp_path / str(index))
        await party.start(scenario="fulda-gap")
        await party.until("phase-order")
        for line in secrets:
            await party.ok(f"@bob {line}")
        if secrets:
            match = party.match
            match.game.state.dice.secrets[0].key = "another secret"
            match.game.state.standing["west"].thaw()
            match.record.state = match.game.state.dump()
            match.tx.commit()
        lines = [
            "status",
            "suggest",
            "preview",
            "units enemy",
            "map threat",
            "log",
            "standing",
            "export",
        ]
        lines += ["preview advance 8GA toward Fulda; attack Fulda", "chart"]
        messages = [m for line in lines for m in (await party.ok(f"@ann {line}")).messages]
        seen.append(
            [(m.text, m.actions, [p.read_bytes() for p in m.images + m.files]) for m in messages]
        )
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("units air", "Pact air units"),
        ("units enemy aircraft", "NATO air units"),
        ("units yet to act", "0 units yet to act"),
    ],
)
async def test_units_are_asked_for_in_the_buttons_own_words(party, line, title):
    await party.start(scenario="tww-germany")
    assert (await party.ok(f"@ann {line}")).private.startswith(f"**{title}**")


async def test_each_standing_order_says_what_it_is_about(party):
    await party.start(scenario="pincher")
    listed = [line for line in (await party.ok("standing")).private.splitlines() if "`: " in line]
    assert "`fallen never`: no strike on a city that has just fallen" in listed
    assert [line for line in listed if " " not in line.partition("`: ")[2]] == []
