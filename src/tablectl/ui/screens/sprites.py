"""One store for all that is drawn once and copied many times."""

import ctypes
import platform
from collections import OrderedDict
from collections.abc import Callable, Hashable

from pygame import Surface

# Holds a 1080p felt and a few hands' lettering.
SMALLEST_BUDGET = 8 * 2**20
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


class Sprites:
    """Forgets the least recently used once it holds more than `budget` bytes."""

    def __init__(self, budget: int = SMALLEST_BUDGET) -> None:
        self.budget = budget
        self.held = 0
        self._surfaces: OrderedDict[Hashable, Surface] = OrderedDict()

    def get(self, make: Callable[..., Surface], *args: Hashable) -> Surface:
        key = (make, args)
        if (surface := self._surfaces.get(key)) is not None:
            self._surfaces.move_to_end(key)
            return surface
        surface = self._surfaces[key] = make(*args)
        self.held += _size_in_bytes(surface)
        while self.held > self.budget:
            self.held -= _size_in_bytes(self._surfaces.popitem(last=False)[1])
        return surface


def _size_in_bytes(surface: Surface) -> int:
    return surface.get_pitch() * surface.get_height()


def limit_heap_growth() -> None:
    """Makes glibc return the memory of freed surfaces, and share one heap among the threads."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 64 * 1024)
        libc.mallopt(_M_ARENA_MAX, 1)
