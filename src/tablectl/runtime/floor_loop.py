"""The state thread of a floor with no table: it keeps the time, runs desk jobs and hears boxes."""

import os
import time
from concurrent.futures import Future

from tablectl.devices.thread_signals import Inbox
from tablectl.runtime.gateway import Job, StateGateway
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.notify import Notifier
from tablectl.runtime.room.network import Network


class LiveFloor:
    def __init__(self, runner: NightRunner, network: Network | None = None) -> None:
        self._runner, self._network = runner, network
        self._queue = Inbox[Job]()
        self.gateway = StateGateway(runner, self._queue.put, network)
        self._stopping = False

    def run(self) -> None:
        network, systemd, ticked = self._network, Notifier(os.environ), time.monotonic()
        if network:
            network.start(lambda: self._queue.put(None))
        systemd.ready()
        while not self._stopping or not self._queue.is_empty:
            if job := self._queue.take(self._seconds_free(ticked)):
                self.gateway.serve(job)
            if network:
                network.hear(self._runner)
            # A message alone only joins its batch, so that it costs the same in a room of any size.
            if (job and network) or not self._seconds_free(ticked):
                self.gateway.serve(Job(lambda runner: runner.keep_time(idle=True), Future()))
                if network:
                    network.tick(self._runner)
                    self.gateway.publish()
                ticked = time.monotonic()
                systemd.feed(ticked, ticked)
        systemd.stopping()
        self.gateway.odds.stop()
        self.gateway.broadcasts.close()
        self._runner.session.save()

    def stop(self) -> None:
        """Safe from any thread, and from a signal handler."""
        self._stopping = True
        self._queue.put(None)

    def _seconds_free(self, ticked: float) -> float:
        seconds = max(0.0, ticked + 1 - time.monotonic())
        return min(seconds, self._network.seconds_until_due()) if self._network else seconds
