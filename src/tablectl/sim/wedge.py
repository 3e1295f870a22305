"""A keyboard wedge, as the events of its Linux input device. They travel by a pty, which needs no root."""

from tablectl.devices.wedge.codec import EV_KEY, EV_SYN, EVENT, MAIN_KEYS, PRESSED
from tablectl.sim.line_reader import SimLineReader

_CODES = {character: code for code, character in MAIN_KEYS.items()}


class SimWedge(SimLineReader):
    def spell(self, uid: str) -> bytes:
        """Ten decimal digits hold four bytes, so a longer UID is cut, as real wedges cut it."""
        return typed(f"{int(uid[:8], 16):010}\n")


def typed(text: str) -> bytes:
    return b"".join(
        EVENT.pack(0, 0, EV_KEY, _CODES[character], value) + EVENT.pack(0, 0, EV_SYN, 0, 0)
        for character in text
        for value in (PRESSED, 0)
    )
