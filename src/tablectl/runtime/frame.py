"""What the state thread hands to the thread that draws."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from tablectl.model.houses.settings import House
from tablectl.rules.clock import Clock, clock_view
from tablectl.ui.screens.scene import Scene

PAGE_MILLISECONDS = 8000


class Anchor(NamedTuple):
    clock: Clock
    house: House
    # The monotonic time at which the night's own time was zero.
    zero: float


class Frame(NamedTuple):
    """It carries the clock's anchor, so the wall keeps time even while a slow disk holds up a save."""

    scene: Scene
    anchor: Anchor | None = None
    # When the box has work to do even if no input comes.
    due: float = math.inf

    def scene_at(self, now: float) -> Scene:
        if self.anchor is None or self.scene.view is None:
            return self.scene
        time = self._night_time(self.anchor, now)
        clock = clock_view(self.anchor.clock, self.anchor.house, time)
        return replace(self.scene, view=replace(self.scene.view, clock=clock), beat=time // PAGE_MILLISECONDS)

    def until_next_second(self, now: float) -> float:
        """How long the frame will stay as it is, and one second at most."""
        # Never 0, or the thread that draws would spin while that work waits on the disk.
        return min(max(0.02, self.due - now), self._until_the_clock_moves(now))

    def _until_the_clock_moves(self, now: float) -> float:
        if self.anchor is None or self.anchor.clock.status != "running" or self.anchor.clock.left is None:
            return 1.0
        clock = self.anchor.clock
        return ((clock.at + (clock.left or 0) - self._night_time(self.anchor, now)) % 1000 + 1) / 1000

    @staticmethod
    def _night_time(anchor: Anchor, now: float) -> int:
        return max(anchor.clock.at, int((now - anchor.zero) * 1000))
