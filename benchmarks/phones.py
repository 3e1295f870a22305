"""A live table with 120 phones on the players' page: its keys, and then a desk action's way to them all."""

import selectors
import socket
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

import httpx

from benchmarks.figures import Figure, latencies
from benchmarks.key_to_screen import timings
from benchmarks.timed_table import TimedSeat, at_a_table, deal
from benchmarks.watching import answer, open_stream, watched
from tablectl.files.house_file import load_house
from tablectl.model.commands import CheckIn, Desk, Start
from tablectl.rules.night import desk_view
from tablectl.runtime.gateway import StateGateway
from tablectl.runtime.night_runner import NightRunner
from tablectl.web.web_server import WebServer

PHONES, HANDS, BUSTS = 120, 6, 40
TARGET_MS = 250


def measure() -> list[Figure]:
    delays: list[float] = []

    def work(seat: TimedSeat, gateway: StateGateway, data: Path) -> None:
        with watched(gateway, data, _phones) as (web_server, room):
            deal(seat, HANDS)
            gateway.ask(_fill_the_room).result()
            delays.extend(_busts(web_server, gateway, room))

    seat, _ = at_a_table(work)
    return [*timings(seat), *latencies(f"bust to the last of {PHONES} phones", delays, TARGET_MS)]


def _fill_the_room(runner: NightRunner) -> None:
    runner.open_house(load_house("standard"))
    for number in range(PHONES):
        runner.submit(Desk(CheckIn(f"Player {number}")))
    runner.submit(Desk(Start()))


def _busts(web_server: WebServer, gateway: StateGateway, room: Connection) -> list[float]:
    delays = []
    with httpx.Client(base_url=web_server.url(), headers={"X-Tablectl": "1"}, trust_env=False) as desk:
        desk.post("/sign-in", data={"pin": web_server.access.new_pins().director}).raise_for_status()
        for number in range(BUSTS):
            assert gateway.latest.night
            # Busts send some players on their way to other tables, and those cannot be put out.
            name = next(p.name for p in desk_view(gateway.latest.night).players if p.status == "playing")
            # Uneven, so that busts meet the throttle at every point of its round.
            time.sleep(0.02 * (number % 10))
            room.send(f">{PHONES - number - 1} of {PHONES}<".encode())
            sent = time.monotonic()
            desk.post("/desk/do/out", data={"name": name}).raise_for_status()
            delays.append(answer(room) - sent)
    return delays


def _phones(port: int, room: Connection) -> None:
    """In a process of its own. Says when every phone has had a whole message with the words asked for."""
    selector = selectors.DefaultSelector()
    selector.register(room, selectors.EVENT_READ)
    unread: dict[socket.socket, bytes] = {}
    for _ in range(PHONES):
        phone = open_stream(port, "/")
        selector.register(phone, selectors.EVENT_READ)
        unread[phone] = b""
    words, waiting = b"data:", set(unread)
    with suppress(EOFError):
        while True:
            ready = [key.fileobj for key, _ in selector.select()]
            if room.poll():
                words, waiting = room.recv(), set(unread)
            for phone in unread.keys() & ready:
                whole, _, unread[phone] = (unread[phone] + phone.recv(1 << 20)).rpartition(b"\n\n")
                if phone in waiting and words in whole:
                    waiting.remove(phone)
                    if not waiting:
                        room.send(time.monotonic())
