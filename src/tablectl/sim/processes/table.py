"""A table's process: the real journal and link, with a dealer who gives commands."""

import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from pathlib import Path

from tablectl.devices.thread_signals import Inbox
from tablectl.model.refusal import Refusal
from tablectl.model.views import PublicView
from tablectl.rules.night import Night
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.session import Session
from tablectl.sim.box_dealer import BoxDealer
from tablectl.sim.pipe import NetworkFaults
from tablectl.sim.processes.bad_wifi import FlakyMember
from tablectl.sim.processes.child import answer_requests


class TableActor:
    def __init__(self, runner: NightRunner, member: FlakyMember, seed: int) -> None:
        self._runner, self._member = runner, member
        self._dealer = BoxDealer(self._view, runner.submit, seed)

    def night(self) -> Night | None:
        return self._runner.session.night

    def skip(self, seconds: float) -> None:
        self._runner.zero -= seconds

    def take_turn(self) -> None:
        if self.night():
            with suppress(Refusal):
                self._dealer.take_turn()

    def set_network_faults(self, network_faults: NetworkFaults) -> None:
        self._member.wifi.network_faults = network_faults

    def _view(self) -> PublicView:
        view = self._runner.session.view()
        assert view
        return view


def main(connection: Connection, data: Path, seed: int) -> None:
    jobs: Inbox[tuple[Callable[[], object], Future[object]]] = Inbox()

    def ask(job: Callable[[], object]) -> object:
        answer: Future[object] = Future()
        jobs.put((job, answer))
        return answer.result()

    with Session(data) as session, closing(FlakyMember(data, seed)) as member:
        runner = NightRunner(session, time.monotonic, random.SystemRandom())
        member.wake = lambda: jobs.put(None)
        requests = threading.Thread(
            target=answer_requests, args=(connection, TableActor(runner, member, seed), ask), daemon=True
        )
        requests.start()
        while requests.is_alive():
            asked = jobs.take(min(0.25, member.due - time.monotonic()))
            runner.keep_time(idle=False)
            if asked:
                asked[1].set_result(asked[0]())
            member.tick(runner)
