"""The Dockerfile's steps and the guide's systemd steps, in a new Debian root: `make deploys`.

It needs root and `debootstrap`, and no Docker engine. Debian 12 with its Python 3.11 stands in for
the base image. An argument names a root that `debootstrap` has made, to copy instead.
"""

import asyncio
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.whole.process import ROOT, free_port
from tests.whole.wires import DiscordWire

from .running import as_service, finished, open_a_game, redirecting, running, write_settings

PATH = "/usr/local/bin:/usr/sbin:/usr/bin"
CHROOT = shutil.which("chroot")
NETWORK = ("etc/hosts", "etc/resolv.conf", "etc/ssl/certs/ca-certificates.crt")
"""The host's, so that pip reaches the same index."""


def inside(root, folder, *command, user="root"):
    return CHROOT, f"--userspec={user}:{user}", root, "/usr/bin/env", "-C", folder, *command


def shell(root, folder, line):
    print(f"$ {line}", flush=True)
    env = {"PATH": PATH, "PIP_CERT": f"/{NETWORK[-1]}", "PIP_QUIET": "1"}
    env |= {name: os.environ[name] for name in ("PIP_INDEX_URL",) if name in os.environ}
    subprocess.run(inside(root, folder, "sh", "-ec", line), env=env, check=True)


def copy(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        shutil.copy(source, target)


def build(root):
    """Carries out the Dockerfile. Gives the last value of each instruction."""
    lines = (ROOT / "deploy" / "Dockerfile").read_text().replace("\\\n", " ").splitlines()
    sent = (ROOT / "deploy" / "Dockerfile.dockerignore").read_text().split()
    image = {}
    for verb, rest in (line.split(None, 1) for line in lines if line[:1].isupper()):
        image[verb] = rest
        if verb == "FROM":
            shell(root, "/", "python3 -m venv /usr/local")
        elif verb == "WORKDIR":
            (root / rest[1:]).mkdir(exist_ok=True)
        elif verb == "RUN":
            shell(root, image["WORKDIR"], rest)
        elif verb == "COPY":
            *sources, target = rest.split()
            for source in sources:
                assert f"!{source}" in sent, f"Dockerfile.dockerignore leaves out {source}"
                name = Path(source).name if target.endswith("/") else ""
                copy(ROOT / source, root / image["WORKDIR"][1:] / target / name)
    return image


async def docker(root, discord, settings):
    image = await asyncio.to_thread(build, root)
    env = {"PATH": PATH} | dict(pair.split("=") for pair in image["ENV"].split()) | settings
    entry = json.loads(image["ENTRYPOINT"])

    def command(*words):
        return inside(root, image["WORKDIR"], *words, user=image["USER"])

    serve = command(*entry, *json.loads(image["CMD"]))
    health = command(*json.loads(image["HEALTHCHECK"].partition("CMD")[2]))
    async with running(*serve, port=env["PORT"], env=env) as bot:
        await open_a_game(discord, bot, "docker")
        await finished(*health, env=env)
        print(said := await finished(*command(*entry, "doctor"), env=env))
        assert "romanised" not in said
        print(await finished(*command(*entry, "backup", "games.zip"), env=env))
        log = await bot.stopped()
    assert bot.status == 0, log
    assert '"exception"' not in log, log
    assert subprocess.run(health, env=env, capture_output=True).returncode, "Healthy when stopped"


async def systemd(root, discord, settings):
    for name in ("fulda", "deploy", "requirements", "requirements.txt", "pyproject.toml"):
        copy(ROOT / name, root / "clone" / name)
    for name in ("README.md", "LICENSE"):
        copy(ROOT / name, root / "clone" / name)
    write_settings(root / "clone" / ".env", settings)
    (root / "etc/systemd/system").mkdir(parents=True, exist_ok=True)
    guide = (ROOT / "docs" / "hosting.md").read_text().partition("### systemd")[2]
    steps, upkeep = (block.splitlines() for block in re.findall(r"(?s)```\n(.*?)```", guide)[:2])
    for line in steps:
        if not line.startswith("systemctl"):
            await asyncio.to_thread(shell, root, "/clone", line)

    # What systemd would do, short of its sandbox.
    unit = as_service["directives"](root / "etc/systemd/system/fulda.service")
    unit["EnvironmentFile"] = [f"{root}{name}" for name in unit["EnvironmentFile"]]
    (user,), (folder,), (start,) = unit["User"], unit["WorkingDirectory"], unit["ExecStart"]
    shell(root, "/", f"install -d -m 700 -o {user} /var/lib/{unit['StateDirectory'][0]}")
    serve = inside(root, folder, *shlex.split(start), user=user)
    async with running(*serve, port=settings["PORT"], env=as_service["settings"](unit)) as bot:
        await open_a_game(discord, bot, "systemd")
        for line in upkeep:
            await asyncio.to_thread(shell, root, "/clone", line)
        log = await bot.stopped()
    assert bot.status == 0, log
    assert not (root / "clone" / "fulda-data").exists()


async def main(base):
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        if not base:
            base, packages = f"{folder}/base", "--include=ca-certificates,python3,python3-venv"
            subprocess.run(
                ["debootstrap", "--variant=minbase", packages, "bookworm", base], check=True
            )
        for way in (docker, systemd):
            root = Path(folder, way.__name__)
            subprocess.run(["cp", "-a", base, root], check=True)
            for name in NETWORK:
                copy(Path("/", name), root / name)
            (root / "dev" / "shm").mkdir(exist_ok=True)
            (root / "dev" / "shm").chmod(0o1777)
            redirecting(root / "hooks")
            async with DiscordWire.open(["ann"]) as discord:
                mine = {"PYTHONPATH": "/hooks", "PORT": str(free_port()), "FULDA_HOST": "127.0.0.1"}
                await way(root, discord, discord.settings() | mine)
                messages = (m for each in discord.backend.messages.values() for m in each.values())
                pictures = sum(len(message.attachments) for message in messages)
            assert pictures
            print(f"{way.__name__}: served a game with {pictures} pictures, and stopped cleanly")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1] if sys.argv[1:] else None))
