"""Input that is nearly right, which goes deeper into a parser than noise does."""

import copy

from hypothesis import settings
from hypothesis import strategies as st

AWKWARD = [
    *["", "0", "00", "-1", "1", "2", "99", "1000", "1.5", "1,5", "1e9", "nan", "inf", "9" * 30],
    *["9" * 5000, "²", "①", "٣", "½", "1:0", "0:0", "99:1", "1:99", "1/0", "100%", "9999d", "0h"],
    *["{", "{0}", "{p9}", "%s", "\\", '"', "'", "`", "~", "#", ";", ",", "-", ".", "=", "|", "("],
    *["\n", "\0", "\u200b", "\u202e", "\u0301", "İ", "ß", "🚜", "東京", "x" * 300, "a.b", "../x"],
]
VALUES = [
    *[0, -1, 1, 7, 99, 10**6, 2**63 - 1, 0.5, float("inf"), float("nan"), True, False],
    *[[], {}, [[]], [0], [""], {"": ""}, {"x": {}}, [{}], *AWKWARD],
]


def fuzzed(examples):
    """So many examples as a rule, and more in proportion under `--hypothesis-profile`."""
    return settings(max_examples=examples * settings.default.max_examples // 100)


@st.composite
def mangled(draw, text, words=()):
    """With a few of its words dropped, moved, cut short, joined or replaced."""
    parts, other = text.split(" "), st.sampled_from(AWKWARD) | st.text(max_size=2)
    other = st.sampled_from(words) | other if words else other
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(parts)))
        word = "".join(parts[at : at + 1])
        match draw(st.sampled_from(["replace", "add", "drop", "repeat", "end", "join", "cut"])):
            case "replace":
                parts[at : at + 1] = [draw(other)]
            case "add":
                parts.insert(at, draw(other))
            case "drop":
                del parts[at : at + 1]
            case "repeat":
                parts.insert(draw(st.integers(0, len(parts))), word)
            case "end":
                del parts[at + 1 :]
            case "join":
                parts[at : at + 1] = [word + draw(other)]
            case "cut":
                parts[at : at + 1] = [word[:-1]]
    return " ".join(parts)


def _places(tree):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(value, dict | list):
            yield from _places(value)


@st.composite
def altered(draw, tree, words=()):
    """A document of tables and lists, with one of its parts mangled, replaced, renamed or lost."""
    places = list(_places(tree := copy.deepcopy(tree)))
    if not places:
        return tree
    owner, key = draw(st.sampled_from(places))
    match draw(st.sampled_from(["mangle", "mangle", "replace", "borrow", "rename", "drop"])):
        case "mangle" if isinstance(owner[key], str):
            owner[key] = draw(mangled(owner[key], words))
        case "borrow":
            lender, lent = draw(st.sampled_from(places))
            owner[key] = copy.deepcopy(lender[lent])
        case "rename" if isinstance(owner, dict):
            owner[draw(mangled(key, words))] = owner.pop(key)
        case "drop":
            del owner[key]
        case _:
            owner[key] = copy.deepcopy(draw(st.sampled_from(VALUES)))
    return tree


@st.composite
def damaged(draw, data):
    """Bytes with a stretch overwritten, taken out or cut off."""
    start = draw(st.integers(0, len(data)))
    end = draw(st.sampled_from([start, start + 1, start + 4, start + 40, len(data)]))
    return data[:start] + draw(st.binary(max_size=4)) + data[end:]
