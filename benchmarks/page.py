"""The board's page in Chromium, on the real server: a first visit, and panning."""

import statistics
from collections.abc import AsyncIterator

from playwright.async_api import Browser, Page

from .chromium import SCREENS, find_chromium, launched
from .figure import CannotMeasure, Figure
from .orders import ready
from .rig import rigged
from .touches import link_to, serving

FRAME_MS = 1000 / 60

LOADED = """async () => {
    while (!window.map && performance.now() < 60000) await new Promise(requestAnimationFrame);
    await map.settled();
    const sizes = performance.getEntries().map((entry) => entry.transferSize ?? 0);
    return [performance.now(), sizes.reduce((sum, size) => sum + size)];
}"""
FLY = "([hex, scale]) => map.flyTo(hex, { scale, instant: true }).then(() => map.settled())"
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


async def _first_visit(browser: Browser, link: str, screen: str) -> tuple[Page, float, float]:
    tab = await (await browser.new_context(**SCREENS[screen])).new_page()
    await tab.goto(link)
    time, size = await tab.evaluate(LOADED)
    return tab, time, size


async def _figures(browser: Browser, link: str, screen: str, front: str) -> AsyncIterator[Figure]:
    tab, cold, _ = await _first_visit(browser, link, screen)
    yield Figure(f"{screen}: first visit, cold server", cold, "ms")
    times = []
    for _ in range(3):
        await tab.context.close()
        tab, time, size = await _first_visit(browser, link, screen)
        times.append(time)
    yield Figure(f"{screen}: first visit, fully drawn", statistics.median(times), "ms", limit=2000)
    yield Figure(f"{screen}: first visit", size / 1000, "kB", limit=1500)
    session = await tab.context.new_cdp_session(tab)
    await session.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def busy() -> float:
        metrics = (await session.send("Performance.getMetrics"))["metrics"]
        return 1000 * float(next(m["value"] for m in metrics if m["name"] == "TaskDuration"))

    for scale in (5, 12, 24, 44):
        await tab.evaluate(FLY, [front, scale])
        await tab.evaluate(PAN)
        await tab.evaluate(FLY, [front, scale])
        before = await busy()
        gaps = await tab.evaluate(PAN)
        name = f"{screen}: panning at scale {scale}"
        yield Figure(
            f"{name}, CPU a frame", (await busy() - before) / len(gaps), "ms", limit=FRAME_MS
        )
        yield Figure(name, 1000 / statistics.mean(gaps), "frames a second")
    await tab.context.close()


async def page(scenario: str) -> list[Figure]:
    if not find_chromium():
        raise CannotMeasure("The page's figures need Chromium.")
    async with rigged() as rig, serving(rig), launched() as browser:
        sitting, _ = await ready(rig, scenario, 1)
        link, game = await link_to(sitting), sitting.match.game
        assert game.question
        front = game.question.prompt(game).focus or next(iter(game.board.cells))
        return [each for screen in SCREENS async for each in _figures(browser, link, screen, front)]
