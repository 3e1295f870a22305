"""A process that does what it is asked, and may be killed. Only the simulation's cues pass this way."""

import multiprocessing
import signal
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection
from typing import Any

from tablectl.model.refusal import SetupError

_PATIENCE_SECONDS = 120


class Child:
    def __init__(self, name: str, main: Callable[..., None], *arguments: object) -> None:
        """`main` gets a connection first, and returns once that is closed."""
        self._name, context = name, multiprocessing.get_context("spawn")
        self._line, theirs = context.Pipe()
        self._process = context.Process(target=_run, args=(main, theirs, *arguments), name=name)
        self._process.start()
        self.pid = self._process.pid
        theirs.close()

    def cue(self, *cue: object) -> None:
        try:
            self._line.send(cue)
        except OSError:
            raise SetupError(f"The demo's {self._name} has stopped.") from None

    def answer(self) -> Any:
        try:
            if not self._line.poll(_PATIENCE_SECONDS):
                raise EOFError
            answer = self._line.recv()
        except (EOFError, OSError):
            raise SetupError(f"The demo's {self._name} has stopped.") from None
        if isinstance(answer, SetupError):
            raise answer
        return answer

    def ask(self, *cue: object) -> Any:
        self.cue(*cue)
        return self.answer()

    def kill(self) -> None:
        self._process.kill()
        self.close()

    def hang_up(self) -> None:
        self._line.close()

    def close(self) -> None:
        self.hang_up()
        self._process.join(10)
        self._process.kill()
        self._process.join()


def answer_cues(line: Connection, actor: object, ask: Callable[[Callable[[], object]], object]) -> None:
    """In the child: each cue names a method of `actor`, which `ask` runs on the night's own thread."""
    try:
        while True:
            name, *arguments = line.recv()
            try:
                line.send(ask(partial(getattr(actor, name), *arguments)))
            except SetupError as error:
                line.send(error)
    except (EOFError, OSError):
        return


def _run(main: Callable[..., None], line: Connection, *arguments: object) -> None:
    # Ctrl+C is for the parent, which then hangs up.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    main(line, *arguments)
