from contextlib import closing
from pathlib import Path

import pytest

from fulda.bot.chat import outbox
from fulda.bot.runtime.settings import Settings
from fulda.cli import hosting, playing
from fulda.cli.failure import Failure
from fulda.render.drawing import fonts
from fulda.store.base import Commit
from fulda.store.documents import encode

FILE = Path("games.zip")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(documents):
    with closing(Settings.load().open_store()) as store:
        store.commit(Commit(documents=documents), 0)


def test_a_store_moves_from_sqlite_to_redis_but_not_twice(monkeypatch, redis_url, capsys):
    write({"note": b"kept"})
    hosting.backup(FILE)
    monkeypatch.setenv("REDIS_URL", redis_url)
    hosting.restore(FILE)
    assert capsys.readouterr().out.count("documents: 1,") == 2
    with closing(Settings.load().open_store()) as store:
        assert store.get("note").data == b"kept"
    with pytest.raises(Failure, match="not empty"):
        hosting.restore(FILE)


def test_a_backup_from_the_wrong_folder_writes_nothing(tmp_path):
    with pytest.raises(Failure, match="no store in fulda-data"):
        hosting.backup(FILE)
    assert list(tmp_path.iterdir()) == []


def test_the_doctor_makes_no_store_for_a_backup_to_find(tmp_path, capsys):
    with pytest.raises(Failure, match=r"attention: Settings\.$"):
        hosting.doctor()
    assert f"none yet in {tmp_path / 'fulda-data'}." in capsys.readouterr().out
    assert list(tmp_path.iterdir()) == []


def test_the_doctor_names_a_folder_that_cannot_hold_a_store(monkeypatch, capsys):
    Path("file").touch()
    monkeypatch.setenv("FULDA_DATA_DIR", "file/data")
    with pytest.raises(Failure, match="SQLite"):
        hosting.doctor()
    assert "Check FULDA_DATA_DIR" in capsys.readouterr().out


@pytest.mark.parametrize("left", [{}, {"uptime:discord": b"beat"}])
@pytest.mark.parametrize("setting", ["FULDA_DATA_DIR", "REDIS_URL"])
def test_an_empty_store_never_replaces_a_backup(monkeypatch, redis_url, setting, left):
    write({"note": b"kept"})
    hosting.backup(FILE)
    good = FILE.read_bytes()
    monkeypatch.setenv(setting, redis_url if setting == "REDIS_URL" else "other")
    write(left)
    with pytest.raises(Failure, match="is empty, so nothing was written"):
        hosting.backup(FILE)
    assert FILE.read_bytes() == good


def test_nothing_plays_on_a_stock_redis_but_its_games_can_be_saved(monkeypatch, redis_server):
    monkeypatch.setenv("REDIS_URL", redis_server.url)
    monkeypatch.setenv("DISCORD_TOKEN", "unused")
    monkeypatch.setattr("fulda.bot.runtime.logs.configure", lambda *_: None)
    monkeypatch.setattr(
        "fulda.bot.runtime.serve._until_signalled", lambda *_: pytest.fail("It served.")
    )
    write({"note": b"kept"})
    redis_server.client.config_set("appendonly", "no")
    hosting.backup(FILE)
    assert FILE.exists()
    for command in (hosting.serve, playing.play, lambda: hosting.restore(FILE)):
        with pytest.raises(Failure, match="appendonly yes and appendfsync always"):
            command()


def test_the_doctor_says_when_the_large_font_is_missing(monkeypatch, capsys):
    for files, named in ((fonts._files, False), (dict, True)):
        monkeypatch.setattr(fonts, "_files", files)
        with pytest.raises(Failure, match="Settings"):
            hosting.doctor()
        assert ("pip install manimgx-fonts-cjk" in capsys.readouterr().out) == named


def test_serving_needs_a_token():
    with pytest.raises(Failure, match="DISCORD_TOKEN"):
        hosting.serve()


def test_the_doctor_names_an_evicting_redis_and_posts_set_aside(monkeypatch, start_redis, capsys):
    monkeypatch.setenv("REDIS_URL", (server := start_redis()).url)
    unsent = outbox.Unsent(id="1", time=0, reason="I lack a permission.", data=b"")
    write({"set-aside:chat:club:hall": encode(outbox.SetAside(posts=[unsent]))})
    server.client.config_set("maxmemory-policy", "allkeys-lru")
    with pytest.raises(Failure, match="Settings, Redis"):
        hosting.doctor()
    report = capsys.readouterr().out
    assert "noeviction" in report
    assert "1 set aside for chat:club:hall. I lack a permission." in report


def test_the_doctor_names_a_wrong_password_without_showing_it(monkeypatch, start_redis, capsys):
    monkeypatch.setenv("REDIS_URL", start_redis("--requirepass", "right").url + "?password=hunter2")
    with pytest.raises(Failure):
        hosting.doctor()
    report = capsys.readouterr().out
    assert "password" in report
    assert "Check REDIS_URL" in report
    assert "hunter2" not in report
