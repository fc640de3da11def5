"""Playing whatever the board asks, by touches alone, with no knowledge of the title."""

from collections import Counter


class Sittings:
    """Gives one order of the player's own at each new question, and has the staff suggest the
    rest. With `every_attack`, the player chooses and rolls every attack at 2:1 or better."""

    def __init__(self, player, every_attack=False):
        self.player, self.every_attack = player, every_attack
        self.own = Counter()
        self._visits = Counter()

    async def until(self, arrived, most=400):
        for _ in range(most):
            await self.player.wait_for_the_computer()
            if await arrived():
                return
            await self.step()
        raise AssertionError(f"Stuck at {await self.player.band()}: {await self.player.says()}")

    async def step(self):
        player = self.player
        way_on = player.page.locator("dialog[open] button.primary")
        if await way_on.count():
            assert not await player.page.locator("dialog.dead").count()
            return await player.press(way_on)
        pane = await player.pane()
        if pane != "home":
            return await player.press(
                {"warnings": "Finish anyway", "report": "Continue"}.get(pane, "Back")
            )
        head = await player.panel.locator(".panel-head").inner_text()
        moment = await player.band(), head
        self._visits[moment] += 1
        if await player.can("Run") and self._visits[moment] % 4:
            return await player.press("Run")
        in_battle = self.every_attack and "combat" in moment[0] and "enemy" not in head
        if (self._visits[moment] == 1 or in_battle) and await self._own_order(head):
            return None
        if "enemy" in head and self.every_attack:
            return await self._attacks() or await player.press("Done")
        if await player.can("Suggest") and self._visits[moment] % 4:
            await player.press("Suggest")
            if await player.can("Run"):
                return await player.press("Run")
        return await player.press("Done")

    async def _own_order(self, head):
        if "to move it" in head:
            return await self._move()
        if "enemy" in head:
            return await self._attacks()
        return await self._offer()

    async def _move(self):
        player = self.player
        if not await player.can("Next unit"):
            return False
        await player.press("Next unit")
        if not (lit := await player.lit()):
            return False
        await player.touch(lit[0])
        for confirmation in ("Move", "Draft the move"):
            if await player.can(confirmation):
                await player.press(confirmation)
        assert await player.pane() == "home", await player.says()
        self.own["move"] += 1
        return True

    async def _attacks(self):
        """Looks through the targets, and attacks the first at 2:1 or better."""
        player, seen = self.player, set()
        while await player.can("Next target"):
            await player.press("Next target")
            title = await player.panel.locator("h2").inner_text()
            if title in seen:
                break
            seen.add(title)
            ratio = "".join(await player.panel.locator(".ratio b").all_inner_texts())
            attack, _, defence = ratio.partition(":")
            poor = attack.isdigit() and defence.isdigit() and int(attack) < 2 * int(defence)
            for give in ("Attack", "Draft the attack"):
                if not poor and await player.can(give):
                    await player.press(give)
                    self.own["attack"] += 1
                    return True
        if await player.pane() != "home":
            await player.press("Back")
        return False

    async def _offer(self):
        """Follows the first offer, on the map if it is there, until it comes to an order."""
        player = self.player
        for depth in range(6):
            pane = await player.pane()
            if depth and pane not in ("offers", "choice"):
                self.own["offer"] += 1
                return True
            offered = player.panel.locator(".panel-body > .chips button:not([aria-pressed])")
            confirm = player.panel.locator(".panel-foot .primary")
            if (
                not depth
                and self.every_attack
                and await offered.count() > 1
                and "map" not in await player.says()
            ):
                await player.press(offered.first)
            elif pane == "choice":
                await player.press(offered.first if await offered.count() else confirm)
            elif lit := await player.lit():
                await player.touch(lit[0])
            elif await offered.count():
                await player.press(offered.first)
            else:
                return depth > 0
        return True
