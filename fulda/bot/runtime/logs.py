"""One JSON object a line on standard error, with no secret in it."""

import json
import logging
import re
from collections.abc import Iterable
from datetime import UTC, datetime

_HIDDEN = "[redacted]"
# In each, the first group is kept and the rest hidden.
_SECRETS = re.compile(
    "|".join(
        [
            r"(://[^\s/:@]*:)\S+(?=@)",
            r"([?&](?:password|ticket|token|code)=)[^\s&]+",
            r"(/(?:webhooks|interactions)/\d+/)[\w.-]+",
            r"(hooks\.slack\.com/)\S+",
            r"()\b(?:seat|seated|watch|watching|start|key)(?:-\d+)*-[0-9a-f]{32,}",  # The board's.
            r"()\b(?:xox[a-z]|xapp)-[\w-]+",
            r"()\b[\w-]{23,32}\.[\w-]{6,7}\.[\w-]{27,}",
        ]
    )
)
_BUILT_IN = {*vars(logging.makeLogRecord({})), "message", "asctime"}
_LIBRARIES = ("discord", "slack_sdk", "slack_bolt", "aiohttp", "asyncio", "PIL", "redis")


def redact(text: str, secrets: Iterable[str] = ()) -> str:
    """Hide the given secrets, and anything shaped like a token or a URL's password."""
    for secret in secrets:
        text = text.replace(secret, _HIDDEN)
    return _SECRETS.sub(lambda found: found[found.lastindex or 0] + _HIDDEN, text)


class JsonFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        super().__init__()
        self._secrets = list(secrets)

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        fields: dict[str, object] = {
            "time": time,
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
        }
        fields |= {name: value for name, value in vars(record).items() if name not in _BUILT_IN}
        if record.exc_info:
            fields["exception"] = self.formatException(record.exc_info)
        return json.dumps({name: self._safe(value) for name, value in fields.items()})

    def _safe(self, value: object) -> object:
        if value is None or isinstance(value, int | float):
            return value
        return redact(str(value), self._secrets)


def configure(level: str, secrets: Iterable[str] = ()) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter(secrets))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.captureWarnings(True)
    # At DEBUG these print whole payloads: interaction tokens, and players' secret orders.
    for name in _LIBRARIES:
        logging.getLogger(name).setLevel(max(logging.INFO, logging.getLogger().level))
