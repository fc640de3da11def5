"""What players, teammates and watchers see on the board."""

import re

import pytest
from playwright.async_api import expect

from tests.web.gap import BESIDE_FULDA, FULDA, GUARDS, at_movement
from tests.web.player import Player

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def soviet_turn(host):
    await host.until("phase-order")
    await host.ok(f"@ann orders move {GUARDS} to {BESIDE_FULDA}; attack {FULDA} stay")
    while host.game.waiting == "east":
        await host.ok("@ann done anyway")


async def test_it_opens_on_what_changed_since_the_last_sitting(host, open_tab):
    await host.new()
    await soviet_turn(host)
    bob = await Player.at(open_tab, await host.link("bob"), reduced_motion="no-preference")
    marks = {(mark["kind"], mark["path"][-1]) for mark in (await bob.overlay())["marks"]}
    assert {("move", BESIDE_FULDA), ("battle", FULDA)} <= marks
    await bob.press("Read the report")
    await expect(bob.panel.locator(".battle")).to_contain_text("Fulda")


async def test_a_watcher_follows_live_and_has_the_timeline(host, open_tab, screen):
    await host.new()
    watcher = await Player.at(open_tab, await host.link("wanda"), screen)
    await soviet_turn(host)
    await expect(watcher.panel).to_contain_text("Waiting for NATO")
    await watcher.rest()
    assert (await watcher.faces())["79GT"]["hex"] == BESIDE_FULDA
    await watcher.touch(BESIDE_FULDA)
    assert "79th Guards Tank Division" in await watcher.says()
    assert await watcher.page.locator(".map-fan button").count() == 4
    assert not await watcher.can("Done")
    await watcher.menu("Timeline")
    while await watcher.can("Earlier"):
        await watcher.press("Earlier")
    assert (await watcher.faces())["79GT"]["hex"] == GUARDS
    await watcher.press("Back")
    assert (await watcher.faces())["79GT"]["hex"] == BESIDE_FULDA


async def test_layers_log_tables_rules_and_credits(host, open_tab):
    player = await at_movement(host, open_tab)
    await player.press("Layers", player.page.get_by_role("button", name="zones"))
    zones = {hex for shading in (await player.overlay())["shadings"] for hex in shading["hexes"]}
    assert BESIDE_FULDA in zones and GUARDS not in zones
    await player.menu("Log")
    assert await player.panel.locator(".entries li").count()
    await player.menu("Tables")
    await player.press(player.panel.locator("summary", has_text=re.compile("combat", re.I)))
    assert "3:1" in await player.says()
    await player.menu("Rules")
    await player.page.get_by_role("searchbox").fill("10.4")
    await player.press("Look up")
    assert "supply" in await player.says()
    await player.menu("About")
    assert "Natural Earth" in await player.says()


async def test_a_teammate_commands_only_their_own_units(host, open_tab):
    await at_movement(host, open_tab)
    await host.ok("@ann game team @cy 1GTA", "@cy join east")
    cy = await Player.at(open_tab, await host.link("cy"))
    await cy.touch(GUARDS)
    assert await cy.pane() == "hex"
    await cy.touch("E2236")
    assert (await cy.overlay())["selected"] == ["27G"]


async def test_a_curtain_falls_between_the_sides_at_one_screen(host, open_tab):
    await host.ok("@ann new fulda-gap east", "join west")
    player = await Player.at(open_tab, await host.link("ann"))
    first = await player.page.evaluate("map.view.viewer")
    while await player.can("Done"):
        await player.press("Done")
        if await player.can("Finish anyway"):
            await player.press("Finish anyway")
    await expect(player.page.locator("dialog.curtain")).to_contain_text("Pass the screen")
    await player.press(player.page.locator("dialog button"))
    assert await player.page.evaluate("map.view.viewer") == host.game.waiting != first


async def test_the_map_keeps_most_of_a_phone(host, open_tab):
    player = await at_movement(host, open_tab)
    for hex in (GUARDS, BESIDE_FULDA):
        await player.touch(hex)
        band, panel = [await player.page.locator(p).bounding_box() for p in (".band", ".panel")]
        assert panel["y"] - band["height"] > 844 * 0.6
        assert await player.page.evaluate("document.documentElement.scrollWidth") == 390
