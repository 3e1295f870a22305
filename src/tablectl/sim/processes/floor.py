"""The floor's process: the real desk, broker and link, with a simulated director."""

import os
import random
import threading
import time
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from pathlib import Path

from tablectl.model import commands
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal, SetupError
from tablectl.model.views import PublicView
from tablectl.rules.night import Night, desk_view, public_view
from tablectl.runtime.floor_loop import LiveFloor
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.room.host import LOOPBACK, Host
from tablectl.runtime.room.network import Network
from tablectl.runtime.session import Session
from tablectl.sim.director import SimDirector
from tablectl.sim.processes.child import answer_requests
from tablectl.web.web_server import WebServer


class FloorActor:
    """What the parent process can ask of the floor."""

    def __init__(self, runner: NightRunner, host: Host, web_server: WebServer, seed: int) -> None:
        self._runner, self._host, self._web_server = runner, host, web_server
        self._director = SimDirector(
            lambda: desk_view(self.night()), self.view, runner.submit, self.night().house, seed
        )
        self.check_in_players, self.start = self._director.check_in_players, self._director.start

    def night(self) -> Night:
        assert self._runner.session.night
        return self._runner.session.night

    def view(self) -> PublicView:
        return public_view(self.night())

    def invite(self, box: str) -> tuple[str, str]:
        """The floor's address, and a join code."""
        code = self._host.invite(box)
        if self._host.problem:
            raise SetupError(self._host.problem)
        return self._web_server.url(), code

    def answer_needs(self) -> PublicView:
        with suppress(Refusal):
            self._director.answer_needs()
            if self.view().clock.status == "paused":
                self._runner.submit(commands.Desk(commands.Resume()))
        return self.view()

    def finish(self) -> None:
        with suppress(Refusal):
            self._runner.submit(commands.Desk(commands.Finish()))

    def skip(self, seconds: float) -> None:
        self._runner.zero -= seconds


def main(connection: Connection, actor_type: type[FloorActor], data: Path, house: House, seed: int) -> None:
    host = Host(data)
    with (
        Session(data) as session,
        closing(WebServer(data, 0, LOOPBACK)) as web_server,
        closing(Network(data, host)) as network,
    ):
        runner = NightRunner(session, time.monotonic, random.Random(f"{seed} {os.getpid()}"), has_table=False)
        if not session.night:
            runner.open_house(house)
        live, actor = LiveFloor(runner, network), actor_type(runner, host, web_server, seed)
        web_server.start(live.gateway)
        web_server.settled.wait()

        def listen() -> None:
            try:
                answer_requests(connection, actor, lambda job: live.gateway.ask(lambda _: job()).result())
            finally:
                live.stop()

        threading.Thread(target=listen, name="requests", daemon=True).start()
        live.run()
