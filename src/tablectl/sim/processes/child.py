"""A child process that runs the simulation's requests. The game's own messages go by the broker."""

import multiprocessing
import signal
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.context import ForkServerContext, SpawnContext
from typing import Any

from tablectl.model.refusal import SetupError

_TIMEOUT_SECONDS = 120


class Child:
    # A benchmark that starts thousands of them forks them from a server instead.
    context: SpawnContext | ForkServerContext = multiprocessing.get_context("spawn")

    def __init__(self, name: str, main: Callable[..., None], *arguments: object) -> None:
        """`main` gets a connection first, and returns once that is closed."""
        self._name, context = name, self.context
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=_run, args=(main, theirs, *arguments), name=name)
        self._process.start()
        self.pid = self._process.pid
        theirs.close()

    def request(self, *request: object) -> None:
        try:
            self._connection.send(request)
        except OSError:
            raise SetupError(f"The demo's {self._name} has stopped.") from None

    def answer(self) -> Any:
        try:
            if not self._connection.poll(_TIMEOUT_SECONDS):
                raise EOFError
            answer = self._connection.recv()
        except (EOFError, OSError):
            raise SetupError(f"The demo's {self._name} has stopped.") from None
        if isinstance(answer, SetupError):
            raise answer
        return answer

    def ask(self, *request: object) -> Any:
        self.request(*request)
        return self.answer()

    def kill(self) -> None:
        self._process.kill()
        self.close()

    def disconnect(self) -> None:
        self._connection.close()

    def close(self) -> None:
        self.disconnect()
        self._process.join(10)
        self._process.kill()
        self._process.join()


def answer_requests(
    connection: Connection, actor: object, ask: Callable[[Callable[[], object]], object]
) -> None:
    """In the child: each request names a method of `actor`, which `ask` runs on the night's own thread."""
    try:
        while True:
            name, *arguments = connection.recv()
            try:
                connection.send(ask(partial(getattr(actor, name), *arguments)))
            except SetupError as error:
                connection.send(error)
    except (EOFError, OSError):
        return


def _run(main: Callable[..., None], connection: Connection, *arguments: object) -> None:
    # Ctrl+C is for the parent, which then closes the connection.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    main(connection, *arguments)
