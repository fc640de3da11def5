"""The deploy files, given to the programs that read them. `make deploys` does the slow ones."""

import getpass
import json
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.whole.process import ROOT, free_port
from tests.whole.wires import DiscordWire

from .running import (
    AS_SERVICE,
    as_service,
    finished,
    open_a_game,
    redirecting,
    running,
    write_settings,
)

BIN = Path(sys.executable).parent


def tool(name):
    found = shutil.which(name, path=ROOT / ".tools" / "compose" / "bin") or shutil.which(name)
    return found or pytest.skip(f"{name} is missing; run tests/fetch-servers.sh")


@pytest.fixture
async def discord():
    async with DiscordWire.open(["ann"]) as wire:
        yield wire


@pytest.fixture
def settings(discord, tmp_path):
    hooks = {"PYTHONPATH": str(redirecting(tmp_path / "hooks")), "STANDIN_PICTURES": "no"}
    return discord.settings() | hooks | {"PORT": str(free_port())}


@pytest.fixture
def unit(tmp_path):
    """The unit, with its user and its paths moved to this test's."""
    text = (ROOT / "deploy" / "fulda.service").read_text()
    for old, new in {
        "/opt/fulda/bin": BIN,
        "/etc/fulda.env": tmp_path / "fulda.env",
        "/var/lib/fulda": tmp_path / "state",
        "User=fulda": f"User={getpass.getuser()}",
    }.items():
        assert old in text
        text = text.replace(old, str(new))
    (tmp_path / "state").mkdir()
    (tmp_path / "fulda.service").write_text(text)
    return tmp_path / "fulda.service"


@pytest.mark.whole
async def test_the_procfile_serves_and_stops_as_a_dyno(settings, redis_url, tmp_path):
    shutil.copy(ROOT / "Procfile", tmp_path)
    env = settings | {"PATH": f"{BIN}:/usr/bin:/bin", "DYNO": "worker.1", "REDIS_URL": redis_url}
    command = sys.executable, "-m", "honcho", "start", "worker"
    async with running(*command, port=env["PORT"], env=env, cwd=tmp_path) as dyno:
        await dyno.healthy()
        said = await dyno.stopped()
    assert "worker.1 stopped" in said
    assert '"exception"' not in said
    assert not (tmp_path / "fulda-data").exists()


@pytest.mark.whole
async def test_the_unit_serves_and_a_shell_backs_up_its_games(discord, settings, unit, tmp_path):
    write_settings(tmp_path / "fulda.env", settings)
    read = as_service["directives"](unit)
    options = {"env": as_service["settings"](read), "cwd": read["WorkingDirectory"][0]}
    async with running(*shlex.split(*read["ExecStart"]), port=settings["PORT"], **options) as bot:
        await open_a_game(discord, bot, "game")
        wrapper = f"run_path({str(AS_SERVICE)!r})['main'](Path({str(unit)!r}), ['backup', 'b.zip'])"
        await finished(
            *(sys.executable, "-c", f"from runpy import *; from pathlib import *; {wrapper}"),
            env={"FULDA_DATA_DIR": "the-shell's-own"},
            cwd=tmp_path,
        )
        await bot.stopped()
    assert bot.status == 0
    with zipfile.ZipFile(tmp_path / "state" / "b.zip") as backup:
        documents = json.loads(backup.read("manifest.json"))["documents"]
    assert any(key.startswith("game:") for key in documents)


def test_the_wrapper_reads_settings_as_systemd_does(unit, tmp_path):
    (tmp_path / "fulda.env").write_text('# A note\nREDIS_URL="redis://:a${b}&c@localhost"\nPORT=1')
    (tmp_path / "fulda.service.d").mkdir()
    (tmp_path / "fulda.service.d" / "override.conf").write_text(
        '[Service]\nEnvironment=PORT=2 "FULDA_DATA_DIR=/my games"\nEnvironmentFile=-/no/such/file'
    )
    assert as_service["settings"](as_service["directives"](unit)) == {
        "REDIS_URL": "redis://:a${b}&c@localhost",
        "PORT": "1",
        "FULDA_DATA_DIR": "/my games",
    }


def test_systemd_finds_no_fault_in_the_unit(unit):
    def faults():
        command = [tool("systemd-analyze"), "verify", "--recursive-errors=no", "--man=no", unit]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.returncode, [line for line in done.stderr.splitlines() if "fulda" in line]

    assert faults() == (0, [])
    unit.write_text(unit.read_text().replace("KillMode", "KilMode"))
    assert "KilMode" in faults()[1][0]


@pytest.mark.parametrize("https", [False, True])
def test_compose_reads_the_guide_s_commands(tmp_path, https):
    shutil.copytree(ROOT / "deploy", tmp_path / "deploy")
    mine = {"DISCORD_TOKEN": "token", "FULDA_PUBLIC_URL": "https://war.example.org"}
    # What was right for `make run` is wrong inside a container.
    write_settings(tmp_path / ".env", mine | {"FULDA_HOST": "127.0.0.1", "FULDA_DATA_DIR": "x"})
    guide = (ROOT / "docs" / "hosting.md").read_text().splitlines()
    (line,) = [each for each in guide if " up -d" in each and ("https" in each) == https]
    command = [tool("docker-compose"), *line.partition(" up ")[0].split()[2:], "config"]
    said = subprocess.check_output([*command, "--format", "json"], cwd=tmp_path, env={})
    services = json.loads(said)["services"]
    bot = services["bot"]
    assert bot["environment"] == mine | {
        "REDIS_URL": "redis://redis:6379",
        "PORT": "8080",
        "FULDA_HOST": "0.0.0.0",
        "FULDA_DATA_DIR": "/data",
    }
    assert Path(bot["build"]["context"], bot["build"]["dockerfile"]).is_file()
    assert [port["host_ip"] for port in bot["ports"]] == ["127.0.0.1"]
    assert "ports" not in services["redis"]
    assert ("proxy" in services) == https
    if https:
        assert Path(services["proxy"]["volumes"][0]["source"]).is_file()
