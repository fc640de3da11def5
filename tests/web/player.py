"""Somebody at the board, who has only a finger or a mouse, and whose touches are counted."""

import asyncio
import math
import time

# What taps.js takes for a double tap.
ECHO_SECONDS, ECHO_PIXELS = 0.42, 20

_AT_REST = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    do {
        await frame();
        await map.settled();
    } while (document.querySelector(".panel[aria-busy=true]"));
}"""
_HEARD = """async () => {
    const thinking = ({ result, sides, waiting }) => !result && sides[waiting]?.computer;
    while (thinking(board.state)) await new Promise(requestAnimationFrame);
}"""
_CLEAR = """hex => {
    const { x, y } = map.pointOf(hex);
    const free = [[0, 0], [14, 0], [-14, 0], [0, 14], [0, -14]].every(([dx, dy]) =>
        document.elementFromPoint(x + dx, y + dy)?.matches(".map-stage"));
    return free && map.scale >= 11;
}"""


class Player:
    def __init__(self, tab):
        self.tab, self.page = tab, tab.page
        self.panel = self.page.locator(".panel")
        self.touches = 0
        self.pans = 0
        """How often a hex had to be dragged or zoomed into reach."""
        self._last = (0, 0), 0.0

    @classmethod
    async def at(cls, open_tab, link, screen="phone", **options):
        # With no graphics card, flights and dense pixels take most of a test's time.
        cheap = {"reduced_motion": "reduce", "device_scale_factor": 1}
        player = cls(await open_tab(screen, **cheap | options))
        await player.tab.visit(link)
        await player.rest()
        return player

    async def rest(self):
        await self.page.evaluate(_AT_REST)

    async def wait_for_the_computer(self):
        """Until the page has heard its answer, anything on it may be replaced."""
        await asyncio.wait_for(self.page.evaluate(_HEARD), 120)
        await self.rest()

    def button(self, name):
        """The one that a dialog leaves in reach, if there is a dialog."""
        top = self.page.locator("dialog[open], body:not(:has(dialog[open]))").last
        return top.get_by_role("button", name=name, exact=True).first

    async def can(self, name):
        return await self.button(name).count() > 0 and await self.button(name).is_enabled()

    async def spot(self, control):
        control = self.button(control) if isinstance(control, str) else control
        await control.scroll_into_view_if_needed(timeout=15_000)
        box = await control.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def tap(self, x, y):
        at, when = self._last
        if math.dist(at, (x, y)) <= ECHO_PIXELS + 2:
            await asyncio.sleep(when + ECHO_SECONDS - time.monotonic())
        await self.tab.press(x, y)
        self._last = (x, y), time.monotonic()
        self.touches += 1

    async def press(self, *controls):
        for control in controls:
            await self.tap(*await self.spot(control))
            await self.rest()

    async def touch(self, *hexes):
        for hex in hexes:
            if not await self.page.evaluate(_CLEAR, hex):
                scale = await self.page.evaluate("Math.max(map.scale, 24)")
                await self.tab.call("flyTo", hex, {"instant": True, "scale": scale})
                self.pans += 1
            await self.tap(*await self.tab.point(hex))
            await self.rest()

    async def menu(self, name):
        await self.press(*(["Menu", name] if await self.can("Menu") else [name]))

    async def pane(self):
        return await self.panel.get_attribute("data-pane")

    async def says(self):
        return await self.panel.inner_text()

    async def band(self):
        return await self.page.locator(".band-words").inner_text()

    async def overlay(self):
        return await self.page.evaluate("map.overlaid")

    async def faces(self):
        return {face["handle"]: face for face in await self.page.evaluate("map.view.faces")}

    async def lit(self):
        """The hexes that can be touched, nearest to the enemy first, and empty ones before all."""
        script = """() => {
            const { faces, viewer } = map.view;
            const at = (hex) => map.pointOf(hex);
            const foes = faces.filter((f) => f.side !== viewer && at(f.hex)).map((f) => at(f.hex));
            const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
            const far = (hex) => (faces.some((f) => f.hex === hex) ? 1e6 : 0)
                + (map.overlaid.risky.includes(hex) ? 1e5 : 0)
                + (at(hex).inSight ? 0 : 1e4)
                + Math.min(9e3, ...foes.map((foe) => gap(foe, at(hex))));
            const hexes = map.overlaid.shadings.flatMap(({ hexes }) => hexes);
            return hexes.map((hex) => [far(hex), hex]).sort((a, b) => a[0] - b[0]).map((p) => p[1]);
        }"""
        return await self.page.evaluate(script)
