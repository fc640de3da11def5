"""The files that describe the program agree with it."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from fulda.bot.runtime.settings import Settings

ROOT = Path(__file__).parent.parent
SETTINGS = {field.alias for field in Settings.model_fields.values()}


def pins(name):
    lines = (ROOT / "requirements" / name).read_text().splitlines()
    return dict(line.split("==") for line in lines if not line.startswith(("#", "-r ")))


def test_every_dependency_has_a_pin_that_satisfies_it():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for wanted, pinned in [
        (project["dependencies"], pins("runtime.txt")),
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
