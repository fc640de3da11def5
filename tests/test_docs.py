"""The manual's examples work, and its reference is the bot's own."""

import hmac
import re
from contextlib import suppress
from pathlib import Path

import pytest
import typer.main

from fulda.bot.commands.table import COMMANDS
from fulda.cli import app
from fulda.engine import registry
from fulda.engine.core import orders
from fulda.engine.core.dice import Dice
from fulda.engine.core.errors import Illegal, Malformed
from fulda.engine.core.sheets import standing_orders
from fulda.engine.core.sides import SIDES
from fulda.store.sqlite import SqliteStore
from tests.bot.party import Party

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BESIDE = [
    ROOT / "CHANGELOG.md",
    ROOT / "tools/mapbuilder/README.md",
    ROOT / "tests/cases/README.md",
    *sorted(ROOT.glob("fulda/engine/*/*/README.md")),
]


@pytest.fixture
async def party(tmp_path):
    party = Party(SqliteStore(tmp_path / "store"))
    yield party
    await party.table.dispatcher.close()
    party.store.close()


def text_of(page):
    return (ROOT / "docs" / page).read_text()


def quoted_in(page, row):
    """What is in backticks in the table rows that start so."""
    rows = re.findall(rf"(?m)^\| {row}.*", text_of(page))
    assert rows
    return re.findall(r"`([^`]+)`", "".join(rows))


def example(page):
    return examples(page)[0]


def examples(page):
    return re.findall(r"```\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_the_reference_lists_the_chat_commands():
    rows = re.findall(r"(?m)^\| `/war ?(\w*)` \| (.*) \|$", text_of("commands.md"))
    shown = [f"{group} {name}".strip() for group, row in rows for name in row.split("`")[1::2]]
    assert sorted(shown) == sorted(name for name, each in COMMANDS.items() if each.listed)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES + BESIDE, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text()):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


async def test_the_example_sheet_and_standing_orders_are_accepted(party):
    await party.start()
    for line in examples("orders.md")[1].splitlines():
        await party.ok(f"@bob {line}")
    await party.until("phase-order")
    said = await party.ok("@ann orders " + example("orders.md").replace("\n", "\\n"))
    assert "attack E1733" in said.private
    assert "Skipped" not in said.private


async def test_the_doomsday_examples_are_accepted(party):
    await party.start(scenario="doomsday-fulda")
    *sheets, standing = examples("doomsday.md")
    strategic, activations = (each.replace("\n", "\\n") for each in sheets)
    while party.game.waiting == "east":
        await party.ok("@ann done anyway")
    await party.ok(f"@bob orders {strategic}")
    assert len(party.game.state.plans["west"]) == 2
    await party.until("doomsday-activation")
    said = await party.ok(f"@ann orders {activations}")
    assert said.private.count(", **") == 2  # Two battles, a line each.
    assert party.game.state.phasing == "west"
    page = (ROOT / "docs" / "doomsday.md").read_text()
    for line in re.findall(r"`((?:chart|map|help) [^`]+)`", page):
        await party.ok(line)
    for line in standing.splitlines():
        await party.ok(f"@bob {line}")


async def test_the_example_tournament_starts(party):
    new, join, start, standings = example("tournaments.md").replace("/war ", "").splitlines()
    said = await party.ok(f"@ann {new}", join, f"@bob {join}", f"@ann {start}", standings)
    assert "Spring Cup" in said.private + said.public


async def test_the_example_settings_open_a_game(party):
    page = (ROOT / "docs" / "playing.md").read_text()
    table = page.partition("| Setting |")[2].partition("\n\n")[0]
    settings = re.findall(r"`([^`]+)`", "".join(re.findall(r"(?m)^\| `.*?\|", table)))
    assert len(settings) > 10
    lines = [re.search(r"`(new [^`]+)`", page)[1], *(f"new fulda-gap {s}" for s in settings)]
    for number, line in enumerate(lines):
        await party.ok(f"#room-{number} {line}")


async def test_the_third_world_war_example_and_charts_are_accepted(party):
    await party.start(scenario="tww-germany")
    while party.game.waiting == "west":
        await party.ok("@bob done anyway")
    said = await party.ok("@ann orders " + example("tww.md").replace("\n", "\\n"))
    assert "`drop 7GD on A2512" in said.private
    assert "Skipped" not in said.private
    await party.ok("#gulf @ann new tww-gulf nuclear east", "@bob join west")
    lines = re.findall(r"`((?:chart|standing|rules) [^`]+)`", text_of("tww.md"))
    assert len(lines) > 5
    for line in lines:
        await party.ok(line)


def understood(game, line):
    """As an order or a standing order of either side, though it may not be legal just now."""
    for side in SIDES:
        for read in (orders.parse_line, standing_orders.amend):
            with suppress(Malformed):
                with suppress(Illegal):
                    read(game, side, line)
                return True
    return False


@pytest.mark.parametrize(
    ("page", "rows", "settings"),
    [
        ("orders.md", "`(?:attack|take)", "brezhnev"),
        ("stalin.md", "`", "pincher"),
        ("tww.md", r"(?:\d|`card|`mobil|`early)", "tww-combined nuclear"),
    ],
)
async def test_the_orders_in_a_page_s_tables_are_understood(party, page, rows, settings):
    lines = {line for line in quoted_in(page, rows) if " " in line}
    assert len(lines) > 3
    await party.ok(f"@ann new {settings} east", "@bob join west")
    assert [line for line in lines if not understood(party.game, line)] == []


async def test_the_tournament_settings_open_an_event(party):
    for number, setting in enumerate(quoted_in("tournaments.md", "`(?:mirr|teams|rounds|deadl)")):
        if not setting.startswith("tournament"):
            await party.ok(f"#room-{number} tournament new Cup swiss fulda-gap {setting}")


def test_the_published_formula_gives_the_dice():
    (formula,) = re.findall(r"```python\n(.*?)```", text_of("trust.md"), re.DOTALL)
    dice = Dice.keyed("a secret")
    for n, s in enumerate((6, 6, 10, 37)):
        known = {"hmac": hmac, "secret": "a secret", "n": n, "s": s}
        assert dice.value(n, s) == eval(formula, known)


def test_the_readme_lists_every_scenario_and_the_index_every_page():
    readme = PAGES[0].read_text()
    ids = [each for title in registry.TITLES.values() for each in title.scenario_ids]
    assert [each for each in ids if f"`{each}`" not in readme] == []
    assert set(re.findall(r"\((\S+\.md)\)", text_of("README.md"))) == {
        page.name for page in PAGES if page.name != "README.md"
    }


def test_the_reference_gives_only_real_shell_commands_and_flags():
    usages = re.findall(r"(?m)^\| `fulda ([^`]+)`", text_of("commands.md"))
    named = {usage.split()[0] for usage in usages} | {"doctor", "backup", "restore"}
    assert named == set(typer.main.get_command(app).commands)  # Those three share a row.
    for usage in usages:
        command = typer.main.get_command(app)
        for word in re.findall(r"(?<!\S)[a-z]+", usage):
            command = command.commands[word]
        flags = {flag for each in command.params for flag in each.opts}
        assert set(re.findall(r"--[a-z-]+", usage)) <= flags, usage
