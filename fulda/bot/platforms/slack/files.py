"""Files, to Slack and from it."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

import aiohttp
from yarl import URL

from fulda.play.refusals import TryLater

from ...chat.messages import Faltered, Undeliverable
from .. import answering
from ..spans import clip
from ..split import File
from .api import Api, session
from .errors import OUTAGE, Refused, translated
from .text import Json

log = logging.getLogger(__name__)

SHARE_PAUSES = (0.25, 0.5, 1.0, 2.0, 3.0, 4.0, 4.0)
MAX_REDIRECTS = 3
_FILE_HOSTS = ("files.slack.com", "files-origin.slack.com", "files.slack-gov.com")


async def upload(api: Api, files: Sequence[File]) -> list[str]:
    """Nobody sees them until they are shared.

    One at a time, since Slack does not say whether a gallery is in the order of its list.
    """
    ids = []
    async with session(api.web) as http:
        for file in files:
            alt = {"alt_txt": clip(file.alt, 1000)} if file.alt else {}
            slot = await api.call(
                "files.getUploadURLExternal", filename=file.filename, length=len(file.data), **alt
            )
            with translated():
                async with http.post(slot["upload_url"], data=file.data) as response:
                    status = response.status
            if status == 429 or status > 500:
                raise TryLater(OUTAGE)
            if status != 200:
                raise Faltered(f"Slack did not take a file (HTTP {status}).")
            ids.append(slot["file_id"])
    return ids


async def share(
    api: Api, channel: str, ids: Sequence[str], files: Sequence[File], blocks: list[Json]
) -> None:
    """The files and the blocks as one message. Slack takes this only once for an upload."""
    listed = [{"id": id, "title": file.filename} for id, file in zip(ids, files, strict=True)]
    words = {"blocks": blocks} if blocks else {}
    await api.call("files.completeUploadExternal", files=listed, channel_id=channel, **words)


async def shown(api: Api, channel: str, id: str) -> bool:
    """Whether the file has appeared there. False too if Slack refuses to say."""
    try:
        file = (await api.call("files.info", file=id))["file"]
    except Refused as error:
        return error.code == "file_deleted"  # Somebody saw it, then.
    return any(channel in places for places in file.get("shares", {}).values())


async def appears(api: Api, channel: str, id: str) -> bool:
    """Slack scans a file before it shows it, so what is posted meanwhile would come above it."""
    for pause in (0, *SHARE_PAUSES):
        await asyncio.sleep(pause)
        with suppress(TryLater):
            if await shown(api, channel, id):
                return True
    return False


async def download(api: Api, file: Json, limit: int) -> bytes:
    url = URL(file.get("url_private_download") or file.get("url_private") or "")
    home = URL(api.web.base_url)

    def slacks(url: URL) -> bool:
        hosted = url.scheme == "https" and url.host in _FILE_HOSTS
        return hosted or (url.absolute and url.origin() == home.origin())

    # A file linked from elsewhere has another site's address, which must not get our token.
    if not slacks(url):
        raise Undeliverable("That is a link to a file elsewhere. Attach the file itself.")
    token = {"Authorization": f"Bearer {await api.credentials.token()}"}
    with translated():
        async with session(api.web) as http:
            for _ in range(1 + MAX_REDIRECTS):
                headers = token if slacks(url) else {}
                async with http.get(url, headers=headers, allow_redirects=False) as response:
                    # Without the files:read scope, Slack answers with its sign-in page.
                    page = response.content_type == "text/html" != file.get("mimetype")
                    if response.status == 200 and not page:
                        return await _read(response, limit)
                asked = url
                url = url.join(URL(response.headers.get("Location", ""), encoded=True))
                if not 300 <= response.status < 400 or url.scheme != home.scheme:
                    break
    log.warning("Could not fetch a file: HTTP %d from %s", response.status, asked.host)
    raise Undeliverable(answering.UPLOAD_FAILED)


async def _read(response: aiohttp.ClientResponse, limit: int) -> bytes:
    data = bytearray()
    async for chunk in response.content.iter_any():
        data += chunk
        if len(data) > limit:
            raise Undeliverable(answering.too_big(limit))
    return bytes(data)
