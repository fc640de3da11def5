"""Plays a game with pictures from a built wheel, and from a git URL: `make installs`."""

import json
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).parent.parent
PINS = ("--constraint", ROOT / "requirements" / "runtime.txt")
QUIETLY = ("--quiet", "--disable-pip-version-check")
SCRIPT = ["@ann new fulda-gap east fast", "computer west", *["auto"] * 12]
IMAGE_HEADS = {".png": b"\x89PNG", ".gif": b"GIF8"}


def run(*command, folder, typed=None):
    """With no PYTHONPATH and no settings, so that nothing comes from the checkout."""
    done = subprocess.run(
        command, cwd=folder, input=typed, text=True, stdout=subprocess.PIPE, check=True, env={}
    )
    return done.stdout


def pip(python, *arguments):
    subprocess.run([python, "-m", "pip", *arguments, *QUIETLY], check=True, cwd=ROOT.anchor)


def play(fulda, folder):
    folder.mkdir()
    said = run(
        fulda,
        "play",
        "--json",
        "--seed",
        "1",
        "--data",
        "data",
        folder=folder,
        typed="\n".join(SCRIPT),
    )
    lines = [json.loads(line) for line in said.splitlines()]
    assert any(line["over"] for line in lines), "The game did not end."
    images = [Path(path) for line in lines for m in line["messages"] for path in m["images"]]
    assert {path.suffix for path in images} == set(IMAGE_HEADS)
    assert all(path.read_bytes().startswith(IMAGE_HEADS[path.suffix]) for path in images)
    scenarios = json.loads(run(fulda, "scenarios", "--json", folder=folder))
    assert [row["id"] for row in scenarios] == expected_scenarios()
    for title in {row["title"] for row in scenarios}:
        assert json.loads(run(fulda, "rules", title, "--json", folder=folder))
    return f"a whole game, {len(images)} pictures, {len(scenarios)} scenarios loaded"


def expected_scenarios():
    from fulda.engine import registry

    return list(registry.outlines())


def main(ways):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for way in ways:
            if way == "wheel":
                pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
                (source,) = folder.glob("*.whl")
            else:
                source = f"git+{ROOT.as_uri()}"
            venv.create(folder / way, with_pip=True)
            pip(folder / way / "bin" / "python", "install", *PINS, source)
            print(f"{way}: {play(folder / way / 'bin' / 'fulda', folder / f'{way}-game')}")


if __name__ == "__main__":
    main(sys.argv[1:] or ["wheel", "git"])
