"""The page on which one person, at their own machine, starts or resumes a game."""

import hmac
import secrets
from functools import cache
from typing import Annotated, Protocol

from aiohttp import web
from pydantic import BaseModel, Field, ValidationError

from fulda.engine import registry
from fulda.engine.core.scenario import Colours, Outline
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.title import Level
from fulda.play.games.record import Record
from fulda.play.gate import Gate
from fulda.play.people import Person
from fulda.play.refusals import Declined
from fulda.play.staff import DEFAULT_LEVEL
from fulda.store.transaction import Transaction

from . import assets
from .protection import Handler, refusal

Word = Annotated[str, Field(pattern=r"^[\w-]+$", max_length=60)]


class NewGame(BaseModel):
    scenario: Word
    side: Side | None
    """Against the computer; None for both sides at one screen."""
    level: Level = DEFAULT_LEVEL
    lesson: bool = False
    """What `learn` opens, in place of all the above."""
    options: list[Word] = Field(default_factory=list, max_length=30)


class _Resumed(BaseModel):
    game: Word


class Games(Protocol):
    """One person's games. Each call may raise `Declined`."""

    gate: Gate
    person: Person

    def records(self, tx: Transaction) -> list[Record]: ...

    async def open(self, new: NewGame) -> str:
        """Gives the new game's id."""

    async def link(self, game: str) -> str: ...


def add_routes(app: web.Application, games: Games) -> str:
    """Gives the page's path, with the token without which it shows and does nothing."""
    # Every user and program on a machine can reach its loopback address.
    token = f"start-{secrets.token_hex(16)}"

    def guarded(handler: Handler) -> Handler:
        async def answer(request: web.Request) -> web.StreamResponse:
            offered = request.headers.get("Authorization", "").encode(errors="replace")
            if not hmac.compare_digest(offered, f"Bearer {token}".encode()):
                words = "Open the whole link that Fulda printed. It is new at each start."
                raise refusal(web.HTTPForbidden(), "expired", words)
            try:
                return await handler(request)
            except ValidationError:
                raise refusal(web.HTTPBadRequest(), "refused", "That names no game.") from None
            except Declined as error:
                raise refusal(web.HTTPBadRequest(), "refused", str(error)) from None

        return answer

    async def page(request: web.Request) -> web.Response:
        return assets.html("start.html")

    async def listing(request: web.Request) -> web.Response:
        return web.json_response(await games.gate.read("start", lambda tx: _listing(tx, games)))

    async def begin(request: web.Request) -> web.Response:
        game = await games.open(NewGame.model_validate_json(await request.read()))
        return web.json_response({"link": await games.link(game)})

    async def resume(request: web.Request) -> web.Response:
        game = _Resumed.model_validate_json(await request.read()).game
        return web.json_response({"link": await games.link(game)})

    app.router.add_get("/", page, name="start")
    app.router.add_get("/start/games", guarded(listing))
    app.router.add_post("/start/new", guarded(begin))
    app.router.add_post("/start/resume", guarded(resume))
    return f"/#{token}"


def _listing(tx: Transaction, games: Games) -> dict[str, object]:
    records = sorted(games.records(tx), key=lambda record: (bool(record.result), -record.opened))
    return {
        "games": [_game(record, games.person) for record in records],
        "scenarios": [_scenario(outline) for outline in registry.outlines().values()],
    }


@cache
def _side_names(scenario: str) -> dict[Side, str]:
    if scenario not in registry.outlines():  # A pack's, or that of a title since removed.
        return {side: side.title() for side in SIDES}
    return registry.files_of(scenario).toml("sides.toml", Colours).names


def _scenario(outline: Outline) -> dict[str, object]:
    shown = outline.model_dump(include={"id", "name", "summary", "goal", "turns", "options"})
    title = registry.TITLES[outline.title].name.partition(": ")[0]  # Games of one box go together.
    return shown | {"title": title, "teaches": outline.teaches, "sides": _side_names(outline.id)}


def _game(record: Record, person: Person) -> dict[str, object]:
    outline = registry.outlines().get(record.terms.scenario)
    sides = record.sides_of(person.id)
    return {
        "id": record.id,
        "name": record.terms.pack or (outline.name if outline else record.terms.scenario),
        "place": record.place,
        "opened": record.opened,
        "sides": {side: _side_names(record.terms.scenario)[side] for side in sides},
        "computer": bool(record.computer),
        "level": next(map(record.level, record.computer), None),
        "yours": record.waiting in sides,
        "result": record.result.reason if record.result else None,
    }
