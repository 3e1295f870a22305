"""The one thread of a floor that has no table: it keeps the time, and runs the desk's errands."""

from concurrent.futures import Future
from queue import Empty, SimpleQueue

from tablectl.live.hatch import Errand, Hatch
from tablectl.live.keeper import Keeper


class LiveFloor:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self._queue: SimpleQueue[Errand | None] = SimpleQueue()
        self.hatch = Hatch(keeper, self._queue.put)
        self._stopping = False

    def run(self) -> None:
        while not self._stopping or not self._queue.empty():
            try:
                errand = self._queue.get(timeout=1)
            except Empty:
                errand = None
            self.hatch.serve(errand or Errand(lambda keeper: keeper.keep_time(idle=True), Future()))
        self._keeper.session.save()

    def stop(self) -> None:
        """Safe from any thread, and from a signal handler."""
        self._stopping = True
        self._queue.put(None)
