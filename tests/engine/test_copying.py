"""A copy is whole, whatever a title keeps in its models."""

from pydantic import BaseModel, PrivateAttr

from fulda.engine.core.copying import copied


def test_extra_and_private_values_are_copied_too():
    class Own(BaseModel, extra="allow"):
        _seen: list = PrivateAttr(default_factory=list)

    original = Own(notes=["a"])
    copy = copied(original)
    copy.notes.append("b")
    copy._seen.append("c")
    assert (copy.notes, copy._seen) == (["a", "b"], ["c"])
    assert (original.notes, original._seen) == (["a"], [])
