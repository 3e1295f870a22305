"""The panel's lines, as docs/panel.md gives them. No I/O."""

import re
from binascii import crc32
from collections.abc import Mapping

from msgspec import Struct

from tablectl.devices.signals import Signal
from tablectl.files.table_settings import PanelSettings

VERSION = 1
LONGEST_LINE = 96
SEATS = 10
KEYPAD_ROWS = 4
COLUMNS = 8

LETTERS = {
    Signal.NONE: "-",
    Signal.IN_HAND: "i",
    Signal.FOLDED: "f",
    Signal.TO_ACT: "t",
    Signal.BUTTON: "d",
    Signal.SMALL_BLIND: "s",
    Signal.BIG_BLIND: "b",
    Signal.ALL_IN: "a",
    Signal.AWAY: "y",
    Signal.WINNER: "w",
    Signal.MUST_MOVE: "m",
    Signal.OUT: "o",
}

_FRAME = re.compile(rb"\$((\d+) ([ -#%-~]*))\*([0-9a-f]{8})\Z")
_REPORT = re.compile(r"(HERE|PRESS|HOLD) (\w+) (\d+) (\w+) (\d+) (\d+|-)")


class Report(Struct, frozen=True):
    # Echoed from the last SHOW that the panel heard, which dates the line by the host's own clock.
    session: str
    beat: int
    boot: str


class Here(Report, frozen=True):
    dropped: int
    stuck: int | None


class Press(Report, frozen=True):
    number: int
    contact: int
    hold: bool


class OtherVersion(Struct, frozen=True):
    version: int


def frame(*words: object, version: int = VERSION) -> bytes:
    body = " ".join(map(str, (version, *words))).encode()
    return b"$%s*%08x\n" % (body, crc32(body))


def show_line(
    session: str,
    beat: int,
    settings: PanelSettings,
    signals: Mapping[int, Signal],
    sound_number: int,
    sound: str | None,
) -> bytes:
    letters = "".join(LETTERS[signals.get(seat, Signal.NONE)] for seat in range(1, SEATS + 1))
    fitting = settings.leds_per_seat, settings.brightness, int(settings.buzzer)
    return frame("SHOW", session, beat, *fitting, letters, sound_number, sound or "-")


def ack_line(press: Press) -> bytes:
    return frame("ACK", press.boot, press.number)


class PanelCodec:
    def __init__(self) -> None:
        self._line = b""

    @property
    def pending(self) -> int:
        """How many bytes of an unfinished line are held."""
        return len(self._line)

    def feed(self, data: bytes) -> list[Here | Press | OtherVersion]:
        """The message of each valid line that `data` completes. The panel resends any that was damaged."""
        *lines, rest = re.split(rb"[\r\n]", self._line + data)
        self._line = rest[-LONGEST_LINE:]
        return [message for line in lines if (message := _read(line[-LONGEST_LINE:]))]


def _read(line: bytes) -> Here | Press | OtherVersion | None:
    framed = _FRAME.search(line)
    if not framed or crc32(framed[1]) != int(framed[4], 16):
        return None
    if int(framed[2]) != VERSION:
        return OtherVersion(int(framed[2]))
    report = _REPORT.fullmatch(framed[3].decode())
    if not report:
        return None
    verb, session, beat, boot, number, place = report.groups()
    contact = None if place == "-" else int(place)
    if verb == "HERE":
        return Here(session, int(beat), boot, int(number), contact)
    return None if contact is None else Press(session, int(beat), boot, int(number), contact, verb == "HOLD")
