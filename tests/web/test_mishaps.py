"""A lost connection, a double tap, a second tab, a dead link or a position that moved on."""

import pytest
from playwright.async_api import expect

from tests.web.gap import BESIDE_FULDA, GUARDS, at_movement, drafted, hex_of
from tests.web.player import Player

pytestmark = pytest.mark.asyncio(loop_scope="module")


def notices(player):
    return player.page.locator(".notices")


async def test_a_double_tap_is_one_press(host, open_tab):
    player = await at_movement(host, open_tab)
    await player.page.evaluate("addEventListener('pointerdown', (e) => { window.first ??= e })")
    await player.press("Done")
    # A real second tap could not be timed on a busy machine, so this one is dated.
    second = """(delay) => {
        const { x, y, timeStamp } = window.first;
        const again = new PointerEvent("pointerdown", { clientX: x, clientY: y, bubbles: true });
        Object.defineProperty(again, "timeStamp", { value: timeStamp + delay });
        const target = document.elementFromPoint(x, y);
        target.dispatchEvent(again);
        target.click();
        return target.textContent;
    }"""
    for delay, phase_ends in ((300, False), (2000, True)):
        assert await player.page.evaluate(second, delay) == "Finish anyway"
        await player.rest()
        assert (host.game.question.name != "movement") == phase_ends


async def test_an_answer_that_is_lost_repeats_no_order(host, open_tab):
    player = await at_movement(host, open_tab)

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await player.page.route("**/api/order", lose_the_answer, times=1)
    await player.touch(GUARDS, BESIDE_FULDA)
    await expect(notices(player)).to_contain_text("not repeated")
    assert len(drafted(host)) == 1
    assert (await player.faces())["79GT"]["hex"] == BESIDE_FULDA
    player.tab.errors.clear()


async def test_a_lost_connection_is_told_and_caught_up(host, open_tab):
    player = await at_movement(host, open_tab)
    await player.touch(GUARDS, BESIDE_FULDA)
    await player.page.context.set_offline(True)
    await player.press("Run")
    await expect(notices(player)).to_contain_text("draft is safe")
    assert len(drafted(host)) == 1
    await host.ok("@ann orders move 27G to E2136")
    await player.page.context.set_offline(False)
    await expect(player.panel).to_contain_text("8 units can move")
    assert (await player.faces())["27G"]["hex"] == "E2136"
    player.tab.errors.clear()


async def test_a_second_tab_follows_and_a_deaf_one_is_refused(host, open_tab):
    player = await at_movement(host, open_tab)
    other = await Player.at(open_tab, await host.link("ann"), "desktop")
    await player.touch(GUARDS, BESIDE_FULDA)
    await expect(notices(other)).to_contain_text("another tab")
    await expect(other.panel.locator(".draft")).to_contain_text(BESIDE_FULDA)

    await other.page.route("**/stream", lambda route: None)
    await other.page.evaluate("dispatchEvent(new Event('online'))")
    await player.touch("E2236", "E2136")
    await other.press("Run")
    await expect(notices(other)).to_contain_text("not sent")
    await expect(other.panel.locator(".draft li")).to_have_count(2)
    assert hex_of(host, "79GT") == GUARDS and len(drafted(host)) == 2
    other.tab.errors.clear()


async def test_a_changed_token_shows_nothing(host, open_tab):
    link = await host.new()
    tab = await open_tab("phone")
    await tab.page.goto(link[:-4] + ("AAAA" if link[-4:] != "AAAA" else "BBBB"))
    await expect(tab.page.get_by_role("dialog")).to_contain_text("does not open")
    assert "Fulda Gap" not in await tab.page.content()
    tab.errors.clear()


async def test_a_cookie_that_has_lapsed_loses_no_draft(host, open_tab):
    player = await at_movement(host, open_tab)
    await player.touch(GUARDS, BESIDE_FULDA)
    await player.page.context.clear_cookies()
    await player.press("Run")
    await expect(player.page.get_by_role("dialog")).to_contain_text("draft of yours is kept")
    player.tab.errors.clear()
    async with player.page.expect_event("load"):
        await player.page.goto(await host.link("ann"))
    await expect(player.button("Run")).to_be_visible()
    assert len(drafted(host)) == 1 and hex_of(host, "79GT") == GUARDS
