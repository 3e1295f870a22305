"""A line reader, as an Arduino with an RFID board would be."""

import select
from collections import deque
from pathlib import Path

from tablectl.sim.pty_port import PtyPort
from tablectl.sim.reader_faults import Field


class SimLineReader(PtyPort):
    def __init__(self, path: Path, field: Field | None = None) -> None:
        super().__init__(path)
        self.field = field or Field()
        self._unsent: deque[bytes] = deque()

    def present(self, uid: str) -> None:
        """One card passes. The rest of a split line waits for `serve`."""
        passing = Field(self.field.reader_faults)
        passing.put(uid)
        self._print(passing.look())

    def repeat_resting(self) -> None:
        """Prints the tags in the field again, as readers do, unless the host has yet to read the last."""
        if self._ends and not self._unsent and not select.select([self._ends[1]], [], [], 0)[0]:
            self._print(self.field.look())

    def serve(self) -> bool:
        self.receive()
        if not self._unsent:
            return False
        self.send(self._unsent.popleft())
        return True

    def spell(self, uid: str) -> bytes:
        return bytes.fromhex(uid).hex(" ").upper().encode() + b"\r\n"

    def _print(self, uids: list[str]) -> None:
        # Only a split parts the bytes, so a host that opens the port never joins in mid-line.
        runs = [b""]
        for uid in uids:
            first, *rest = self.field.reader_faults.pieces(self.spell(uid))
            runs[-1] += first
            runs += rest
        if uids:
            self._unsent += runs
            self.serve()
