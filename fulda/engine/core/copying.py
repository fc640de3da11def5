"""Deep copies of a state, at a thirtieth of the cost of a round trip through JSON.

Frozen models and tuples are shared between copies, so nothing inside one may ever be changed.
"""

from copy import deepcopy
from typing import Any, TypeVar

from pydantic import BaseModel

T = TypeVar("T")

_shared: set[type] = {str, int, float, bool, type(None), frozenset}
"""Learns the frozen models and the kinds of tuple as it meets them."""


def copied(value: T) -> T:
    kind = type(value)
    if kind in _shared:
        return value
    copy: Any
    if kind is list:
        copy = _list(value)
    elif kind is dict:
        copy = _dict(value)
    elif isinstance(value, BaseModel) and not value.model_config.get("frozen"):
        copy = value.__copy__()
        fields = copy.__dict__
        for name, each in fields.items():
            if type(each) not in _shared:
                fields[name] = copied(each)
    elif isinstance(value, BaseModel | tuple):
        _shared.add(kind)
        return value
    else:
        return deepcopy(value)
    result: T = copy
    return result


def _list(items: Any) -> Any:
    if not items or _shared.issuperset(map(type, items)):
        return items.copy()
    return [copied(item) for item in items]


def _dict(items: Any) -> Any:
    if not items or _shared.issuperset(map(type, items.values())):
        return items.copy()
    return {key: copied(item) for key, item in items.items()}
