"""Facts worked out from a position, such as zones of control, that cannot go stale.

While a fact is worked out, each part of the position that it reads is noted. It is used again
only while those parts are as they were, so no rule has to say when it is out of date.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import wraps
from itertools import count
from operator import attrgetter
from typing import Any, NamedTuple, Protocol, TypeVar, TypeVarTuple

from ..core.copying import copied, shallow
from ..core.sides import SIDES

P = TypeVar("P", bound="Readable")
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_NUMBERS = count()
_STACKS = {side: f"stamps.stacks_{side}" for side in SIDES}
_UNITS = {side: f"stamps.units_{side}" for side in SIDES}


class Stamps:
    """For each part that is too large to compare, a number that no other version of it has."""

    def __init__(self) -> None:
        self.renew("sides", "control")
        self.renew(*(f"{part}_{side}" for part in ("stacks", "units") for side in SIDES))

    def renew(self, *parts: str) -> None:
        for part in parts:
            setattr(self, part, next(_NUMBERS))


class Fact(NamedTuple):
    value: Any
    parts: set[str]
    read: Callable[[Any], object]
    """Reads those parts of a position."""
    seen: object
    """What `read` gave when the value was worked out."""


class Readable(Protocol):
    """A position, which also has `scenario`, `state`, `units`, `sides`, `stacks` and `apart`."""

    facts: dict[object, Fact]
    stamps: Stamps

    @property
    def original(self) -> "Readable | None": ...


def derived(work: Callable[[P, *Arguments], T]) -> Callable[[P, *Arguments], T]:
    """Remember a function of a position and of hashable arguments.

    Its result is shared between a position and its copies, so the caller must not change it. It
    must not hold on to the position: the one that `work` is given is emptied afterwards.
    """

    @wraps(work)
    def recall(game: P, /, *arguments: *Arguments) -> T:
        fact = game.facts.get((work, arguments))
        if fact is None or fact.read(game) != fact.seen:
            fact = _fetch(game, work, arguments)
        value: T = fact.value
        return value

    return recall


def _fetch(game: Readable, work: Callable[..., Any], arguments: tuple[Any, ...]) -> Fact:
    """A stand-in has no facts, so that it comes here and notes what each of them read."""
    key, real = (work, arguments), getattr(game, "_real", game)
    fact = real.facts.get(key)
    if fact is None or fact.read(real) != fact.seen:
        _keep(real, key, fact := _work_out(real, work, arguments))
    if real is not game:
        vars(game)["_reads"] |= fact.parts
    return fact


def _keep(game: Readable, key: object, fact: Fact) -> None:
    """With the originals too, where it holds for them, so that the next copy starts with it."""
    game.facts[key] = fact
    while game.original and fact.read(game := game.original) == fact.seen:
        game.facts[key] = fact


def _work_out(real: Any, work: Callable[..., Any], arguments: tuple[Any, ...]) -> Fact:
    """`work` is given a stand-in for the position, which hands out copies and notes what of."""
    reads: set[str] = set()
    reader, sides = shallow(real), real.sides
    units = _Parts(real.units, reads, lambda handle: _UNITS[sides[handle]])
    vars(reader).update(
        _real=real,
        _reads=reads,
        facts={},
        state=_Fields(real.state, reads, "state", units=units),
        stamps=_Fields(real.stamps, reads, "stamps"),
        units=units,
        stacks=_Parts(real.stacks, reads, _STACKS.__getitem__),
        apart=_Parts(real.apart, reads, _STACKS.__getitem__),
    )
    value = work(reader, *arguments)
    vars(reader).clear()
    if "state.captured" in reads:
        reads = reads - {"state.captured"} | {"stamps.control"}
    read = attrgetter("scenario", "stamps.sides", *reads)
    scenario, *seen = read(real)
    return Fact(value, reads, read, (scenario, *map(copied, seen)))


class _Fields:
    def __init__(self, real: object, reads: set[str], name: str, **given: object) -> None:
        vars(self).update(given, _real=real, _reads=reads, _name=name)

    def __getattr__(self, field: str) -> Any:
        if callable(value := getattr(self._real, field)):
            raise TypeError(f"a derived fact cannot tell what {field} reads")
        self._reads.add(f"{self._name}.{field}")
        return vars(self).setdefault(field, copied(value))

    def __setattr__(self, field: str, value: object) -> None:
        raise TypeError(f"a derived fact cannot change {field}")


class _Parts(Mapping[Any, Any]):
    def __init__(
        self, real: Mapping[Any, Any], reads: set[str], stamp: Callable[[Any], str]
    ) -> None:
        self._real, self._reads, self._stamp = real, reads, stamp
        self._given: dict[Hashable, Any] = {}

    def __getitem__(self, key: Hashable) -> Any:
        if key not in self._given:
            value = self._real[key]
            self._given[key] = value.copy() if type(value) is dict else value
            self._reads.add(self._stamp(key))
        return self._given[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._real)

    def __len__(self) -> int:
        return len(self._real)
