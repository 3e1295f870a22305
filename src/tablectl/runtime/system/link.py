"""The table's side of the socket. With no socket named, this computer is not a box, and nothing is asked."""

import socket
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import msgspec

from tablectl.model.refusal import Refusal
from tablectl.runtime.system.messages import AnyOperation, Look, Reply, Status

NOT_A_BOX = (
    "This computer is not a tablectl box, so its network, clock, drives and power are left alone. "
    "Use the computer's own settings."
)
SILENT = "The part of the box that changes its settings is not answering. Wait a minute, or restart the box."
_LOOK_SECONDS = 2.0
_PATIENCE_SECONDS = 90.0


class SystemLink:
    def __init__(self, path: Path | None) -> None:
        self._path, self.is_box = path, path is not None
        # As last heard, for pages and frames, which cannot wait. None while the service is silent.
        self.status: Status | None = None
        self._zone = ""
        self._stopping = threading.Event()

    def start(self) -> None:
        if self.is_box:
            threading.Thread(target=self._watch, name="system", daemon=True).start()

    def close(self) -> None:
        self._stopping.set()

    def ask(
        self, operation: AnyOperation, body: BinaryIO | None = None, patience: float = _PATIENCE_SECONDS
    ) -> Reply:
        """Raises `Refusal`."""
        if self._path is None:
            raise Refusal("not_a_box", NOT_A_BOX)
        try:
            with socket.socket(socket.AF_UNIX) as connection, connection.makefile("rb") as answers:
                connection.settimeout(patience)
                connection.connect(str(self._path))
                # It may refuse before it has read everything.
                with suppress(BrokenPipeError, ConnectionResetError):
                    connection.sendall(msgspec.json.encode(operation) + b"\n")
                    while body and (chunk := body.read(1 << 20)):
                        connection.sendall(chunk)
                reply = msgspec.json.decode(answers.readline(), type=Reply)
        except (OSError, msgspec.MsgspecError):
            self.status = None
            raise Refusal("system_silent", SILENT) from None
        if reply.status is None:
            raise Refusal("system_refused", reply.error)
        self.status = reply.status
        if reply.status.zone != self._zone:
            self._zone = reply.status.zone
            # The C library reads the time zone only when told to.
            time.tzset()
        return reply

    def _watch(self) -> None:
        while not self._stopping.is_set():
            with suppress(Refusal):
                self.ask(Look())
            self._stopping.wait(_LOOK_SECONDS)
