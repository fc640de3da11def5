"""The board's page in Chromium, on the real server: a first visit, and panning."""

import statistics
from collections.abc import AsyncIterator

from playwright.async_api import Browser

from tests.web.browser import SCREENS, Tab, find_chromium, launched

from .figure import CannotMeasure, Figure
from .orders import ready
from .rig import rigged
from .touches import link_to, serving

FRAME_MS = 1000 / 60

LOADED = """() => [
    performance.now(),
    performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0),
]"""
# A finger that circles at 10 pixels a frame. Gives the time from each frame to the next.
PAN = """async () => {
    const stage = document.querySelector(".map-stage"), gaps = [];
    stage.setPointerCapture = () => {};
    const send = (kind, step) => stage.dispatchEvent(new PointerEvent(kind, {
        pointerId: 9, clientX: 300 * Math.cos(step / 30), clientY: 300 * Math.sin(step / 30),
    }));
    send("pointerdown", 0);
    let last = await new Promise(requestAnimationFrame);
    for (let step = 1; step <= 188; step++) {
        send("pointermove", step);
        const now = await new Promise(requestAnimationFrame);
        gaps.push(now - last);
        last = now;
    }
    send("pointercancel", 0);
    return gaps;
}"""


async def _first_visit(browser: Browser, link: str, screen: str) -> tuple[Tab, float, float]:
    tab = await Tab.open(browser, screen)
    await tab.visit(link)
    return tab, *await tab.page.evaluate(LOADED)


async def _figures(browser: Browser, link: str, screen: str, front: str) -> AsyncIterator[Figure]:
    tab, cold, _ = await _first_visit(browser, link, screen)
    yield Figure(f"{screen}: first visit, cold server", cold, "ms")
    times = []
    for _ in range(3):
        await tab.page.context.close()
        tab, time, size = await _first_visit(browser, link, screen)
        times.append(time)
    yield Figure(f"{screen}: first visit, fully drawn", statistics.median(times), "ms", limit=2000)
    yield Figure(f"{screen}: first visit", size / 1000, "kB", limit=1500)
    session = await tab.page.context.new_cdp_session(tab.page)
    await session.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def busy() -> float:
        metrics = (await session.send("Performance.getMetrics"))["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration") * 1000

    for scale in (5, 12, 24, 44):
        await tab.call("flyTo", front, {"scale": scale, "instant": True})
        await tab.page.evaluate(PAN)
        await tab.call("flyTo", front, {"scale": scale, "instant": True})
        before = await busy()
        gaps = await tab.page.evaluate(PAN)
        name = f"{screen}: panning at scale {scale}"
        yield Figure(
            f"{name}, CPU a frame", (await busy() - before) / len(gaps), "ms", limit=FRAME_MS
        )
        yield Figure(name, 1000 / statistics.mean(gaps), "frames a second")
    await tab.page.context.close()


async def page(scenario: str) -> list[Figure]:
    if not find_chromium():
        raise CannotMeasure("The page's figures need Chromium.")
    async with rigged() as rig, serving(rig), launched() as browser:
        sitting, _ = await ready(rig, scenario, 1)
        link, game = await link_to(sitting), sitting.match.game
        assert game.question
        front = game.question.prompt(game).focus or next(iter(game.board.cells))
        return [each for screen in SCREENS async for each in _figures(browser, link, screen, front)]
