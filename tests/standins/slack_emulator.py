"""Runs npm's `emulate`, seeded with our users and with the scopes in our own manifest."""

import itertools
import json
import shutil
import subprocess
from pathlib import Path

from .driver import USERS

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / ".tools/slack/node_modules/emulate/dist/api.js"
MANIFEST = json.loads((ROOT / "deploy/slack-manifest.json").read_text(encoding="utf-8"))
SCOPES = MANIFEST["oauth_config"]["scopes"]["bot"]
BOT_USER = "U0FULDA"
ADMIN_TOKEN = "xoxp-mod"

# The emulator allows a token 5000 calls an hour, so the bot's calls are spread over several.
_BOT_TOKENS = [f"xoxb-{number}" for number in range(20)]
_BOT = {"bot_id": "B0FULDA", "bot_user_id": BOT_USER, "app_id": "A0FULDA", "scopes": SCOPES}
_SEED = {
    "strict_scopes": True,
    "oauth_apps": [
        {"client_id": "1", "client_secret": "2", "name": "Fulda", "redirect_uris": [], **_BOT}
    ],
    "tokens": [
        *({"token": token, "type": "bot", "user_id": BOT_USER, **_BOT} for token in _BOT_TOKENS),
        {"token": ADMIN_TOKEN, "type": "user", "user": "mod", "scopes": SCOPES},
    ],
}


def missing():
    """Why the emulator cannot run here, if it cannot."""
    if shutil.which("node") is None:
        return "the Slack emulator needs Node.js, which is not installed"
    if not PACKAGE.exists():
        return (
            "the Slack emulator is not installed: npm install --prefix .tools/slack emulate@0.12.2"
        )
    return None


class SlackEmulator:
    def __init__(self, more_users=()):
        users = [{"name": name, "is_admin": name == "mod"} for name in (*USERS, *more_users)]
        self.tokens = itertools.cycle(_BOT_TOKENS)
        script = Path(__file__).with_suffix(".mjs")
        self._process = subprocess.Popen(
            ["node", script, PACKAGE, json.dumps(_SEED | {"users": users})],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.announced = self._process.stdout.readline().strip()
        assert self.announced, "The Slack emulator did not start"
        self.url = f"http://127.0.0.1:{self.announced.rpartition(':')[2]}"

    def reset(self):
        print(file=self._process.stdin, flush=True)
        assert self._process.stdout.readline().strip() == "reset"

    def close(self):
        self._process.communicate(timeout=10)
