"""Message text: `**bold**`, `` `code` ``, fenced blocks, and tokens for what platforms differ on.

A token is a private-use character, a letter for its kind, its content, and a closing character.
Adapters strip those characters from what people type, so nobody can forge one.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from fulda.play.people import Channel, Person

_OPEN, _CLOSE = "\ue000", "\ue001"
_TOKEN = re.compile(f"{_OPEN}(.)([^{_CLOSE}]*){_CLOSE}")


def scrub(text: str) -> str:
    """Text from outside, with no token in it."""
    return text.replace(_OPEN, "").replace(_CLOSE, "")


def _token(kind: str, content: str) -> str:
    return f"{_OPEN}{kind}{scrub(content)}{_CLOSE}"


def plain(text: str) -> str:
    """A name or other words of a user's, to be shown on one line and never as markup."""
    return _token("t", " ".join(text.split()))


def mention(person: str) -> str:
    return _token("@", person)


def name(person: Person) -> str:
    """Notifies nobody. Someone known only by id is shown by the platform, as a silent mention."""
    return plain(person.name) if person.name else mention(person.id)


def link(channel: Channel) -> str:
    return _token("#", channel.id)


def moment(seconds: float) -> str:
    """A time, shown in each reader's own zone where the platform can."""
    return _token("c", str(int(seconds)))


def mentioned(text: str) -> list[str]:
    """The ids of the people mentioned, in order."""
    return [content for kind, content in _TOKEN.findall(text) if kind == "@"]


def without_tokens(text: str) -> str:
    return _TOKEN.sub(" ", text)


@dataclass(frozen=True)
class Dialect:
    """How one platform writes each part of a message."""

    prose: Callable[[str], str]
    plain: Callable[[str], str]
    mention: Callable[[str], str]
    link: Callable[[str], str]
    moment: Callable[[int], str]

    def render(self, text: str) -> str:
        writers: dict[str, Callable[[str], str]] = {
            "t": self.plain,
            "@": self.mention,
            "#": self.link,
            "c": lambda seconds: self.moment(int(seconds)),
        }
        first, *rest = _TOKEN.split(text)
        out = [self.prose(first)]
        for kind, content, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            out += [writers[kind](content), self.prose(after)]
        return "".join(out)
