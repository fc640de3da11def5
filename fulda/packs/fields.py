"""What a model's annotations say of a field."""

import types
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from fulda.engine.core.datafiles import InPacks

_NUMBERS = (float, Fraction, Decimal)


class Shape(NamedTuple):
    """An annotation with its `None`, `Annotated` and unions taken apart."""

    types: tuple[Any, ...]
    options: tuple[str, ...]
    """Those of its `Literal`s."""
    marks: tuple[Any, ...]

    @property
    def model(self) -> type[BaseModel] | None:
        return next(
            (t for t in self.types if isinstance(t, type) and issubclass(t, BaseModel)), None
        )

    @property
    def entry(self) -> "Shape | None":
        """Of the values of a table."""
        found = [t for t in self.types if get_origin(t) in (dict, Mapping)]
        return shape_of(get_args(found[0])[1]) if found else None

    @property
    def keys(self) -> tuple[str, ...]:
        """Those of a table, where the model lists them."""
        found = [t for t in self.types if get_origin(t) in (dict, Mapping)]
        return shape_of(get_args(found[0])[0]).options if found else ()

    @property
    def item(self) -> "Shape | None":
        """Of the items of a list."""
        found = [t for t in self.types if get_origin(t) in (tuple, list, Sequence, frozenset, set)]
        return shape_of(get_args(found[0])[0]) if found else None

    @property
    def nested(self) -> bool:
        """Whether it takes more than one cell."""
        item = self.item
        return bool(self.model or self.entry or (item and (item.nested or item.item)))

    @property
    def kind(self) -> Literal["flag", "whole", "number", "choice", "text"]:
        if not self.types:
            return "choice"
        if self.types == (bool,):
            return "flag"
        if self.types == (int,):
            return "whole"
        return "number" if all(t in (int, *_NUMBERS) for t in self.types) else "text"

    def bound(self, *names: str) -> bool:
        """Whether the model itself sets one of these limits."""
        return any(getattr(mark, name, None) is not None for mark in self.marks for name in names)

    def marked(self, mark: InPacks) -> bool:
        return any(each is mark for each in self.marks)


def shape_of(annotation: Any, marks: Sequence[Any] = ()) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        more = [m for a in arguments[1:] for m in (a.metadata if isinstance(a, FieldInfo) else [a])]
        return shape_of(arguments[0], [*marks, *more])
    if origin is Literal:
        return Shape((), tuple(map(str, arguments)), tuple(marks))
    if origin in (Union, types.UnionType):
        parts = [shape_of(each) for each in arguments if each is not type(None)]
        return Shape(
            tuple(each for part in parts for each in part.types),
            tuple(each for part in parts for each in part.options),
            (*marks, *(each for part in parts for each in part.marks)),
        )
    return Shape((annotation,), (), tuple(marks))


def fields_of(model: type[BaseModel]) -> dict[str, FieldInfo]:
    """By the names that files use."""
    return {info.alias or name: info for name, info in model.model_fields.items()}


def field_shape(info: FieldInfo) -> Shape:
    return shape_of(info.annotation, info.metadata)
