"""Mill Race as a package of its own, installed by pip and found by its entry point."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from fulda.engine import registry
from fulda.engine.core.errors import DataError

HERE = Path(__file__).parent
INFO = "mill_race-1.0.dist-info"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    wheel = folder / "mill_race-1.0-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for path in (
            *HERE.glob("data/*/*"),
            *(HERE / f"{n}.py" for n in ("__init__", "rules", "title")),
        ):
            archive.write(path, "mill_race" / path.relative_to(HERE))
        archive.writestr(f"{INFO}/METADATA", "Metadata-Version: 2.1\nName: mill-race\nVersion: 1.0")
        archive.writestr(f"{INFO}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr(f"{INFO}/RECORD", "")
        archive.writestr(f"{INFO}/entry_points.txt", naming("mill_race.title:MillRace"))
    install = ["install", "--quiet", "--no-index", "--disable-pip-version-check", "--target"]
    subprocess.run([sys.executable, "-m", "pip", *install, folder / "site", wheel], check=True)
    return folder / "site"


def naming(target):
    return f"[fulda.titles]\nmill-race = {target}\n"


def fulda(site, *words, typed=""):
    command = [sys.executable, "-c", "from fulda.cli import main; main()", *words]
    env = os.environ | {"PYTHONPATH": str(site)}
    return subprocess.run(command, input=typed, env=env, capture_output=True, text=True)


def faulty(folder, target):
    (folder / INFO).mkdir()
    (folder / INFO / "METADATA").write_text("Name: mill-race\nVersion: 1.0")
    (folder / INFO / "entry_points.txt").write_text(naming(target))
    return folder


@pytest.mark.whole
def test_it_is_played_against_the_computer_at_the_terminal(site, tmp_path):
    assert "mill-race" not in registry.TITLES
    typed = "\n".join(["@ann new mill-race east", "computer west", *["auto"] * 6])
    done = fulda(site, "play", "--json", "--seed", "1", "--data", tmp_path, typed=typed)
    last = next(line for line in map(json.loads, done.stdout.splitlines()) if line["over"])
    assert "victory" in last["messages"][-1]["text"]
    assert Path(last["messages"][-1]["images"][0]).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("builtins:dict", "of the package mill-race is not a Title"),
        ("fulda.engine.registry:Brezhnev", "both use the id `brezhnev`"),
    ],
)
def test_a_wrong_title_is_refused(tmp_path, monkeypatch, target, cause):
    monkeypatch.syspath_prepend(faulty(tmp_path, target))
    with pytest.raises(DataError, match=cause):
        registry.find_titles()


@pytest.mark.whole
def test_a_title_that_cannot_be_imported_is_named_in_one_line(tmp_path):
    done = fulda(faulty(tmp_path, "no_such_module:MillRace"), "scenarios")
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "package mill-race cannot be loaded" in line and "no_such_module" in line
