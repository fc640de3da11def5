"""The map's load and frame figures on the largest board: `python -m tests.web.measure`."""

import asyncio
import statistics

from benchmarks.figure import Figure
from tests.web import harness
from tests.web.browser import SCREENS, Tab, launched

SCENARIO = "tww-combined"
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


async def first_visit(browser, site, screen):
    tab = await Tab.open(browser, screen)
    await tab.visit(f"{site}/?scenario={SCENARIO}&sheets=0")
    return tab, *await tab.page.evaluate(LOADED)


async def figures(browser, site, screen):
    tab, cold, _ = await first_visit(browser, site, screen)
    yield Figure(f"{screen}: first visit, cold server", cold, "ms")
    times = []
    for _ in range(3):
        await tab.page.context.close()
        tab, time, size = await first_visit(browser, site, screen)
        times.append(time)
    yield Figure(f"{screen}: first visit, fully drawn", statistics.median(times), "ms", limit=2000)
    yield Figure(f"{screen}: first visit", size / 1000, "kB", limit=1500)
    session = await tab.page.context.new_cdp_session(tab.page)
    await session.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def busy():
        metrics = (await session.send("Performance.getMetrics"))["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration") * 1000

    [front] = (await tab.call("find", "Kassel"))[0]["hexes"]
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


async def main(site):
    harness.played(SCENARIO, 0)
    async with launched() as browser:
        for screen in SCREENS:
            async for figure in figures(browser, site, screen):
                print(figure, flush=True)


if __name__ == "__main__":
    with harness.serving() as address:
        asyncio.run(main(address))
