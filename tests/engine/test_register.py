"""The rule register, against the book's numbering, the cases and the code."""

import json
import re
from functools import cache
from pathlib import Path

import pytest

from fulda.cli.failure import Failure
from fulda.cli.rules import rules
from fulda.engine import cases, registry
from tests.engine.grid import position

CASES = Path(__file__).parents[1] / "cases"
RULES_IN_SECTION = (6, 13, 6, 6, 7, 6, 7, 10, 8, 18, 11, 22, 28)
BREZHNEV = registry.title_named("brezhnev").register


def test_brezhnev_lists_every_numbered_rule_once():
    numbers = [f"{s}.{n + 1}" for s, count in enumerate(RULES_IN_SECTION, 1) for n in range(count)]
    assert [rule.rule for rule in BREZHNEV.rules] == numbers


@cache
def covered(folder):
    """Each title and rule for which some case expects something."""
    return {
        (variant.title, rule)
        for path in folder.rglob("*.toml")
        for variant in cases.read(path.read_bytes()).values()
        for rule in variant.rules
        if variant.expects
    }


def test_a_case_with_no_expectation_covers_no_rule(tmp_path):
    text = 'title = "tww"\na.rules = "1.1"\nb = { rules = "1.2", refused = true }'
    (tmp_path / "case.toml").write_text(text)
    assert covered(tmp_path) == {("tww", "1.2")}


@pytest.mark.parametrize("title", registry.TITLES.values(), ids=lambda title: title.id)
def test_every_rule_with_an_effect_has_a_case(title):
    shown = {rule for of, rule in covered(CASES) if of == title.id}
    register = title.register.rules
    assert [r.rule for r in register if r.status != "no-effect" and r.rule not in shown] == []
    assert [r.rule for r in register if r.status == "adapted" and not r.ruling] == []


def test_brezhnevs_terms_and_terrain_cite_only_rules_in_its_register():
    terrain = registry.built_in("brezhnev").terrain.values()
    cited = {term.rule for term in BREZHNEV.terms} | {row.combat_rule for row in terrain}
    assert "13.12" in cited
    assert cited - {""} <= {rule.rule for rule in BREZHNEV.rules}


@pytest.mark.parametrize("title", registry.TITLES.values(), ids=lambda title: title.id)
def test_every_rule_with_an_effect_is_cited_where_it_is_enforced(title):
    """The staff enforces nothing, and nor does another title's folder in the same system."""
    system, elsewhere = (
        Path(title.data).parent,
        {"staff", "stalin" if title.id == "brezhnev" else "brezhnev"},
    )
    paths = [p for p in system.rglob("*.py") if elsewhere.isdisjoint(p.relative_to(system).parts)]
    source = "\n".join(path.read_text("utf-8") for path in paths)
    rules = [rule.rule for rule in title.register.rules if rule.status != "no-effect"]
    # With the number first, the search can skip to it.
    alone = r"{0}(?<![\w.]{0})(?!\.?\d)"
    missing = [r for r in rules if not re.search(alone.format(re.escape(r)), source)]
    assert missing == []


def test_rules_and_terms_are_found_by_word():
    assert {"12.13", "13.15"} <= {rule.rule for rule in BREZHNEV.by_word("Rivers")}
    assert BREZHNEV.by_word("ZOC")[0].rule in ("3.6", "9.1")
    assert BREZHNEV.term("ezoc").term == "zone of control"
    assert len(BREZHNEV.by_number("9")) == 8


def test_the_command_prints_the_register(capsys):
    rules("brezhnev", as_json=True)
    rows = json.loads(capsys.readouterr().out)
    assert len(rows) == sum(RULES_IN_SECTION)
    assert set(rows[0]) == {"rule", "summary", "status"}
    with pytest.raises(Failure, match="No title is called"):
        rules("chess")


@pytest.mark.parametrize(("held", "winner"), [(84, None), (85, "east")])
def test_85_city_hexes_win(held, winner):
    scenario = registry.built_in("brezhnev")
    others = scenario.board.with_feature("ruhr") | scenario.board.with_feature("rhine-west")
    occupied = {counter.hex for counter in scenario.counters.values()}
    western = sorted(a for a in scenario.cities - others - occupied if scenario.owner[a] == "west")
    captured = dict.fromkeys(western[: held - 24], "east")
    outcome = position("victory", scenario="brezhnev", state={"captured": captured}).state.outcome
    assert (outcome and outcome.winner) == winner
