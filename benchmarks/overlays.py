"""Key to screen with two overlays and 120 phones connected, against the same keys with none."""

import selectors
from collections import Counter
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

from benchmarks import watching
from benchmarks.figures import Figure, latencies, percentile
from benchmarks.phones import PHONES
from benchmarks.timed_table import TimedSeat, at_a_table, deal
from tablectl.runtime.gateway import StateGateway

HANDS = 6
# Two addresses, so that the overlays do not share a stream.
PAGES = ("/overlay", "/overlay/1", *("/",) * PHONES)
AT_MOST = 1.1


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
        with watching.watched(gateway, data, partial(_watch, pages)) as (_, watchers):
            deal(seat, HANDS)
            watchers.send(None)
            if pages and watching.answer(watchers) < 2 * HANDS:
                raise RuntimeError("An overlay did not follow the hands.")

    return at_a_table(work)[0].keys


def _watch(pages: tuple[str, ...], port: int, table: Connection) -> None:
    """In its own process. Says when all are connected, and at the end the fewest frames of an overlay."""
    selector, frames = selectors.DefaultSelector(), Counter[str]()
    selector.register(table, selectors.EVENT_READ)
    streams = {watching.open_stream(port, page): page for page in pages}
    for stream, page in streams.items():
        if not stream.recv(1 << 20).startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{page} was refused.")
        selector.register(stream, selectors.EVENT_READ)
    table.send(0)
    while not table.poll():
        for stream in streams.keys() & {key.fileobj for key, _ in selector.select()}:
            frames[streams[stream]] += stream.recv(1 << 20).count(b'"regions":{"overlay"')
    table.send(min(frames[page] for page in PAGES[:2]))
