"""A timed table's web pages, watched from another process, which has its own interpreter."""

import multiprocessing
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from multiprocessing.connection import Connection
from pathlib import Path
from urllib.parse import urlsplit

from tablectl.runtime.gateway import StateGateway
from tablectl.web.web_server import LOOPBACK, WebServer

_TIMEOUT_SECONDS = 30


@contextmanager
def watched(
    gateway: StateGateway, data: Path, watch: Callable[[int, Connection], None]
) -> Iterator[tuple[WebServer, Connection]]:
    """`watch` is given the port and a pipe, on which it first says that its streams are open."""
    with closing(WebServer(data, 0, LOOPBACK)) as web_server:
        web_server.start(gateway)
        web_server.settled.wait()
        spawn = multiprocessing.get_context("spawn")
        ours, theirs = spawn.Pipe()
        watchers = spawn.Process(target=watch, args=(urlsplit(web_server.url()).port, theirs))
        watchers.start()
        try:
            answer(ours)
            yield web_server, ours
        finally:
            watchers.kill()


def answer(watchers: Connection) -> float:
    if not watchers.poll(_TIMEOUT_SECONDS):
        raise RuntimeError("The watchers did not answer.")
    return watchers.recv()


def open_stream(port: int, page: str) -> socket.socket:
    stream = socket.create_connection((LOOPBACK, port))
    stream.sendall(f"GET {page} HTTP/1.1\r\nHost: localhost\r\nAccept: text/event-stream\r\n\r\n".encode())
    return stream
