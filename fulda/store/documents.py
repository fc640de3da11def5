"""Stored documents: a header with the format's version, then compressed JSON."""

import json
import struct
import zlib
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel, ValidationError

_MAGIC = b"FZ"
_HEADER = struct.Struct(">2sH")

Migration = Callable[[dict[str, Any]], dict[str, Any]]


class Document(BaseModel):
    FORMAT: ClassVar[int] = 1
    """Raise it with any change that older code would misread or drop."""
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {}
    """`MIGRATIONS[n]` turns format n's JSON into that of format n + 1."""


class Extended(Document):
    """Format 2 only adds to format 1: fields with defaults, which older code would drop."""

    FORMAT = 2
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {1: dict}


D = TypeVar("D", bound=Document)


class NewerFormat(Exception):
    """A later version of Fulda wrote this document, so this one must leave it alone."""


class Unreadable(Exception):
    """The document is damaged, or too old for the migrations."""


def encode(document: Document) -> bytes:
    text = document.__pydantic_serializer__.to_json(document)
    return _HEADER.pack(_MAGIC, document.FORMAT) + zlib.compress(text, 1)


def check_format(cls: type[Document], data: bytes) -> int:
    """The format of `data`, provided that `cls` knows it."""
    if len(data) < _HEADER.size or not data.startswith(_MAGIC):
        raise Unreadable(f"A stored {cls.__name__} has no header.")
    version: int = _HEADER.unpack_from(data)[1]
    if version > cls.FORMAT:
        raise NewerFormat(
            f"A stored {cls.__name__} has format {version}, and this version of Fulda reads"
            f" up to {cls.FORMAT}. Upgrade Fulda."
        )
    return version


def decode(cls: type[D], data: bytes) -> D:
    version = check_format(cls, data)
    try:
        text: bytes | str = zlib.decompress(data[_HEADER.size :])
    except zlib.error as error:
        raise Unreadable(f"A stored {cls.__name__} is damaged: {error}") from error
    if version < cls.FORMAT:
        fields = json.loads(text)
        for step in range(version, cls.FORMAT):
            if step not in cls.MIGRATIONS:
                raise Unreadable(f"{cls.__name__} has no migration from format {step}.")
            fields = cls.MIGRATIONS[step](fields)
        text = json.dumps(fields)
    try:
        return cls.model_validate_json(text)
    except ValidationError as error:
        # Pydantic's own message quotes the input, which may hold a dice secret.
        faults = "; ".join(
            f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:3]
        )
        raise Unreadable(f"A stored {cls.__name__} does not fit its format: {faults}") from None
