"""Slack's side of OAuth: which token is whose, and how one is got, renewed and revoked."""

import itertools
from typing import NamedTuple

BOT_TOKEN = "xoxb-fulda"
APP_TOKEN = "xapp-fulda"
CLIENT_ID, CLIENT_SECRET = "11.22", "9c1e7d5a3b8f"


class Tokens:
    def __init__(self):
        self._numbers = itertools.count(1)
        self.owners = {BOT_TOKEN: ""}
        """Each good token's workspace or organisation; empty for the emulator's own."""
        self.spoilt = {}
        """The error that each of the others gets."""
        self.lifetime = 0
        """Seconds; above 0, rotation is on."""
        self.refreshers = {}
        self.issued = []
        self._codes = {}

    def approve(self, owner):
        """An admin allows the app. An id that starts with E is an organisation's."""
        code = f"code-{next(self._numbers)}-4d7b"
        self._codes[code] = owner
        self.issued.append(code)
        return code

    def spoil(self, owner, error):
        for token in [token for token, whose in self.owners.items() if whose == owner]:
            del self.owners[token]
            self.spoilt[token] = error

    def exchange(self, client, form):
        if client != Client(CLIENT_ID, CLIENT_SECRET):
            return {"ok": False, "error": "bad_client_secret"}
        if form.get("grant_type") == "refresh_token":
            owner, error = self.refreshers.pop(form["refresh_token"], None), "invalid_refresh_token"
        else:
            owner, error = self._codes.pop(form["code"], None), "invalid_code"
        if not owner:
            return {"ok": False, "error": error}
        token = f"{'xoxe.' if self.lifetime else ''}xoxb-{next(self._numbers)}-{owner}"
        self.owners[token] = owner
        self.issued.append(token)
        whole_org = owner.startswith("E")
        answer = {
            "ok": True,
            "access_token": token,
            "token_type": "bot",
            "scope": "commands",
            "bot_user_id": "U0FULDA",
            "app_id": "A0FULDA",
            "team": None if whole_org else {"id": owner, "name": "Club"},
            "enterprise": {"id": owner, "name": "Clubs"} if whole_org else None,
            "is_enterprise_install": whole_org,
            "authed_user": {"id": "U0MOD"},
        }
        if self.lifetime:
            refresh = f"xoxe-{next(self._numbers)}-{owner}"
            self.refreshers[refresh] = owner
            self.issued.append(refresh)
            answer |= {"refresh_token": refresh, "expires_in": self.lifetime}
        return answer


class Client(NamedTuple):
    id: str
    secret: str
