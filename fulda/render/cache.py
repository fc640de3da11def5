"""Caches bounded in bytes, so that a worker stays small however many games it draws."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Generic, ParamSpec, TypeVar

from PIL import Image

P = ParamSpec("P")
T = TypeVar("T")

MEGABYTE = 1 << 20
_ENTRY_OVERHEAD = 1024


class Cache(Generic[T]):
    """Drops the least recently used values. Callers must not change what they are given."""

    def __init__(self, limit: int, weigh: Callable[[T], int]) -> None:
        self.limit = limit
        self.size = 0
        self._weigh = weigh
        self._entries: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            if (entry := self._entries.get(key)) is not None:
                self._entries.move_to_end(key)
                return entry[0]
        # Made outside the lock: two threads may make the same value, but neither waits.
        value = make()
        weight = self._weigh(value)
        with self._lock:
            if key not in self._entries and weight <= self.limit:
                self._entries[key] = value, weight
                self.size += weight
                while self.size > self.limit:
                    self.size -= self._entries.popitem(last=False)[1][1]
        return value

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self.size = 0

    def keep(self, make: Callable[P, T]) -> Callable[P, T]:
        """Decorates a pure function of hashable arguments."""

        @wraps(make)
        def kept(*args: P.args, **kwargs: P.kwargs) -> T:
            return self.get((make, args, *kwargs.items()), lambda: make(*args, **kwargs))

        return kept


def image_bytes(image: Image.Image) -> int:
    # Pillow pads RGB to four bytes a pixel.
    return image.width * image.height * (1 if image.mode == "L" else 4) + _ENTRY_OVERHEAD


TILES = Cache(32 * MEGABYTE, image_bytes)
PACKED_TILES: Cache[bytes] = Cache(32 * MEGABYTE, len)
SPRITES = Cache(24 * MEGABYTE, image_bytes)
