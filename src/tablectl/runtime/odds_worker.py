"""Works out the odds on a thread of its own, in the gaps between keys."""

import threading
import time
from collections.abc import Callable

from msgspec.structs import replace

from tablectl.model.views import RaceView
from tablectl.runtime.faults import log_fault
from tablectl.runtime.odds import working
from tablectl.ui.screens.scene import Odds, Scene

# The longest that it keeps the interpreter from a thread that has just woken, and its rest between slices.
_SLICE_SECONDS = 0.0002
_REST_SECONDS = 0.0001
# Time for an input to reach the screen, during which it does nothing at all.
_STAND_BACK_SECONDS = 0.05


class OddsWorker:
    def __init__(self, ready: Callable[[], None]) -> None:
        self._ready = ready
        self.race: RaceView | None = None
        self._found: tuple[RaceView, Odds] | None = None
        self._resume_at = 0.0
        self._changed = threading.Event()
        self._stopping = False

    def stand_back(self) -> None:
        self._resume_at = time.monotonic() + _STAND_BACK_SECONDS

    def follow(self, scene: Scene) -> None:
        self.work_on(scene.race)

    def work_on(self, race: RaceView | None) -> None:
        if race != self.race:
            self.race, self._found = race, None
            self._changed.set()

    def odds_of(self, race: RaceView | None) -> Odds | None:
        """Only if they were worked out for these very cards."""
        found = self._found
        return found[1] if found and found[0] == race else None

    def added_to(self, scene: Scene) -> Scene:
        return replace(scene, odds=odds) if (odds := self.odds_of(scene.race)) else scene

    def run(self) -> None:
        while not self._stopping:
            self._changed.wait()
            self._changed.clear()
            try:
                if race := self.race:
                    self._work(race)
            except Exception as error:
                log_fault("the odds", error)

    def stop(self) -> None:
        self._stopping = True
        self._changed.set()

    def _work(self, race: RaceView) -> None:
        slice_ends = 0.0
        for odds in working(race):
            if odds:
                self._found = race, odds
                self._ready()
            elif time.monotonic() >= slice_ends:
                time.sleep(_REST_SECONDS)
                while (wait := self._resume_at - time.monotonic()) > 0:
                    time.sleep(wait)
                if self._stopping or self._changed.is_set():
                    return
                slice_ends = time.monotonic() + _SLICE_SECONDS
