"""Deep copies of a state, far cheaper than a round trip through JSON.

Frozen models and tuples are shared between copies, so nothing inside one may ever be changed.
"""

from copy import deepcopy
from typing import Any, TypeVar

from pydantic import BaseModel

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)

_shared: set[type] = {str, int, float, bool, type(None), frozenset}
"""Learns the frozen models and the kinds of tuple as it meets them."""
_models: set[type] = set()
"""Learns the other models, since pydantic makes `isinstance` slow."""


def altered(model: M, fields: dict[str, Any]) -> M:
    """`model_copy(update=fields)` at a third of its cost."""
    twin, fill = object.__new__(type(model)), object.__setattr__
    fill(twin, "__dict__", model.__dict__ | fields)
    fill(twin, "__pydantic_fields_set__", model.__pydantic_fields_set__.union(fields))
    extra, private = model.__pydantic_extra__, model.__pydantic_private__
    fill(twin, "__pydantic_extra__", None if extra is None else copied(extra))
    fill(twin, "__pydantic_private__", None if private is None else copied(private))
    return twin


def shallow(value: T) -> T:
    """`copy.copy` for a plain object, without its round of pickling hooks."""
    twin = object.__new__(type(value))
    twin.__dict__ = value.__dict__.copy()
    return twin


def copied(value: T) -> T:
    kind = type(value)
    if kind in _shared:
        return value
    copy: Any
    if kind is list:
        copy = _list(value)
    elif kind is dict:
        copy = _dict(value)
    elif kind in _models:
        copy = _model(value)
    elif isinstance(value, BaseModel) and not value.model_config.get("frozen"):
        _models.add(kind)
        copy = _model(value)
    elif isinstance(value, BaseModel | tuple):
        _shared.add(kind)
        return value
    else:
        return deepcopy(value)
    result: T = copy
    return result


def _model(model: Any) -> Any:
    copy = altered(model, {})
    fields = copy.__dict__
    for name, each in fields.items():
        if type(each) not in _shared:
            fields[name] = copied(each)
    return copy


def _list(items: Any) -> Any:
    if not items or _shared.issuperset(map(type, items)):
        return items.copy()
    return [copied(item) for item in items]


def _dict(items: Any) -> Any:
    if not items or _shared.issuperset(map(type, items.values())):
        return items.copy()
    return {key: copied(item) for key, item in items.items()}
