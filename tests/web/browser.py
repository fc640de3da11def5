"""A way to use a page's map as a player would."""

from benchmarks.chromium import SCREENS


class Tab:
    """A page that has its `BoardMap` at `window.map`."""

    def __init__(self, page, screen):
        self.page, self.screen = page, screen
        self.errors, self.requests = [], []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        page.on("request", lambda request: self.requests.append(request.url))

    @classmethod
    async def open(cls, browser, screen, **options):
        context = await browser.new_context(**SCREENS[screen] | options)
        return cls(await context.new_page(), screen)

    async def visit(self, address):
        await self.page.goto(address)
        # Not `wait_for_function`, which needs the `eval` that the page's policy forbids.
        await self.page.evaluate("""async () => {
            const end = performance.now() + 60000;
            while (!window.map && performance.now() < end) await new Promise(requestAnimationFrame);
        }""")
        assert not self.errors
        await self.call("settled")

    async def call(self, method, *arguments):
        """Calls the map, and waits until it is at rest."""
        script = """async ([method, given]) => {
            const answer = await map[method](...given);
            await map.settled();
            return answer;
        }"""
        return await self.page.evaluate(script, [method, list(arguments)])

    async def point(self, hex):
        at = await self.page.evaluate("hex => map.settled().then(() => map.pointOf(hex))", hex)
        return at["x"], at["y"]

    async def press(self, x, y):
        await (self.page.touchscreen.tap if self.screen == "phone" else self.page.mouse.click)(x, y)

    async def touch(self, hex):
        """Brings a hex to the middle, clear of the controls, and taps or clicks it."""
        await self.call("flyTo", hex, {"instant": True})
        await self.press(*await self.point(hex))
