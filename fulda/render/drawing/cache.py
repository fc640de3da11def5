"""Caches bounded in bytes, so that a worker stays small however many games it draws."""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import wraps
from typing import Generic, NamedTuple, ParamSpec, TypeVar

import zstandard
from cachetools import LRUCache
from PIL import Image

P = ParamSpec("P")
T = TypeVar("T")

MEGABYTE = 1 << 20
_ENTRY_OVERHEAD = 1024
# Starting either takes longer than packing a word's mask, and neither may be shared at once.
_PACKER, _UNPACKER = zstandard.ZstdCompressor(1), zstandard.ZstdDecompressor()
_ZSTD = threading.Lock()


class Cache(Generic[T]):
    """Drops the least recently used values. Callers must not change what they are given."""

    def __init__(self, limit: int, weigh: Callable[[T], int]) -> None:
        self._values: LRUCache[Hashable, T] = LRUCache(limit, weigh)
        self._lock = threading.Lock()

    @property
    def size(self) -> float:
        return self._values.currsize

    def find(self, key: Hashable) -> T | None:
        with self._lock:
            try:
                return self._values[key]
            except KeyError:
                return None

    def put(self, key: Hashable, value: T) -> None:
        with self._lock, suppress(ValueError):  # Larger than the whole cache.
            self._values[key] = value

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        # Made outside the lock: two threads may make the same value, but neither waits.
        if (value := self.find(key)) is None:
            self.put(key, value := make())
        return value

    def clear(self) -> None:
        with self._lock:
            self._values.clear()

    def keep(self, make: Callable[P, T]) -> Callable[P, T]:
        """Decorates a pure function of hashable arguments."""

        @wraps(make)
        def kept(*args: P.args, **kwargs: P.kwargs) -> T:
            return self.get((make, args, *kwargs.items()), lambda: make(*args, **kwargs))

        return kept


def image_bytes(image: Image.Image) -> int:
    # Pillow pads RGB to four bytes a pixel.
    return image.width * image.height * (1 if image.mode == "L" else 4) + _ENTRY_OVERHEAD


class _Packed(NamedTuple):
    mode: str
    size: tuple[int, int]
    data: bytes


class Images(Cache[Image.Image]):
    """Keeps a few ready, and many more compressed: unpacking one beats drawing it tenfold."""

    def __init__(self, ready: int, packed: int) -> None:
        super().__init__(ready, image_bytes)
        self._packed: Cache[_Packed] = Cache(packed, lambda each: len(each.data) + _ENTRY_OVERHEAD)

    def get(self, key: Hashable, make: Callable[[], Image.Image]) -> Image.Image:
        return super().get(key, lambda: self._unpacked(key, make))

    def _unpacked(self, key: Hashable, make: Callable[[], Image.Image]) -> Image.Image:
        if packed := self._packed.find(key):
            mode, size, data = packed
            with _ZSTD:
                data = _UNPACKER.decompress(data)
            return Image.frombuffer(mode, size, data, "raw", mode, 0, 1)
        image = make()
        with _ZSTD:
            # Copied, since what zstd returns keeps a buffer as large as its input.
            data = memoryview(_PACKER.compress(image.tobytes())).tobytes()
        self._packed.put(key, _Packed(image.mode, image.size, data))
        return image

    def clear(self) -> None:
        super().clear()
        self._packed.clear()


TILES = Images(7 * MEGABYTE, 10 * MEGABYTE)
SPRITES = Images(4 * MEGABYTE, 7 * MEGABYTE)

# In small blocks, a large picture fits the gaps that the caches leave in the heap.
Image.core.set_block_size(MEGABYTE // 4)  # type: ignore[attr-defined]
