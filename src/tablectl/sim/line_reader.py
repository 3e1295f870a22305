"""A line reader, as an Arduino with an RFID board would be."""

from tablectl.sim.pty_port import PtyPort


class SimLineReader(PtyPort):
    def present(self, uid: str) -> None:
        self.send(bytes.fromhex(uid).hex(" ").upper().encode() + b"\r\n")
