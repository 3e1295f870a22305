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
from tablectl.runtime.room.member import Member
from tablectl.runtime.session import Session
from tablectl.sim.box_dealer import BoxDealer
from tablectl.sim.processes.child import answer_requests


class TableActor:
    """What the parent process can ask of a table."""

    def __init__(self, runner: NightRunner, member: Member, seed: int) -> None:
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

    def _view(self) -> PublicView:
        view = self._runner.session.view()
        assert view
        return view


def main(connection: Connection, actor_type: type[TableActor], data: Path, seed: int) -> None:
    jobs: Inbox[tuple[Callable[[], object], Future[object]]] = Inbox()

    def ask(job: Callable[[], object]) -> object:
        answer: Future[object] = Future()
        jobs.put((job, answer))
        return answer.result()

    with Session(data) as session, closing(Member(data)) as member:
        runner = NightRunner(session, time.monotonic, random.SystemRandom())
        member.wake = lambda: jobs.put(None)
        requests = threading.Thread(
            target=answer_requests, args=(connection, actor_type(runner, member, seed), ask), daemon=True
        )
        requests.start()
        while requests.is_alive():
            asked = jobs.take(min(0.25, member.due - time.monotonic()))
            runner.keep_time(idle=False)
            if asked:
                asked[1].set_result(asked[0]())
            member.tick(runner)
