import json
import logging

import pytest

from fulda.bot.runtime.logs import JsonFormatter, redact
from fulda.bot.runtime.settings import BadSettings, Settings
from fulda.play.services import Limits


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_with_nothing_set_there_are_no_tokens():
    settings = Settings.load()
    assert (settings.has_tokens, settings.limits) == (False, Limits())
    assert "DISCORD_TOKEN" in settings.problems()[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_dotenv_file_reads_the_same_however_it_was_saved(tmp_path, monkeypatch, encoding):
    lines = ["DISCORD_TOKEN = “a.b.c” ", "PORT=", "FULDA_LOG_LEVEL=debug", "OTHER=1"]
    lines += ["export FULDA_GAMES_PER_SERVER=3", "FULDA_COMMANDS_PER_MINUTE=4"]
    (tmp_path / ".env").write_bytes("\r\n".join(lines).encode(encoding))
    monkeypatch.setenv("FULDA_COMMANDS_PER_MINUTE", " 5\n")
    settings = Settings.load()
    assert (settings.secrets(), settings.port, settings.log_level) == (["a.b.c"], None, "DEBUG")
    assert settings.limits == Limits(commands_per_minute=5, games_per_server=3)
    assert "a.b.c" not in repr(settings)


def test_unrelated_variables_are_not_taken_for_settings(monkeypatch):
    monkeypatch.setenv("HOST", "laptop")
    assert Settings.load().host == "127.0.0.1"


def test_bad_values_are_named_and_not_quoted(monkeypatch):
    monkeypatch.setenv("PORT", "hunter2")
    monkeypatch.setenv("FULDA_GAMES_PER_SERVER", "0")
    with pytest.raises(BadSettings, match=r"PORT.*FULDA_GAMES_PER_SERVER") as caught:
        Settings.load()
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"SLACK_BOT_TOKEN": "xoxb-1"}, "SLACK_APP_TOKEN"),
        ({"SLACK_APP_TOKEN": "xapp-1"}, "SLACK_BOT_TOKEN"),
        ({"SLACK_BOT_TOKEN": "xoxp-1", "SLACK_APP_TOKEN": "xapp-1"}, "start with xoxb-"),
        ({"SLACK_BOT_TOKEN": "xoxb-1", "SLACK_SIGNING_SECRET": "s"}, "PORT"),
        (
            {"FULDA_SLACK_KEY": "k" * 32, "SLACK_APP_TOKEN": "xapp-1", "SLACK_CLIENT_ID": "1"},
            "needs SLACK_CLIENT_SECRET, FULDA_PUBLIC_URL",
        ),
        ({"SLACK_APP_TOKEN": "xapp-1", "SLACK_CLIENT_ID": "1"}, "FULDA_SLACK_KEY"),
        ({"DISCORD_TOKEN": "t", "DYNO": "worker.1"}, "REDIS_URL"),
        ({"DISCORD_TOKEN": "t", "FULDA_DISCORD_SHARD_IDS": "0, 1"}, "below FULDA_DISCORD_SHARDS"),
    ],
)
def test_half_a_set_up_names_the_other_half(monkeypatch, values, named):
    for name, value in values.items():
        monkeypatch.setenv(name, value)
    [problem] = Settings.load().problems()
    assert named in problem


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("rediss://:p@ss/w@host:1/0 failed", "rediss://:#@host:1/0 failed"),
        ("redis://user:pass@host", "redis://user:#@host"),
        ("unix:///s?password=pass&db=1", "unix:///s?password=#&db=1"),
        ("sent xoxb-1-abc and xapp-1-A-b", "sent # and #"),
        (f"Bot {'A' * 26}.{'b' * 6}.{'c' * 38}!", "Bot #!"),
        ("PATCH /webhooks/12/aW50ZXJh/messages", "PATCH /webhooks/12/#/messages"),
        ("https://hooks.slack.com/commands/T/1/x", "https://hooks.slack.com/#"),
        ("http://host:80/a start with xoxb-.", "http://host:80/a start with xoxb-."),
    ],
)
def test_secrets_are_known_by_their_shape(text, shown):
    assert redact(text) == shown.replace("#", "[redacted]")


def test_a_log_line_is_json_with_no_secret_in_any_field(caplog):
    try:
        raise ValueError("bad s3cret")
    except ValueError:
        extra = {"headers": {"key": "s3cret"}, "attempts": 2}
        logging.getLogger("fulda").exception("Used %s\nagain", "s3cret", extra=extra)
    line = JsonFormatter(["s3cret"]).format(caplog.records[0])
    fields = json.loads(line)
    assert "s3cret" not in line
    assert "\n" not in line
    assert (fields["message"], fields["attempts"]) == ("Used [redacted]\nagain", 2)
    assert fields["exception"].endswith("ValueError: bad [redacted]")
