"""Stands before simcord's router and adds what it misses: limits, nonces and failures."""

import json
import re
from fnmatch import fnmatch
from unittest.mock import patch

import discord
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite
from simcord.components import walk_components
from simcord.enums import OverwriteType

from . import specs

MIB = 1024 * 1024


_TEXT_DISPLAY, _GALLERY, _FILE = 10, 12, 13
_CARD, _REQUIRE_TAG = 1 << 15, 1 << 4


def is_card(body, files=()):
    return bool(body.get("flags", 0) & _CARD)


def parts_of(message, *kinds):
    return [each for each in walk_components(message.components) if each["type"] in kinds]


def words_of(message):
    """What a plain message or a card says."""
    return message.content or "\n".join(p["content"] for p in parts_of(message, _TEXT_DISPLAY))


def files_of(message):
    """Its attachments with their alt texts. A card shows only those that a component names."""
    if not message.flags & _CARD:
        return [(each, each.get("description") or "") for each in message.attachments]
    by_url = {each["url"]: each for each in message.attachments}
    return [
        (by_url[item.get("media", item.get("file"))["url"]], item.get("description") or "")
        for part in parts_of(message, _GALLERY, _FILE)
        for item in part.get("items", [part])
    ]


def command_characters(node):
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(command_characters, node.get("options", []) + node.get("choices", [])))


def limit_faults(path, body, files):
    """`files` maps names to sizes."""
    if path.endswith("/commands"):
        for command in [body] if isinstance(body, dict) else body or []:
            if (size := command_characters(command)) > 8000:
                yield f"/{command['name']} has {size} characters"
    if len(files) > 10:
        yield f"{len(files)} files"
    if any(size > 10 * MIB for _, size in files) or sum(size for _, size in files) > 25 * MIB:
        yield "files too big"
    for name in re.findall(r'"attachment://([^"]+)"', json.dumps(body)):
        if name not in dict(files):
            yield f"attachment://{name} is not attached"
        if not re.fullmatch(r"[\w.-]+", name, re.ASCII):
            yield f"attachment://{name} is not a plain name"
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
        self.refusals = []
        """Each is a method, a path's pattern, a test of the body and files, and the error."""
        self.entry_point = False
        """The application has Activities, and so a command that no overwrite may drop."""
        self.need_tags = set()

    def refuse(self, method, path, status, code, when=lambda body, files: True):
        self.refusals.append((method, path, when, BackendError(status, code, "refused")))

    def showing_forum_flags(self):
        """simcord's channels have no flags."""
        plain = serializers.channel_payload

        def flagged(backend, channel):
            flags = {"flags": _REQUIRE_TAG} if channel.id in self.need_tags else {}
            return plain(backend, channel) | flags

        return patch.object(serializers, "channel_payload", flagged)

    def _check_forum_post(self, forum, body):
        chosen = set(map(str, body.get("applied_tags") or []))
        if any(tag["moderated"] and tag["id"] in chosen for tag in forum.available_tags):
            raise BackendError(403, 50013, "Missing Permissions")
        if forum.id in self.need_tags and not chosen:
            raise BackendError(400, 40067, "A tag is required")

    def dispatch(self, backend, method, path, *, json=None, files=None, **rest):
        sizes = [(file.filename, len(file.fp.getbuffer())) for file in files or []]
        if faults := list(limit_faults(path, json, sizes)):
            self._refuse(BackendError(400, 50035, "; ".join(faults)))
        if specs.FOLDER:
            self._faults += specs.discord_faults(method, path, json)

        for verb, pattern, when, error in self.refusals:
            if verb == method and fnmatch(path, pattern) and when(json, files):
                raise error
        if method == "PUT" and path.endswith("/commands") and self.entry_point:
            raise BackendError(400, 50240, "The Entry Point command cannot be removed")
        if method == "POST" and path.endswith("/commands"):
            return self._dispatch(backend, "PUT", path, json=[json], files=files, **rest)[0]
        if method == "POST" and (home := re.fullmatch(r"/channels/(\d+)/threads", path)):
            self._check_forum_post(backend.get_channel(int(home[1])), json)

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
