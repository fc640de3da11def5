"""A player's board, asking as its page does of workers that may die."""

import asyncio
import re
from contextlib import suppress
from itertools import count

import aiohttp

from fulda.web.sessions import COOKIE

ORIGIN = "http://localhost"
"""The address that all the workers share, as behind a proxy. Requests go to each one's own port."""
_LINK = re.compile(rf'"{ORIGIN}(/board/[^#"]+)#([^"]+)"')
_DONE_UNSEEN = {"repeated", "unreported"}
_FAULTS = {"failed", "malformed", "expired"}


def times_done(answers, outcome):
    """A refusal that says that it has been done is a promise too, but not a second one."""
    return answers.count(outcome) or int(bool(_DONE_UNSEEN.intersection(answers)))


class Board:
    def __init__(self, browser, path, token):
        self._browser, self._path, self._token = browser, path, token
        self._cookies, self._ids = {}, count()
        self.faults = []

    @classmethod
    def linked(cls, browser, controls):
        return (link := _LINK.search(controls)) and cls(browser, *link.groups())

    async def _post(self, bot, route, body):
        """None if the worker dies first."""
        url, headers = f"http://127.0.0.1:{bot.port}{self._path}/{route}", {"Origin": ORIGIN}
        with suppress(aiohttp.ClientError):
            sent = self._browser.post(url, json=body, headers=headers, cookies=self._cookies)
            async with sent as response:
                answer = await response.json(content_type=None)
                if COOKIE in response.cookies:
                    self._cookies = {COOKIE: response.cookies[COOKIE].value}
                if answer.get("code") in _FAULTS:
                    self.faults.append(f"the board's {route} was answered {answer}")
                return answer
        return None

    async def sign_in(self, bot):
        await self._post(bot, "session", {"token": self._token})
        return bool(self._cookies)

    async def state(self, bot):
        if "stamp" in (answer := await self._post(bot, "api/state", {}) or {}):
            return answer
        await asyncio.sleep(0.1)
        return None

    async def act(self, groups, route, **body):
        """One request, sent to each group of workers in turn, and to a whole group at once."""
        body["id"], answers = str(next(self._ids)), []
        for group in groups:
            sent = (self._post(bot, f"api/{route}", body) for bot in group)
            answers += filter(None, await asyncio.gather(*sent))
        return [answer.get("outcome") or answer["code"] for answer in answers]
