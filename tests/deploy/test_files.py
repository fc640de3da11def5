"""The files that describe the program agree with it."""

import json
import re
import tomllib
from pathlib import Path

import grimp
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from fulda.bot.runtime.settings import Settings

ROOT = Path(__file__).parents[2]
SETTINGS = {field.alias for field in Settings.model_fields.values()}


def pins(name):
    lines = (ROOT / "requirements" / name).read_text().splitlines()
    return dict(line.split("==") for line in lines if not line.startswith(("#", "-r ")))


def test_every_dependency_has_a_pin_that_satisfies_it():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for wanted, pinned in [
        (project["dependencies"] + project["optional-dependencies"]["cjk"], pins("runtime.txt")),
        (project["optional-dependencies"]["dev"], pins("runtime.txt") | pins("dev.txt")),
    ]:
        for requirement in map(Requirement, wanted):
            assert pinned[canonicalize_name(requirement.name)] in requirement.specifier


def test_the_guide_lists_exactly_the_settings():
    guide = (ROOT / "docs" / "hosting.md").read_text()
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", guide, re.MULTILINE)) == SETTINGS


def test_the_heroku_manifest_asks_for_real_settings():
    assert set(json.loads((ROOT / "app.json").read_text())["env"]) <= SETTINGS


@pytest.mark.parametrize(
    "name", ["Dockerfile", "compose.yaml", "compose.https.yaml", "Caddyfile", "fulda.service"]
)
def test_deploy_files_use_real_settings(name):
    text = (ROOT / "deploy" / name).read_text()
    assert set() < set(re.findall(r"\b(?:FULDA|REDIS|SLACK|DISCORD)_[A-Z_]+", text)) <= SETTINGS


def test_heroku_verifies_certificates_unless_told_not_to():
    manifest = json.loads((ROOT / "app.json").read_text())
    assert "value" not in manifest["env"]["FULDA_REDIS_VERIFY_TLS"]
    assert manifest["env"]["REDIS_URL"]["required"]
    assert "addons" not in manifest


def test_every_host_gets_the_python_that_the_pins_are_for():
    version = (ROOT / ".python-version").read_text().strip()
    assert re.fullmatch(r"3\.\d+", version)
    assert f"Python {version}." in (ROOT / "requirements" / "runtime.txt").read_text()
    assert f"FROM python:{version}-" in (ROOT / "deploy" / "Dockerfile").read_text()
    assert f"py -{version} -m venv" in (ROOT / "docs" / "hosting.md").read_text()


def test_nothing_imports_a_module_that_windows_lacks():
    graph = grimp.build_graph("fulda", include_external_packages=True, cache_dir=None)
    assert "signal" in graph.modules
    assert not graph.modules & {"curses", "fcntl", "grp", "pty", "pwd", "resource", "termios"}
