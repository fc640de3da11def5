"""Stands before simcord's router and adds what it misses: limits, nonces and failures."""

import json
import re

import discord
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from . import specs

MIB = 1024 * 1024


def command_characters(node):
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(command_characters, node.get("options", []) + node.get("choices", [])))


def limit_faults(path, body, files):
    """`files` maps names to sizes."""
    if path.endswith("/commands"):
        for command in body or []:
            if (size := command_characters(command)) > 8000:
                yield f"/{command['name']} has {size} characters"
    if len(files) > 10:
        yield f"{len(files)} files"
    if any(size > 10 * MIB for _, size in files) or sum(size for _, size in files) > 25 * MIB:
        yield "files too big"
    for name in re.findall(r'"attachment://([^"]+)"', json.dumps(body)):
        if name not in dict(files):
            yield f"attachment://{name} is not attached"
    if isinstance(body, dict) and len(str(body.get("nonce", ""))) > 25:
        yield "nonce over 25 characters"


def deny(backend, channel, permission):
    """Take a permission from the bot in one channel."""
    denied = discord.Permissions(**{permission: True}).value
    backend.set_overwrite(channel, Overwrite(backend.bot_user.id, OverwriteType.MEMBER, 0, denied))


class DiscordFront:
    def __init__(self, dispatch, faults):
        self._dispatch = dispatch
        self._faults = faults
        self._nonces = {}
        self.changes = []
        """The channel and id of each message, each time that it was written."""
        self.failures = []
        """A status for each coming post; None lets one through."""
        self.closed_dms = set()

    def dispatch(self, backend, method, path, *, json=None, files=None, **rest):
        sizes = [(file.filename, len(file.fp.getbuffer())) for file in files or []]
        if faults := list(limit_faults(path, json, sizes)):
            self._refuse(BackendError(400, 50035, "; ".join(faults)))
        if specs.FOLDER:
            self._faults += specs.discord_faults(method, path, json)

        nonce = None
        if method == "POST" and (post := re.fullmatch(r"/channels/(\d+)/messages", path)):
            if self.failures and (status := self.failures.pop(0)):
                raise BackendError(status, 0, "injected")
            if int(post[1]) in self.closed_dms:
                raise BackendError(403, 50007, "Cannot send messages to this user")
            nonce = json.get("enforce_nonce") and json.get("nonce")
            if nonce in self._nonces:
                return self._nonces[nonce]
        try:
            result = self._dispatch(backend, method, path, json=json, files=files, **rest)
        except BackendError as error:
            # The adapter would only log these.
            if error.code in (50035, 50006):
                self._refuse(error)
            raise
        if nonce:
            self._nonces[nonce] = result
        if method != "GET" and isinstance(result, dict) and "content" in result:
            self.changes.append((int(result["channel_id"]), int(result["id"])))
        return result

    def _refuse(self, error):
        self._faults.append(str(error))
        raise error
