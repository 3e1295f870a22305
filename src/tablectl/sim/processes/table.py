"""A table's process: the real journal and link, with a dealer who gives commands."""

import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from pathlib import Path

from tablectl.live.keeper import Keeper
from tablectl.live.session import Session
from tablectl.night import Night
from tablectl.refusal import Refusal
from tablectl.sim.box_dealer import BoxDealer
from tablectl.sim.pipe import Weather
from tablectl.sim.processes.bad_wifi import FlakyMember
from tablectl.sim.processes.child import answer_cues
from tablectl.views import PublicView
from tablectl.waking import Inbox


class TableActor:
    def __init__(self, keeper: Keeper, member: FlakyMember, seed: int) -> None:
        self._keeper, self._member = keeper, member
        self._dealer = BoxDealer(self._view, keeper.submit, seed)

    def night(self) -> Night | None:
        return self._keeper.session.night

    def skip(self, seconds: float) -> None:
        self._keeper.zero -= seconds

    def take_turn(self) -> None:
        if self.night():
            with suppress(Refusal):
                self._dealer.take_turn()

    def set_weather(self, weather: Weather) -> None:
        self._member.wifi.weather = weather

    def _view(self) -> PublicView:
        view = self._keeper.session.view()
        assert view
        return view


def main(line: Connection, data: Path, seed: int) -> None:
    jobs: Inbox[tuple[Callable[[], object], Future[object]]] = Inbox()

    def ask(job: Callable[[], object]) -> object:
        answer: Future[object] = Future()
        jobs.put((job, answer))
        return answer.result()

    with Session(data) as session, closing(FlakyMember(data, seed)) as member:
        keeper = Keeper(session, time.monotonic, random.SystemRandom())
        member.wake = lambda: jobs.put(None)
        cues = threading.Thread(
            target=answer_cues, args=(line, TableActor(keeper, member, seed), ask), daemon=True
        )
        cues.start()
        while cues.is_alive():
            asked = jobs.take(min(0.25, member.due - time.monotonic()))
            keeper.keep_time(idle=False)
            if asked:
                asked[1].set_result(asked[0]())
            member.tick(keeper)
