"""Every event that a rule reports has a sentence, and gives it the facts that it needs."""

import ast
from pathlib import Path

import pytest
from jinja2 import meta

from fulda.engine import registry
from fulda.engine.core.events import Event
from fulda.engine.core.wording import sentences

ENGINE = Path(registry.__file__).parent
ALWAYS = {"side", "rule", "turn", "rolls", "scenario", "name", "place", "near"}
SYSTEMS = {Path(title.data).parent.name: title for title in registry.TITLES.values()}


def reports(*folders):
    for path in (path for folder in folders for path in (ENGINE / folder).rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "report":
                names = [n.value for n in ast.walk(call.args[0]) if isinstance(n, ast.Constant)]
                yield (
                    f"{path.name}:{call.lineno}",
                    names,
                    {keyword.arg for keyword in call.keywords},
                )


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_report_gives_what_its_sentence_reads(system):
    templates = sentences(SYSTEMS[system])
    unused, lacking = set(templates.list_templates()), {}
    for where, names, given in reports("core", "wargame", system):
        known = [name for name in names if name in templates.list_templates()]
        assert known, f"{where} names no event of events.toml"
        unused -= set(known)
        for name in known:
            source, *_ = templates.loader.get_source(templates, name)
            read = meta.find_undeclared_variables(templates.parse(source))
            if missing := read - given - ALWAYS - set(Event.model_fields):
                lacking[where] = missing
    assert (lacking, unused) == ({}, set())
