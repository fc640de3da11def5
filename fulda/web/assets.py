"""Routes for the page's scripts and style sheets, which hold nothing of any game."""

from functools import cache
from html import escape
from pathlib import Path
from string import Template

from aiohttp import web

from .editions import edition_of, headers

FOLDER = Path(__file__).parent / "page"
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
"""The Content-Security-Policy for a page that uses them."""

_KINDS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@cache
def _files() -> dict[str, Path]:
    found = (file for file in FOLDER.rglob("*") if file.suffix in _KINDS)
    return {file.relative_to(FOLDER).as_posix(): file for file in found}


@cache
def _edition() -> str:
    return edition_of(_files().values())


def address() -> str:
    """Of the folder, as in `address() + "/style.css"`."""
    return f"/page/{_edition()}"


def html(name: str, **values: str) -> web.Response:
    """A page from the folder, with `$page` and the given values filled in."""
    filled = {key: escape(value) for key, value in values.items()}
    text = Template((FOLDER / name).read_text("utf-8")).substitute(filled, page=address())
    return web.Response(text=text, content_type="text/html")


def add_routes(app: web.Application) -> None:
    app.router.add_get("/page/{edition}/{name:.+}", _serve)


async def _serve(request: web.Request) -> web.Response:
    if (file := _files().get(request.match_info["name"])) is None:
        raise web.HTTPNotFound
    response = web.Response(
        body=file.read_bytes(),
        content_type=_KINDS[file.suffix],
        charset="utf-8",
        headers=headers(request.match_info["edition"], _edition()),
    )
    response.enable_compression()
    return response
