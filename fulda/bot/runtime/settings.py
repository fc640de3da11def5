"""The operator's settings, from the environment or a `.env` file in the working folder."""

import os
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from fulda.play.services import Limits
from fulda.store import SQLITE_FILE, open_store
from fulda.store.base import Loss, Store, Unsafe

BOARD_PORT = 8080
ELSEWHERE = (
    "If the bot has games, it runs with other settings: set its REDIS_URL or FULDA_DATA_DIR,"
    " or under systemd use fulda-as-service."
)
_DEFAULTS = Limits()
_QUOTES = "\"'“”‘’"


class BadSettings(Exception):
    """The text names each setting that is wrong, and never its value."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_ignore_empty=True, extra="ignore", hide_input_in_errors=True
    )

    redis_url: SecretStr | None = Field(None, alias="REDIS_URL")
    redis_verify_tls: bool = Field(True, alias="FULDA_REDIS_VERIFY_TLS")
    redis_accept_loss: Loss | None = Field(None, alias="FULDA_REDIS_ACCEPT_LOSS")
    data_dir: Path = Field(Path("fulda-data"), alias="FULDA_DATA_DIR")

    discord_token: SecretStr | None = Field(None, alias="DISCORD_TOKEN")
    discord_shards: int | None = Field(None, alias="FULDA_DISCORD_SHARDS", ge=1)
    discord_shard_ids: Annotated[tuple[int, ...], NoDecode] = Field(
        (), alias="FULDA_DISCORD_SHARD_IDS"
    )
    slack_bot_token: SecretStr | None = Field(None, alias="SLACK_BOT_TOKEN")
    slack_app_token: SecretStr | None = Field(None, alias="SLACK_APP_TOKEN")
    slack_signing_secret: SecretStr | None = Field(None, alias="SLACK_SIGNING_SECRET")
    slack_client_id: str = Field("", alias="SLACK_CLIENT_ID")
    slack_client_secret: SecretStr | None = Field(None, alias="SLACK_CLIENT_SECRET")
    slack_key: SecretStr | None = Field(None, alias="FULDA_SLACK_KEY", min_length=32)

    public_url: str = Field("", alias="FULDA_PUBLIC_URL")
    metrics_token: SecretStr | None = Field(None, alias="FULDA_METRICS_TOKEN", min_length=16)
    port: int | None = Field(None, alias="PORT", ge=1, le=65535)
    host: str = Field("127.0.0.1", alias="FULDA_HOST")
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = Field("INFO", alias="FULDA_LOG_LEVEL")
    lease_seconds: float = Field(30, alias="FULDA_LEASE_SECONDS", ge=1, le=3600)
    commands_per_minute: int = Field(
        _DEFAULTS.commands_per_minute, alias="FULDA_COMMANDS_PER_MINUTE", ge=1
    )
    games_per_server: int = Field(_DEFAULTS.games_per_server, alias="FULDA_GAMES_PER_SERVER", ge=1)
    games_per_person: int = Field(_DEFAULTS.games_per_person, alias="FULDA_GAMES_PER_PERSON", ge=1)

    @model_validator(mode="before")
    @classmethod
    def _as_pasted(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Docker's env files keep quotes, and pasting brings spaces."""
        tidied = {
            name: value.strip().strip(_QUOTES).strip() if isinstance(value, str) else value
            for name, value in values.items()
        }
        return {name: value for name, value in tidied.items() if value != ""}

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> str:
        return str(value).upper()

    @field_validator("redis_accept_loss", mode="before")
    @classmethod
    def _any_spelling(cls, value: object) -> object:
        return (
            "-".join(value.lower().replace("_", " ").split()) if isinstance(value, str) else value
        )

    @field_validator("discord_shard_ids", mode="before")
    @classmethod
    def _listed(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("public_url")
    @classmethod
    def _origin(cls, value: str) -> str:
        """As a browser will send it, so that the two can be compared."""
        if not value:
            return value
        try:
            url = HttpUrl(value if "://" in value else f"https://{value}")
        except ValidationError:
            raise ValueError("it should be an address, such as https://war.example.org") from None
        if url.username or url.password or url.query or url.fragment or url.path != "/":
            raise ValueError("the board needs a host name of its own, with no path after it")
        if url.scheme != "https" and url.host not in ("127.0.0.1", "localhost"):
            raise ValueError("it must start with https://, or anyone on the way could take a seat")
        return str(url).removesuffix("/")

    @model_validator(mode="after")
    def _with_a_port(self) -> Self:
        self.port = self.port or (BOARD_PORT if self.public_url else None)
        return self

    @field_validator("data_dir")
    @classmethod
    def _from_home(cls, value: Path) -> Path:
        return value.expanduser()

    @classmethod
    def load(cls) -> Self:
        """Read the environment, then `.env` for whatever the environment leaves unset."""
        path = Path(".env")
        try:
            # Windows editors add a byte-order mark, and PowerShell's `>` writes UTF-16.
            wide = path.is_file() and path.read_bytes()[:2] in (b"\xff\xfe", b"\xfe\xff")
            return cls(_env_file=path, _env_file_encoding="utf-16" if wide else "utf-8-sig")
        except (OSError, UnicodeError) as error:
            cause = error.strerror if isinstance(error, OSError) else "save it as UTF-8"
            raise BadSettings(f"Cannot read {path}: {cause}.") from None
        except ValidationError as error:
            faults = [
                f"{fault['loc'][0]}: {fault['msg'].removeprefix('Value error, ')}."
                for fault in error.errors()
            ]
            raise BadSettings(" ".join(faults)) from None

    @property
    def has_tokens(self) -> bool:
        """True even for half a Slack set-up, which deserves an error and not the terminal."""
        return any((self.discord_token, self.slack_on, self.slack_app_token))

    @property
    def slack_on(self) -> bool:
        return bool(self.slack_bot_token or self.slack_key)

    @property
    def slack_over_http(self) -> bool:
        return bool(self.slack_on and self.slack_signing_secret and not self.slack_app_token)

    @property
    def port_is_public(self) -> bool:
        return bool(self.public_url) or _web_dyno()

    @property
    def limits(self) -> Limits:
        return Limits(
            self.commands_per_minute, self.games_per_server, games_per_person=self.games_per_person
        )

    def secrets(self) -> list[str]:
        """What must never be logged, apart from the password in the Redis URL."""
        values = (
            self.discord_token,
            self.slack_bot_token,
            self.slack_app_token,
            self.slack_signing_secret,
            self.slack_client_secret,
            self.slack_key,
            self.metrics_token,
        )
        return [value.get_secret_value() for value in values if value]

    @property
    def store_name(self) -> str:
        return "Redis" if self.redis_url else f"SQLite in {self.data_dir.absolute()}"

    def lacks_store(self) -> bool:
        """Whether `open_store` would make a new file."""
        try:
            return not self.redis_url and not (self.data_dir / SQLITE_FILE).exists()
        except OSError:
            return False  # It is another user's, as opening it will say.

    def open_store(self) -> Store:
        url = self.redis_url.get_secret_value() if self.redis_url else None
        return open_store(
            url, self.data_dir, verify_tls=self.redis_verify_tls, accepted=self.redis_accept_loss
        )

    def open_safe_store(self) -> Store:
        """For whatever writes games. Backups and the doctor must open an unsafe store too."""
        with ExitStack() as opened:
            store = opened.enter_context(closing(self.open_store()))
            if problems := store.problems():
                raise Unsafe(" ".join(problems))
            opened.pop_all()
        return store

    def risks(self) -> list[str]:
        url = self.redis_url.get_secret_value() if self.redis_url else ""
        if self.redis_verify_tls or not url.startswith("rediss://"):
            return []
        return [
            "FULDA_REDIS_VERIFY_TLS is off, so someone on the way could pose as Redis and read its"
            " password and the dice secrets. Prefer a Redis whose certificate can be verified."
        ]

    def problems(self) -> list[str]:
        """What stops the bot from serving, each with its cure."""
        problems = []
        if not self.has_tokens:
            problems.append("No token is set. Set DISCORD_TOKEN or SLACK_BOT_TOKEN.")
        oauth = {
            "SLACK_CLIENT_ID": self.slack_client_id,
            "SLACK_CLIENT_SECRET": self.slack_client_secret,
            "FULDA_SLACK_KEY": self.slack_key,
            "FULDA_PUBLIC_URL": self.public_url,
        }
        if self.slack_key or (
            self.slack_client_id and not self.slack_bot_token and self.slack_app_token
        ):
            if missing := [name for name, value in oauth.items() if not value]:
                problems.append(f"Slack for many workspaces also needs {', '.join(missing)}.")
        elif self.slack_app_token and not self.slack_bot_token:
            problems.append("Slack also needs SLACK_BOT_TOKEN, which starts with xoxb-.")
        if self.slack_on and not (self.slack_app_token or self.slack_signing_secret):
            problems.append(
                "Slack also needs SLACK_APP_TOKEN (Socket Mode) or SLACK_SIGNING_SECRET (HTTP)."
            )
        for name, token, start in (
            ("SLACK_BOT_TOKEN", self.slack_bot_token, "xoxb-"),
            ("SLACK_APP_TOKEN", self.slack_app_token, "xapp-"),
        ):
            if token and not token.get_secret_value().startswith(start):
                problems.append(f"{name} is the wrong kind of token: it should start with {start}.")
        if not all(0 <= shard < (self.discord_shards or 0) for shard in self.discord_shard_ids):
            problems.append("Each of FULDA_DISCORD_SHARD_IDS must be below FULDA_DISCORD_SHARDS.")
        if self.slack_over_http and not self.port:
            problems.append("Slack over HTTP needs PORT.")
        if "DYNO" in os.environ and not self.redis_url:
            problems.append("Heroku wipes its disk daily, and every game with it. Set REDIS_URL.")
        if _web_dyno() and self.host == "127.0.0.1":
            problems.append("Heroku's router cannot reach 127.0.0.1. Set FULDA_HOST=0.0.0.0.")
        return problems


def _web_dyno() -> bool:
    return os.environ.get("DYNO", "").startswith(("web.", "web-"))
