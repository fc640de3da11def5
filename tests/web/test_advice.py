"""The lesson, the staff's plans and the debrief, on the board."""

import pytest
from playwright.async_api import expect

from tests.web.player import Player

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_the_start_page_opens_the_lesson_and_takes_a_level(host, open_tab):
    site, tab = await host.table.serve(), await open_tab("phone")
    await tab.page.route("**/board/*", lambda route: route.fulfill(body="The board"))
    for press, channel, level, turn in [
        ("Play Soviet", "fulda-gap", "hard", 0),
        ("Learn to play", "fulda-gap-2", "easy", 2),
    ]:
        await tab.page.goto(site.start_link)
        await tab.page.get_by_role("combobox", name="Level").first.select_option("hard")
        await tab.page.get_by_role("button", name=press).click()
        await tab.page.wait_for_url("**/board/*")
        record = host.table.record_in(channel)
        assert (record.level("west"), record.turn) == (level, turn)


async def test_a_plan_is_taken_by_one_press_and_the_debrief_appears(host, open_tab, true_levels):
    link = await host.new()
    await host.until("phase-order")
    ann = await Player.at(open_tab, link)
    await ann.press("Suggest")
    first = host.match.record.drafts["east:0"].text
    second = ann.panel.locator(".plans button").nth(1)
    await ann.press(second)
    await expect(second).to_have_attribute("aria-pressed", "true", timeout=60_000)
    draft = host.match.record.drafts["east:0"]
    assert first != draft.text == draft.plans[1].text
    await host.ok("@ann resign yes")
    await expect(ann.button("Debrief")).to_be_visible(timeout=60_000)
    await ann.press("Debrief")
    await expect(ann.panel).to_contain_text("chance of winning", timeout=60_000)


@pytest.mark.long
async def test_a_new_form_opens_at_its_odds_and_a_plan_is_ready_to_run(host, open_tab):
    link = await host.new("doomsday-fulda")
    await host.until("doomsday-activation")
    ann = await Player.at(open_tab, link)
    await ann.touch("22.34")
    await ann.press("Move up just enough…")
    await expect(ann.panel.locator(".ratio")).to_be_in_viewport()
    await ann.press("Back", "Suggest")
    await expect(ann.panel.locator(".panel-foot .primary")).to_contain_text("Run")
