"""`fulda play` and `fulda verify`, as a script drives them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from fulda.bot.platforms.terminal import console

FULDA = [sys.executable, "-m", "fulda"]


def play(folder, lines):
    typed = "".join(f"{line}\r\n" for line in lines).encode()
    command = [*FULDA, "play", "--json", "--seed", "7", "--data", str(folder)]
    done = subprocess.run(command, input=typed, capture_output=True, check=True, cwd=folder)
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.whole
def test_each_line_gets_one_json_line_and_the_game_outlives_the_process(tmp_path):
    lines = ["\ufeff@ann new fulda-gap", "join east", "", "@bob join west", "nonsense", "#other"]
    answers = play(tmp_path, lines)
    assert [list(answer) for answer in answers] == [["ok", "messages", "waiting", "over"]] * 6
    assert [answer["ok"] for answer in answers] == [True, True, True, True, False, True]
    assert [answer["waiting"] for answer in answers] == [[], [], [], ["bob"], ["bob"], []]
    posts = [message for message in answers[3]["messages"] if message["to"] == "#table"]
    assert Path(next(p for p in posts if p["images"])["images"][0]).read_bytes()[1:4] == b"PNG"

    resigned, exported = play(tmp_path, ["@bob resign yes", "export"])
    assert resigned["over"]
    (export,) = exported["messages"][0]["files"]
    assert subprocess.run([*FULDA, "verify", export], capture_output=True).returncode == 0
    Path(export).write_text(Path(export).read_text().replace("resigns", "wins"))
    for path in (export, str(tmp_path / "missing.json")):
        failed = subprocess.run([*FULDA, "verify", path], capture_output=True, text=True)
        assert failed.returncode == 1
        assert failed.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("variable", "value", "start"),
    [
        ("TERM_PROGRAM", "iTerm.app", "\x1b]1337;"),
        ("TERM", "xterm-kitty", "\x1b_Ga=T"),
        ("TERM", "xterm", ""),
    ],
)
def test_pictures_are_inline_only_where_the_terminal_can(
    monkeypatch, tmp_path, variable, value, start
):
    for name in ("TMUX", "TERM", "TERM_PROGRAM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv(variable, value)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    (picture := tmp_path / "map.png").write_bytes(b"x" * 5000)
    codes = console._inline(picture)
    assert codes.startswith(start)
    assert bool(codes) == bool(start)
