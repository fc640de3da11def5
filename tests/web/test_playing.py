"""Moving, attacking, the draft and the sandbox, on the board of `fulda-gap`."""

import re

import pytest
from playwright.async_api import expect

from tests.web.gap import BESIDE_FULDA, FULDA, GUARDS, at_movement, drafted, hex_of
from tests.web.player import Player

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_move_is_two_touches_and_is_sent_only_by_run(host, open_tab, screen):
    player = await at_movement(host, open_tab, screen)
    assert re.search("The Fulda Gap.*Turn 1", await player.band(), re.S)
    assert "#" not in player.page.url
    await player.touch(GUARDS)
    overlay = await player.overlay()
    assert set(overlay["selected"]) == {"79GT", "20G", "39G", "57G"}
    assert BESIDE_FULDA in overlay["costs"] and FULDA not in overlay["costs"]
    await player.touch(BESIDE_FULDA)
    assert (await player.faces())["79GT"]["hex"] == BESIDE_FULDA
    assert hex_of(host, "79GT") == GUARDS
    await player.press("Run")
    assert hex_of(host, "79GT") == BESIDE_FULDA and not drafted(host)


async def test_part_of_a_stack_by_waypoints_and_an_illegal_hex(host, open_tab):
    player = await at_movement(host, open_tab)
    await player.touch(GUARDS)
    await player.press("20G")
    await player.touch("W4128")
    await expect(player.panel.locator(".refusal")).to_be_visible()
    await player.press(player.panel.locator(".refusal .cite"))
    await expect(player.page.get_by_role("dialog")).to_contain_text(re.compile(r"Rule \d+\.\d+"))
    await player.press("Close", "Waypoints")
    await player.touch("E2034", "E1934")
    assert not drafted(host)
    await player.press("Draft the move")
    assert drafted(host) == ["move 20G to E1934 via E2034"]


async def test_next_unit_finds_each_stack_that_is_yet_to_move(host, open_tab):
    player = await at_movement(host, open_tab)
    await player.touch(GUARDS, BESIDE_FULDA)
    found = []
    for _ in range(4):
        await player.press("Next unit")
        found.append(frozenset((await player.overlay())["selected"]))
    assert set(found) == set(map(frozenset, [{"34GA"}, {"7GT", "9T", "11GT"}, {"27G"}]))
    assert found[0] == found[3]


async def test_the_odds_follow_the_attackers_and_only_a_press_rolls(host, open_tab, screen):
    link = await host.new()
    await host.until("phase-order")
    await host.ok(f"@ann orders move {GUARDS} to {BESIDE_FULDA}; done")
    player = await Player.at(open_tab, link, screen)
    dice = host.game.state.dice.counter
    await player.touch(FULDA)
    strengths = player.panel.locator(".ratio small")
    jam = host.game.state.jammed.get("US11C", 0)  # 7.5: each point adds 1 to the attack.
    await expect(strengths).to_contain_text(f"{12 + 10 + 10 + 10 + jam} v")
    await player.press("20G", "39G")
    await expect(strengths).to_contain_text(f"{12 + 10 + jam} v")
    chances = re.findall(r"(\d+)%", await player.panel.locator(".chances").inner_text())
    assert sum(map(int, chances)) == pytest.approx(100, abs=2)
    assert host.game.state.dice.counter == dice
    await player.press("Attack")
    assert host.game.state.dice.counter > dice
    battle = next(event for event in host.game.state.phase_events if event.battle)
    assert set(battle.units) & {"79GT", "20G", "39G", "57G"} == {"79GT", "57G"}
    await expect(player.panel.locator(".battle .result")).to_have_text(battle.battle.result)


async def test_the_draft_is_edited_reordered_and_undone(host, open_tab):
    player = await at_movement(host, open_tab)
    await player.touch(GUARDS, BESIDE_FULDA, "E2236", "E2136")
    first, second = drafted(host)
    await player.menu("Draft")
    await player.press("Raise line 2")
    assert drafted(host) == [second, first]
    await player.press("Remove line 1")
    assert drafted(host) == [first]
    await player.press("Undo")
    assert drafted(host) == [second, first]
    await player.press(f"Edit line 1: {second}")
    await player.page.get_by_role("textbox").fill("move 27G to <b>Fulda</b>")
    await player.press("Save", "Run")
    assert hex_of(host, "79GT") == GUARDS
    await expect(player.panel.locator(".illegal code").first).to_have_text(
        "move 27G to <b>Fulda</b>"
    )
    await player.press("Drop illegal lines", "Run")
    assert hex_of(host, "79GT") == BESIDE_FULDA


async def test_a_formation_heads_for_a_hex_and_a_form_is_filled_by_touch(host, open_tab):
    player = await at_movement(host, open_tab)
    await player.touch("E2231")
    await player.press("All 1GTA")
    await player.touch("E1831")
    await player.touch(GUARDS)
    await player.press("More orders", "Hold around")
    await player.touch("E1933")
    await player.press("Draft it")
    advance, hold = drafted(host)
    assert advance == "advance 1GTA toward E1831"
    assert re.fullmatch(r"hold .*79GT.* around E1933", hold)


async def test_done_is_not_urged_while_a_battle_has_a_choice_open(host, open_tab):
    link = await host.new("brezhnev")  # Where a unit stands near enough to follow up against.
    await host.until("phase-order")
    await host.ok(f"@ann orders move {GUARDS} to {BESIDE_FULDA}; done")
    player = await Player.at(open_tab, link)
    await player.touch(FULDA)
    await player.press("Attack")
    for question in ("advance", "momentum"):
        assert host.game.question.name == question
        await expect(player.panel.locator(".primary", has_text="Done")).to_have_count(0)
        await player.press(player.panel.locator(".chips button").first)
    assert hex_of(host, "79GT") == FULDA


async def test_done_warns_of_a_draft_that_has_not_run(host, open_tab):
    player = await at_movement(host, open_tab)
    await player.touch(GUARDS, BESIDE_FULDA)
    await player.press("Done")
    assert "draft" in await player.panel.locator(".panel-body").inner_text()
    await player.press("Not yet")
    assert host.game.question.name == "movement" and drafted(host)


async def test_the_sandbox_changes_nothing_until_it_is_kept(host, open_tab):
    player = await at_movement(host, open_tab)
    before = host.match.record.state
    await player.menu("Sandbox")
    await player.touch(GUARDS, BESIDE_FULDA)
    await player.tab.visit(player.page.url)
    assert (await player.faces())["79GT"]["hex"] == BESIDE_FULDA
    await player.press("Leave")
    assert (await player.faces())["79GT"]["hex"] == GUARDS and not drafted(host)
    await player.menu("Sandbox")
    await player.touch(GUARDS, BESIDE_FULDA)
    await player.press("Done")
    await player.touch(FULDA)
    await player.press("Attack")
    await expect(player.panel.locator(".battle")).to_be_visible()
    await player.press("Keep as draft")
    assert host.match.record.state == before
    assert BESIDE_FULDA in drafted(host)[0]
    await expect(player.page.locator(".sandbox-bar")).to_be_hidden()


async def test_a_move_by_keyboard_alone(host, open_tab):
    player = await at_movement(host, open_tab, "desktop")

    async def keys(*names):
        for name in names:
            await player.page.keyboard.press(name)
            await player.rest()

    await keys("n", "/")
    await player.page.keyboard.type(BESIDE_FULDA)
    await keys("Enter")
    await player.page.wait_for_timeout(420)
    await keys("Enter")
    assert BESIDE_FULDA in drafted(host)[0]
    await keys("u")
    assert not drafted(host)


async def test_standing_orders_are_filed(host, open_tab):
    player = await Player.at(open_tab, await host.new())
    await player.menu("Standing orders")
    await player.press("Live")
    await expect(player.button("Live")).to_have_attribute("aria-pressed", "true")
    assert host.game.state.standing["east"].latest.preset == "live"


async def test_just_enough_is_moved_up_and_its_attack_drafted(host, open_tab):
    player = await at_movement(host, open_tab)
    await player.touch(FULDA)
    await expect(player.panel).to_contain_text("Units could move up")
    await player.press("Move up just enough…")
    await expect(player.panel.locator(".odds")).to_be_visible()
    await player.press("Draft it")
    *moves, attack = drafted(host)
    assert moves and all(line.startswith("move ") for line in moves)
    assert attack.startswith(f"attack {FULDA} with ") and attack.endswith("at 3:1 or better")
    await player.press("Run")
    assert host.game.state.phase == "Soviet combat" and not drafted(host)


async def test_a_draft_that_would_end_the_phase_shows_the_warning(host, open_tab):
    await host.new()
    await host.until("phase-order")
    await host.ok(f"@ann orders move {GUARDS} to {BESIDE_FULDA}; done; done")
    await host.ok("@bob preview advance US3M toward Frankfurt; done")
    player = await Player.at(open_tab, await host.link("bob"))
    await expect(player.panel.locator(".warning:visible").first).to_contain_text(
        "walk into Schweinfurt"
    )
