"""An Eccel Pepper C1 MUX, at its serial port."""

from collections import deque
from pathlib import Path
from zlib import crc32

from tablectl.devices.pepper.codec import (
    ISO_15693_BYTES,
    MOST_TAGS_A_SCAN,
    Command,
    PepperCodec,
    Reply,
    frame,
)
from tablectl.sim.pty_port import PtyPort
from tablectl.sim.reader_faults import Field

ANTENNAS = 8

# By the UID's length: the tag's type, then its SAK or DSFID. Any other is an Ultralight.
_TYPES = {4: b"\x04\x08", ISO_15693_BYTES: b"\x24\x00"}
_ULTRALIGHT = b"\x01\x00"
# A layer and a code. The real reader's numbers vary with the cause.
_ERROR = b"\x02\x01"


class SimPepper(PtyPort):
    """Set `deaf` for a reader that hears nothing, as in the second after a reboot."""

    def __init__(self, path: Path, field: Field) -> None:
        super().__init__(path)
        self.field = field
        self.deaf = False
        self.identity = f"Pepper_C1-MUX-{crc32(bytes(path)) >> 8:06X}"
        self.reboot()
        self.own_polling = False

    def reboot(self) -> None:
        """It forgets its antenna, and polls by itself, with events and text, until told to stop."""
        self.own_polling = True
        self.antenna = 1
        self._codec = PepperCodec()
        self._scanned: list[bytes] = []
        self._inventory: list[bytes] = []
        self._unsent: deque[bytes] = deque()

    def serve(self) -> bool:
        """Sends one piece a call, so that the host can read between the pieces of a split frame."""
        data = self.receive()
        for request in self._codec.feed(b"" if self.deaf else data):
            if request and request[0] != Reply.EVENT:
                self._answer(request[0], request[1:])
        if not self._unsent:
            return False
        self.send(self._unsent.popleft())
        return True

    def _answer(self, command: int, arguments: bytes) -> None:
        chatter = b""
        if self.own_polling:
            chatter = frame(bytes([Reply.EVENT, Command.SCAN])) + b'{"type":"polling"}\r\n'
        data = self._obey(command, arguments)
        reply = (
            bytes([Reply.FAILED, command]) + _ERROR if data is None else bytes([Reply.DONE, command]) + data
        )
        self._unsent += self.field.reader_faults.pieces(chatter + frame(reply))

    def _obey(self, command: int, arguments: bytes) -> bytes | None:
        match command, list(arguments):
            case Command.PING | Command.HALT, _:
                pass
            case Command.REBOOT, _:
                self.reboot()
            case Command.VERSION, _:
                return b"2.0 tablectl simulator"
            case Command.SETTINGS, [0]:
                return bytes([0, 1, 1, len(self.identity)]) + self.identity.encode()
            case Command.OWN_POLLING, [wanted]:
                self.own_polling = bool(wanted)
            case Command.ANTENNA, [antenna] if 1 <= antenna <= ANTENNAS:
                self.antenna = antenna
            case Command.SCAN, _:
                self._scanned = self._look()[:MOST_TAGS_A_SCAN]
                return bytes([len(self._scanned)])
            case Command.TAG, [index] if index < len(self._scanned):
                uid = self._scanned[index]
                return _TYPES.get(len(uid), _ULTRALIGHT) + uid
            case Command.ACTIVATE, [index] if index < len(self._scanned):
                pass
            case Command.INVENTORY, _:
                self._inventory = [uid for uid in self._look() if len(uid) == ISO_15693_BYTES]
                return self._next_in_inventory()
            case Command.INVENTORY_NEXT, _:
                return self._next_in_inventory()
            case _:
                return None
        return b""

    def _look(self) -> list[bytes]:
        uids = [bytes.fromhex(uid) for uid in self.field.look(self.antenna)]
        return [uid[::-1] if len(uid) == ISO_15693_BYTES else uid for uid in uids]

    def _next_in_inventory(self) -> bytes | None:
        if not self._inventory:
            return None
        return self._inventory.pop(0) + bytes([0, bool(self._inventory)])
