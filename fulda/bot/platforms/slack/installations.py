"""The workspaces that have installed the app. Their tokens are stored only encrypted."""

import base64
import hashlib
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from pydantic import BaseModel, ConfigDict, Field

from fulda.play.games import silence
from fulda.play.people import Workspace
from fulda.store.base import Store
from fulda.store.documents import Document, decode
from fulda.store.transaction import Transaction, transact

KEY = "slack-installations"


class Grant(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    token: str = Field(repr=False)
    installed: float
    refresh: str = Field("", repr=False)
    """With token rotation on."""
    expires: float = 0


class Installed(Document):
    sealed: dict[str, str] = Field(default_factory=dict)
    """Each `Grant`, by the id of its workspace, or of its organisation if installed for all."""


class Installations:
    """Blocking. `grants` is as of the last `reload`."""

    def __init__(self, store: Store, key: str) -> None:
        from cryptography.fernet import Fernet  # 6 MB, which a host of one workspace is spared.

        self.store = store
        self.cipher = Fernet(base64.urlsafe_b64encode(hashlib.sha256(key.encode()).digest()))
        self.grants: Mapping[str, Grant] = {}
        self.locked: list[str] = []
        """Those stored under another key."""
        self._revision = 0

    def reload(self) -> None:
        if self.store.revisions([KEY]) == [self._revision]:
            return
        stored = self.store.get(KEY)
        sealed = decode(Installed, stored.data).sealed if stored else {}
        grants = {owner: grant for owner, each in sealed.items() if (grant := self._open(each))}
        self.grants, self.locked = grants, sorted(sealed.keys() - grants.keys())
        self._revision = stored.revision if stored else 0

    def _open(self, sealed: str) -> Grant | None:
        plain = self.decrypt(sealed.encode())
        return Grant.model_validate_json(plain) if plain else None

    def decrypt(self, token: bytes, seconds: int | None = None) -> bytes | None:
        """None if it was made under another key, or is older than `seconds`."""
        from cryptography.fernet import InvalidToken

        with suppress(InvalidToken):
            return self.cipher.decrypt(token, seconds)
        return None

    def put(
        self, owner: str, grant: Grant | None, only_if: Callable[[Grant], bool] | None = None
    ) -> None:
        """None removes it. `only_if` keeps late news from undoing a newer installation."""

        def work(tx: Transaction) -> None:
            installed = tx.load(Installed, KEY) or Installed()
            if only_if:
                present = self._open(installed.sealed.get(owner, ""))
                if not present or not only_if(present):
                    return
            if grant:
                sealed = self.cipher.encrypt(grant.model_dump_json().encode())
                installed.sealed[owner] = sealed.decode()
            else:
                installed.sealed.pop(owner, None)
                _stop_clocks(tx, owner, "The app was uninstalled there, or its token revoked.")
            tx.save(KEY, installed)

        transact(self.store, time.time, work)
        self.reload()

    def stop_clocks_of_the_locked(self) -> None:
        self.reload()
        for owner in self.locked:
            cause = "FULDA_SLACK_KEY does not open that workspace's token."
            transact(self.store, time.time, partial(_stop_clocks, owner=owner, cause=cause))


def _stop_clocks(tx: Transaction, owner: str, cause: str) -> None:
    """Nobody takes the posts of a workspace with no token, so no failure would do it."""
    silence.begin_everywhere(tx, Workspace(platform="slack", id=owner), cause)
