"""The floor's process: the real desk, broker and link, with a simulated director."""

import os
import random
import signal
import threading
import time
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from pathlib import Path

from tablectl import commands
from tablectl.houses.settings import House
from tablectl.live.floor_loop import LiveFloor
from tablectl.live.host import LOOPBACK
from tablectl.live.keeper import Keeper
from tablectl.live.network import Network
from tablectl.live.session import Session
from tablectl.night import Night, desk_view, public_view
from tablectl.refusal import Refusal, SetupError
from tablectl.sim.director import SimDirector
from tablectl.sim.pipe import Weather
from tablectl.sim.processes.bad_wifi import FlakyHost
from tablectl.sim.processes.child import answer_cues
from tablectl.views import PublicView
from tablectl.web.door import Door


class FloorActor:
    def __init__(self, keeper: Keeper, host: FlakyHost, door: Door, seed: int) -> None:
        self._keeper, self._host, self._door = keeper, host, door
        self._director = SimDirector(
            lambda: desk_view(self.night()), self.view, keeper.submit, self.night().house, seed
        )
        self.open_doors, self.start = self._director.open_doors, self._director.start

    def night(self) -> Night:
        assert self._keeper.session.night
        return self._keeper.session.night

    def view(self) -> PublicView:
        return public_view(self.night())

    def invite(self, box: str) -> tuple[str, str]:
        """The floor's address, and a join code."""
        code = self._host.invite(box)
        if self._host.problem:
            raise SetupError(self._host.problem)
        return self._door.url(), code

    def attend(self) -> PublicView:
        with suppress(Refusal):
            self._director.attend()
            if self.view().clock.status == "paused":
                self._keeper.submit(commands.Desk(commands.Resume()))
        return self.view()

    def finish(self) -> None:
        with suppress(Refusal):
            self._keeper.submit(commands.Desk(commands.Finish()))

    def skip(self, seconds: float) -> None:
        self._keeper.zero -= seconds

    def set_weather(self, weather: Weather) -> None:
        self._host.wifi.weather = weather

    def kill_broker(self) -> None:
        if (broker := self._host.broker) and broker.is_running:
            os.kill(broker.pid, signal.SIGKILL)


def main(line: Connection, data: Path, house: House, seed: int) -> None:
    host = FlakyHost(data, seed)
    with (
        Session(data) as session,
        closing(Door(data, 0, LOOPBACK)) as door,
        closing(Network(data, host)) as network,
    ):
        keeper = Keeper(session, time.monotonic, random.Random(f"{seed} {os.getpid()}"), has_table=False)
        if not session.night:
            keeper.open_house(house)
        live, actor = LiveFloor(keeper, network), FloorActor(keeper, host, door, seed)
        door.start(live.hatch)
        door.settled.wait()

        def listen() -> None:
            try:
                answer_cues(line, actor, lambda job: live.hatch.ask(lambda _: job()).result())
            finally:
                live.stop()

        threading.Thread(target=listen, name="cues", daemon=True).start()
        live.run()
