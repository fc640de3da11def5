from typing import ClassVar

import pytest

from fulda.store.documents import Document, NewerFormat, Unreadable, decode, encode


class First(Document):
    name: str


class Third(Document):
    FORMAT = 3
    MIGRATIONS: ClassVar = {
        1: lambda old: {"title": old["name"]},
        2: lambda old: {"titles": [old["title"]]},
    }
    titles: tuple[str, ...]


def test_an_old_document_goes_through_each_migration_in_turn():
    assert decode(Third, encode(First(name="Würzburg"))) == Third(titles=("Würzburg",))


def test_a_current_document_is_not_migrated():
    assert decode(Third, encode(Third(titles=("a", "b")))).titles == ("a", "b")


def test_a_newer_document_is_refused():
    with pytest.raises(NewerFormat, match="format 3"):
        decode(First, encode(Third(titles=())))


def test_a_missing_migration_is_named():
    class Second(First):
        FORMAT = 2

    with pytest.raises(Unreadable, match="from format 1"):
        decode(Second, encode(First(name="a")))


def test_a_document_cut_short_anywhere_is_refused():
    data = encode(First(name="Fulda"))
    for length in range(len(data)):
        with pytest.raises(Unreadable):
            decode(First, data[:length])


def test_a_misfit_is_reported_without_its_content():
    class Numbered(Document):
        name: int

    with pytest.raises(Unreadable, match="name") as caught:
        decode(Numbered, encode(First(name="dice-secret")))
    assert "dice-secret" not in str(caught.value)
