"""The names that docs/titles.md calls public are there, and are all that Mill Race imports."""

import ast
import importlib
import re
from pathlib import Path

import pytest

HERE = Path(__file__).parent
PAGE = (HERE.parent.parent / "docs" / "titles.md").read_text("utf-8")
PUBLIC = {
    f"fulda.engine.{module}": re.findall(r"`(\w+)`", names)
    for module, names in re.findall(r"(?m)^\| `([\w.]+)` \|(.*)", PAGE.split("## Public names")[1])
}


def test_every_public_name_is_there():
    assert PUBLIC["fulda.engine.wargame.position"] == ["Position"]
    for module, names in PUBLIC.items():
        assert set(names) <= set(vars(importlib.import_module(module))), module


@pytest.mark.parametrize("file", ["rules", "title", "released/rules", "released/title"])
def test_mill_race_imports_no_other(file):
    nodes = ast.walk(ast.parse((HERE / f"{file}.py").read_text("utf-8")))
    imported = {
        f"{node.module}.{alias.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("fulda")
        for alias in node.names
    }
    names = {f"{module}.{name}" for module in PUBLIC for name in PUBLIC[module]}
    assert imported and imported <= {*PUBLIC, *names}
