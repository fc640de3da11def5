"""What a model's annotations say of a field."""

import ast
import inspect
import re
import sys
import types
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import pairwise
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

    def bound(self, *names: str) -> list[Any]:
        """Those of these limits that the model itself sets."""
        found = (getattr(mark, name, None) for mark in self.marks for name in names)
        return [limit for limit in found if limit is not None]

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


def purpose(model: type[BaseModel]) -> str:
    """Its docstring, less the name of its file."""
    text = re.sub(r"^(A row of )?`[\w.-]+`( \(.*?\))?[:.]?", "", model.__doc__ or "").strip()
    return " ".join((text[:1].upper() + text[1:]).split())


def meanings(model: type[BaseModel]) -> dict[str, str]:
    """The docstring under each field. Pydantic can keep these, but at a cost to every start."""
    ours = model.__mro__[: model.__mro__.index(BaseModel)]
    return {
        name: text
        for each in reversed(ours)
        for (holder, name), text in _docstrings(each.__module__).items()
        if holder == each.__name__
    }


@cache
def _docstrings(module: str) -> dict[tuple[str, str], str]:
    found = {}
    for holder in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(holder, ast.ClassDef):
            for pair in pairwise(holder.body):
                match pair:
                    case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                        found[holder.name, name] = " ".join(text.split())
    return found
