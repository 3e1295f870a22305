"""Key to screen with two overlays and 120 phones connected, against the same keys with none."""

import multiprocessing
import selectors
import socket
from collections import Counter
from contextlib import closing
from multiprocessing.connection import Connection
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.figures import Figure, latencies, percentile
from benchmarks.phones import PHONES
from benchmarks.timed_table import TimedSeat, at_a_table, deal
from tablectl.runtime.gateway import StateGateway
from tablectl.web.web_server import LOOPBACK, WebServer

HANDS = 6
# Two addresses, so that the overlays do not share a stream.
PAGES = ("/overlay", "/overlay/1", *("/",) * PHONES)
AT_MOST = 1.1
_TIMEOUT_SECONDS = 30


def measure() -> list[Figure]:
    alone: list[float] = []
    watched: list[float] = []
    # In this order, a machine that grows slower or quicker favours neither.
    for pages in ((), PAGES, PAGES, ()):
        (watched if pages else alone).extend(_keys(pages))
    return [
        *latencies("key to screen, unwatched", alone),
        *latencies(f"with 2 overlays and {PHONES} phones", watched),
        *(
            Figure(
                f"watched against unwatched, p{n}",
                percentile(watched, n) / percentile(alone, n),
                "x",
                AT_MOST,
            )
            for n in (50, 99)
        ),
    ]


def _keys(pages: tuple[str, ...]) -> list[float]:
    def work(seat: TimedSeat, gateway: StateGateway, data: Path) -> None:
        with closing(WebServer(data, 0, LOOPBACK)) as web_server:
            web_server.start(gateway)
            web_server.settled.wait()
            spawn = multiprocessing.get_context("spawn")
            ours, theirs = spawn.Pipe()
            watchers = spawn.Process(target=_watch, args=(urlsplit(web_server.url()).port, pages, theirs))
            watchers.start()
            try:
                _answer(ours)
                deal(seat, HANDS)
                ours.send(None)
                if pages and _answer(ours) < 2 * HANDS:
                    raise RuntimeError("An overlay did not follow the hands.")
            finally:
                watchers.kill()

    return at_a_table(work)[0].keys


def _answer(watchers: Connection) -> int:
    if not watchers.poll(_TIMEOUT_SECONDS):
        raise RuntimeError("The overlays and phones did not answer.")
    return int(watchers.recv())


def _watch(port: int, pages: tuple[str, ...], table: Connection) -> None:
    """In its own process. Says when all are connected, and at the end the fewest frames of an overlay."""
    selector, frames = selectors.DefaultSelector(), Counter[str]()
    selector.register(table, selectors.EVENT_READ)
    streams = {socket.create_connection((LOOPBACK, port)): page for page in pages}
    for stream, page in streams.items():
        stream.sendall(
            f"GET {page} HTTP/1.1\r\nHost: localhost\r\nAccept: text/event-stream\r\n\r\n".encode()
        )
        if not stream.recv(1 << 20).startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{page} was refused.")
        selector.register(stream, selectors.EVENT_READ)
    table.send(0)
    while not table.poll():
        for stream in streams.keys() & {key.fileobj for key, _ in selector.select()}:
            frames[streams[stream]] += stream.recv(1 << 20).count(b'"regions":{"overlay"')
    table.send(min(frames[page] for page in PAGES[:2]))
