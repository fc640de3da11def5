"""Input that is nearly right, which goes deeper into a parser than noise does."""

import copy
import re

AWKWARD = [
    *["", "0", "00", "-1", "1", "2", "99", "1000", "1.5", "1,5", "1e9", "nan", "inf", "9" * 30],
    *["9" * 5000, "²", "①", "٣", "½", "1:0", "0:0", "99:1", "1:99", "1/0", "100%", "9999d", "0h"],
    *["{", "{0}", "{p9}", "%s", "\\", '"', "'", "`", "~", "#", ";", ",", "-", ".", "=", "|", "("],
    *["\n", "\0", "\u200b", "\u202e", "\u0301", "İ", "ß", "🚜", "東京", "x" * 300, "a.b", "../x"],
]
NUMBERS = [0, -1, 1, 2, 7, 13, 99, 10**6, 2**63 - 1]
VALUES = [
    *[*NUMBERS, 0.5, float("inf"), float("nan"), True, False, "", "x"],
    *[[], {}, [[]], [0], [""], {"": ""}, {"x": {}}, [{}]],
]


def mangled(chance, text, words=()):
    """With a word or two dropped, moved, cut short, joined or replaced, whole or in part."""
    parts = text.split(" ")
    for _ in range(chance.choice([1, 1, 2])):
        other = chance.choice(words if words and chance.random() < 0.5 else AWKWARD)
        at = chance.randrange(len(parts) + 1)
        word = "".join(parts[at : at + 1])
        pieces = re.split(r"(\d+|\W)", word)
        pieces[chance.randrange(len(pieces))] = other
        change = [other], ["".join(pieces)], [other, word], [], [word + other], [word[:-1]]
        match chance.randrange(10):
            case 0:
                parts.insert(chance.randint(0, len(parts)), word)
            case 1:
                del parts[at + 1 :]
            case _:
                parts[at : at + 1] = chance.choices(change, [3, 2, 1, 1, 1, 1])[0]
    return " ".join(parts)


def _places(tree):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(value, dict | list):
            yield from _places(value)


def altered(chance, tree, words=()):
    """A document of tables and lists, with one of its parts mangled, replaced, renamed or lost."""
    places = list(_places(tree := copy.deepcopy(tree)))
    if not places:
        return tree
    owner, key = chance.choice(places)
    match chance.choices(["mangle", "replace", "borrow", "rename", "drop"], [6, 1, 1, 1, 1])[0]:
        case "mangle" if isinstance(owner[key], str):
            owner[key] = mangled(chance, owner[key], words)
        case "mangle" if isinstance(owner[key], int):
            owner[key] = chance.choice(NUMBERS)
        case "borrow":
            lender, lent = chance.choice(places)
            owner[key] = copy.deepcopy(lender[lent])
        case "rename" if isinstance(owner, dict):
            owner[mangled(chance, key, words)] = owner.pop(key)
        case "drop":
            del owner[key]
        case _:
            owner[key] = copy.deepcopy(chance.choice(VALUES))
    return tree


def damaged(chance, data):
    """Bytes with a stretch overwritten, taken out or cut off."""
    start = chance.randint(0, len(data))
    end = start + chance.choice([0, 1, 1, 4, 40, len(data)])
    return data[:start] + chance.randbytes(chance.choice([0, 1, 1, 4])) + data[end:]
