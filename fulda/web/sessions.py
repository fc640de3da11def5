"""Who is asking: a link is exchanged for a cookie, and that is checked at every request."""

import secrets
from typing import NamedTuple

from aiohttp import web
from cachetools import TTLCache
from pydantic import BaseModel, ValidationError

from fulda.play.gate import Ticket
from fulda.play.people import Person
from fulda.store.transaction import Clock

from .doors import Door, Doors
from .links import COOKIE_SECONDS, Claim, claim_of
from .protection import busy, refusal

COOKIE = "fulda"
WATCHER_LANES = 4
"""A game's watchers share this many queues and rations, however many they are."""
REQUESTS_PER_MINUTE = 3000
"""For one person in one process, tiles included. The gate has tighter limits of its own."""

_AGAIN = "Press Board in the game's channel, or send `board`, for a new link."


class Holder(NamedTuple):
    door: Door
    claim: Claim
    token: str

    @property
    def player(self) -> int | None:
        return None if self.claim.watcher else self.claim.number

    @property
    def ticket(self) -> Ticket:
        signer = self.door.signer
        watcher = Person(id=f"watch:{signer.game}:{self.claim.number}", name="")
        person = watcher if self.player is None else signer.seated[self.player]
        return Ticket(self.door.platform, signer.game, person)


class _Offer(BaseModel):
    token: str


def _shut(words: str) -> web.HTTPForbidden:
    return refusal(web.HTTPForbidden(), "expired", f"{words} {_AGAIN}")


class Sessions:
    def __init__(self, doors: Doors, clock: Clock, secure: bool) -> None:
        self._doors, self._clock, self._secure = doors, clock, secure
        self._requests: TTLCache[str, list[int]] = TTLCache(10_000, 60, clock)

    async def begin(self, request: web.Request) -> web.Response:
        try:
            token = _Offer.model_validate_json(await request.read()).token.strip()
        except ValidationError:
            token = ""
        if not (link := await self._genuine(request, token, "seat", "watch")):
            raise _shut("This link was changed, cut short or ended, or its seat has changed hands.")
        now = self._clock()
        if link.claim.expired(now):
            # An old link, pressed again in the browser that it has already signed in.
            held = await self._cookie(request)
            if not held or held.player != link.player:
                raise _shut("This link has expired.")
        self._ration(link)
        expires = int(now + COOKIE_SECONDS)
        claim = Claim("seated", link.claim.number, expires)
        if link.claim.watcher:
            claim = Claim("watching", secrets.randbelow(WATCHER_LANES), expires)
        response = web.json_response({"watching": claim.watcher})
        response.set_cookie(
            COOKIE,
            link.door.signer.token(claim),
            max_age=int(COOKIE_SECONDS),
            path=f"/board/{link.door.signer.game}/",
            secure=self._secure,
            httponly=True,
            samesite="Strict",
        )
        return response

    async def holder(self, request: web.Request) -> Holder:
        if not (holder := await self._cookie(request)):
            raise _shut("This browser is not signed in to the game, or the seat has changed hands.")
        self._ration(holder)
        return holder

    async def ticket_of(self, request: web.Request) -> Ticket:
        return (await self.holder(request)).ticket

    async def guard_art(self, request: web.Request, digest: str) -> None:
        if (await self.holder(request)).door.data != digest:
            raise refusal(web.HTTPForbidden(), "refused", "That is not this game's map.")

    async def _cookie(self, request: web.Request) -> Holder | None:
        held = await self._genuine(request, request.cookies.get(COOKIE, ""), "seated", "watching")
        return held if held and not held.claim.expired(self._clock()) else None

    async def _genuine(self, request: web.Request, token: str, *kinds: str) -> Holder | None:
        game, claim = request.match_info["game"], claim_of(token)
        if not claim or claim.kind not in kinds:
            return None
        door = (await self._doors.of([game])).get(game)
        return Holder(door, claim, token) if door and door.signer.genuine(token) else None

    def _ration(self, holder: Holder) -> None:
        # Counted in place, since storing it again would put off the end of its minute.
        count = self._requests.setdefault(holder.ticket.sender, [0])
        count[0] += 1
        if count[0] > REQUESTS_PER_MINUTE:
            raise busy(f"You are over the limit of {REQUESTS_PER_MINUTE:,} requests a minute.")
