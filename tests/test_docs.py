"""The manual's examples work, and its reference is the bot's own."""

import re
from pathlib import Path

import pytest

from fulda.bot.commands.table import COMMANDS
from fulda.bot.store.sqlite import SqliteStore
from fulda.engine.core import standing_orders
from tests.bot.party import Party

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def example(page):
    return examples(page)[0]


def examples(page):
    return re.findall(r"```\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def command_rows():
    return [
        f"| `{' '.join(filter(None, [name, c.info.argument.upper()]))}` | {c.info.summary} |"
        for name, c in COMMANDS.items()
        if c.listed
    ]


def test_the_reference_lists_the_chat_commands():
    page = (ROOT / "docs" / "commands.md").read_text()
    assert page.rpartition("|---|---|\n")[2].splitlines() == command_rows()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


async def test_the_example_sheet_and_standing_orders_are_accepted(tmp_path):
    party = Party(SqliteStore(tmp_path / "store"))
    await party.start()
    for line in example("standing-orders.md").splitlines():
        await party.ok(f"@bob {line}")
    await party.until("phase-order")
    said = await party.ok("@ann orders " + example("orders.md").replace("\n", "\\n"))
    assert "attack E1733" in said.private
    assert "Skipped" not in said.private
    await party.table.desk.close()
    party.store.close()


async def test_the_doomsday_examples_are_accepted(tmp_path):
    party = Party(SqliteStore(tmp_path / "store"))
    await party.start(scenario="doomsday-fulda")
    strategic, activations = (each.replace("\n", "\\n") for each in examples("doomsday.md"))
    while party.game.waiting == "east":
        await party.ok("@ann done anyway")
    await party.ok(f"@bob orders {strategic}")
    assert len(party.game.state.plans["west"]) == 2
    await party.until("doomsday-activation")
    said = await party.ok(f"@ann orders {activations}")
    assert said.private.count(" owes ") == 2
    assert party.game.state.phasing == "west"
    page = (ROOT / "docs" / "doomsday.md").read_text()
    for line in re.findall(r"`((?:chart|map|help) [^`]+)`", page):
        await party.ok(line)
    for line in examples("standing-orders.md")[1].splitlines():
        await party.ok(f"@bob {line}")
    page = (ROOT / "docs" / "standing-orders.md").read_text()
    for group, topics in standing_orders.groups(party.game).items():
        assert f"| `{group}` | {', '.join(f'`{topic.name}`' for topic in topics)} |" in page
    await party.table.desk.close()
    party.store.close()


async def test_the_example_tournament_starts(tmp_path):
    party = Party(SqliteStore(tmp_path / "store"))
    new, join, start, standings = example("tournaments.md").replace("/war ", "").splitlines()
    said = await party.ok(f"@ann {new}", join, f"@bob {join}", f"@ann {start}", standings)
    assert "Spring Cup" in said.private + said.public
    await party.table.desk.close()
    party.store.close()


async def test_the_example_settings_open_a_game(tmp_path):
    party = Party(SqliteStore(tmp_path / "store"))
    page = (ROOT / "docs" / "playing.md").read_text()
    settings = re.findall(r"`([^`]+)`", "".join(re.findall(r"(?m)^\| `.*?\|", page)))
    assert len(settings) > 10
    lines = [re.search(r"`(new [^`]+)`", page)[1], *(f"new fulda-gap {s}" for s in settings)]
    for number, line in enumerate(lines):
        await party.ok(f"#room-{number} {line}")
    await party.table.desk.close()
    party.store.close()
