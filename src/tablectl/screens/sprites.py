"""One store for all that is drawn once and copied many times."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

from pygame import Surface

# Holds a 1080p felt and a few hands' lettering.
SMALLEST_BUDGET = 12 * 2**20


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
        self.held += _weight(surface)
        while self.held > self.budget:
            self.held -= _weight(self._surfaces.popitem(last=False)[1])
        return surface


def _weight(surface: Surface) -> int:
    return surface.get_pitch() * surface.get_height()
