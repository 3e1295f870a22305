"""The one thread of a floor that has no table: it keeps the time, runs the desk's errands and hears boxes."""

import os
import time
from concurrent.futures import Future

from tablectl.live.hatch import Errand, Hatch
from tablectl.live.keeper import Keeper
from tablectl.live.network import Network
from tablectl.live.notify import Notifier
from tablectl.waking import Inbox


class LiveFloor:
    def __init__(self, keeper: Keeper, network: Network | None = None) -> None:
        self._keeper, self._network = keeper, network
        self._queue = Inbox[Errand]()
        self.hatch = Hatch(keeper, self._queue.put, network)
        self._stopping = False

    def run(self) -> None:
        network, systemd, ticked = self._network, Notifier(os.environ), time.monotonic()
        if network:
            network.start(lambda: self._queue.put(None))
        systemd.ready()
        while not self._stopping or not self._queue.is_empty:
            if errand := self._queue.take(self._seconds_free(ticked)):
                self.hatch.serve(errand)
            if network:
                network.hear(self._keeper)
            # A message alone only joins its batch, so that it costs the same in a room of any size.
            if (errand and network) or not self._seconds_free(ticked):
                self.hatch.serve(Errand(lambda keeper: keeper.keep_time(idle=True), Future()))
                if network:
                    network.tick(self._keeper)
                    self.hatch.publish()
                ticked = time.monotonic()
                systemd.feed(ticked, ticked)
        systemd.stopping()
        self._keeper.session.save()

    def stop(self) -> None:
        """Safe from any thread, and from a signal handler."""
        self._stopping = True
        self._queue.put(None)

    def _seconds_free(self, ticked: float) -> float:
        seconds = max(0.0, ticked + 1 - time.monotonic())
        return min(seconds, self._network.seconds_until_due()) if self._network else seconds
