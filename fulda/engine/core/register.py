"""A title's rule register: every numbered rule, and what the referee does about it."""

from typing import Literal

from pydantic import Field

from .datafiles import NameList, Record
from .text import fold


class Rule(Record):
    """A row of `rules.csv`."""

    rule: str
    summary: str
    status: Literal["enforced", "adapted", "no-effect"]
    ruling: str = ""
    """How it is adapted for post, or how we read it where the book is unclear."""
    words: NameList = ()
    """Words by which players look it up."""


class Term(Record):
    """A row of `terms.csv`: a word of the game, explained for a newcomer."""

    term: str
    meaning: str
    aliases: NameList = ()
    rule: str = ""


class Register(Record):
    rules: tuple[Rule, ...]
    terms: tuple[Term, ...] = Field(default=())

    def by_number(self, number: str) -> list[Rule]:
        """One rule, or a whole section for `13` or `13.0`."""
        exact = [rule for rule in self.rules if rule.rule == number]
        section = number.removesuffix(".0").rstrip(".") + "."
        return exact or [rule for rule in self.rules if rule.rule.startswith(section)]

    def by_word(self, words: str) -> list[Rule]:
        """Rules filed under the word first, then those that only mention it."""
        key = fold(words).removesuffix("s")
        filed = [r for r in self.rules if any(fold(w).removesuffix("s") == key for w in r.words)]
        mentions = [r for r in self.rules if key in fold(r.summary) and r not in filed]
        return filed + mentions if key else []

    def term(self, words: str) -> Term | None:
        key = fold(words).removesuffix("s")
        for term in self.terms:
            if any(fold(name).removesuffix("s") == key for name in (term.term, *term.aliases)):
                return term
        return None
