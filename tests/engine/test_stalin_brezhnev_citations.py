"""The three books number their rules differently, so each citation counts for its own book."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

from fulda.engine import registry

TITLES = ("brezhnev", "pincher", "sandown")
SYSTEM = Path(registry.title_named("brezhnev").data).parent
BOOKS = {title.capitalize(): {title} for title in TITLES} | {"Stalin": {"pincher", "sandown"}}
NUMBER = r"(?<![\w.])[1-9]\d?\.\d+(?!\.?\d)"
NAMED = re.compile(rf"({'|'.join(BOOKS)})\s+({NUMBER}(?:(?:,| and)\s+{NUMBER})*)")


@cache
def register(title):
    return {rule.rule: rule for rule in registry.title_named(title).register.rules}


def words(source):
    """Comments and strings, without the figures that the code calculates with."""
    nodes = ast.walk(ast.parse(source))
    strings = [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    return "\n".join([*strings, *re.findall(r"# .*", source)])


def citations(path, source):
    """Each number, with the books that it may be from and those that it counts for."""
    text, parts = words(source), Path(path).with_suffix("").parts
    for book, numbers in NAMED.findall(text):
        for number in re.findall(NUMBER, numbers):
            yield from ((number, {title}, {title}) for title in BOOKS[book])
    own = next((BOOKS[p.capitalize()] for p in reversed(parts) if p.capitalize() in BOOKS), set())
    for number in re.findall(NUMBER, NAMED.sub("", text)):
        # Where Pincher and Sandown have different rules under a number, it must name its book.
        meanings = {rule.summary if (rule := register(t).get(number)) else None for t in own}
        yield number, own, own if len(meanings) == 1 else set()


@cache
def everywhere():
    paths = [path.relative_to(SYSTEM) for path in SYSTEM.rglob("*.py")]
    return [
        (path, *citation)
        for path in paths
        if "staff" not in path.parts
        for citation in citations(path, (SYSTEM / path).read_text("utf-8"))
    ]


@pytest.mark.parametrize(
    ("path", "comment", "titles"),
    [
        ("rules/supply.py", "# 9.3", set()),
        ("rules/supply.py", "# Brezhnev 9.2, 9.3; Stalin 8.3", {"brezhnev"}),
        ("rules/stalin/sea.py", "# 9.3", {"pincher", "sandown"}),
        ("rules/stalin/books/pincher.py", "# 9.3", {"pincher"}),
    ],
)
def test_a_number_counts_only_for_its_own_book(path, comment, titles):
    found = [books for number, _, books in citations(path, comment) if number == "9.3"]
    assert set().union(*found) == titles


@pytest.mark.parametrize("title", TITLES)
def test_every_rule_with_an_effect_is_cited_under_its_own_book(title):
    cited = {number for _, number, _, books in everywhere() if title in books}
    rules = [number for number, rule in register(title).items() if rule.status != "no-effect"]
    assert [number for number in rules if number not in cited] == []


def test_every_citation_is_of_a_rule_in_the_book_that_it_names():
    strays = [
        f"{path}: {number}"
        for path, number, books, _ in everywhere()
        if not any(number in register(title) for title in books)
    ]
    assert strays == []
