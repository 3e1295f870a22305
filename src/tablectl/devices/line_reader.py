"""A card reader that prints one tag a line on a serial port."""

from typing import Protocol

from tablectl.devices.arrivals import Arrivals
from tablectl.devices.driver import NEVER, Driver, Wiring
from tablectl.devices.line_codec import LineCodec
from tablectl.devices.serial_port import SerialPort
from tablectl.files.table_settings import LineReaderSettings, WedgeSettings

# A reader prints a line in one go: what is still unfinished after this long is noise.
LINE_SECONDS = 0.25
# Many readers print a greeting when they start, which must not stand as a fault all night.
GARBAGE_SECONDS = 10.0


class TextPort(Protocol):
    def fileno(self) -> int: ...
    def read(self) -> bytes: ...
    def close(self) -> None: ...


class TextReader(Driver):
    """Any reader that sends tags as text. `check` tells the user what to check if that is garbled."""

    def __init__(
        self, settings: LineReaderSettings | WedgeSettings, wiring: Wiring, port: TextPort, check: str
    ) -> None:
        self._check = f"{check} and spelling ({settings.spelling})"
        self._codec = LineCodec(settings.spelling)
        self._arrivals = Arrivals(settings.name, 1, settings.gone_after, wiring.post)
        self._abandon_at = NEVER
        self._clear_problem_at = NEVER
        self._port = port

    def poll(self, now: float) -> float:
        if data := self._port.read():
            for uid in self._codec.feed(data):
                self._heard(uid, now)
            self._abandon_at = now + LINE_SECONDS if self._codec.pending else NEVER
        elif now >= self._abandon_at:
            self._abandon_at = NEVER
            if self._codec.abandon():
                self._heard(None, now)
        if now >= self._clear_problem_at:
            self.problem, self._clear_problem_at = None, NEVER
        return min(self._abandon_at, self._clear_problem_at)

    def descriptors(self) -> tuple[int, ...]:
        return (self._port.fileno(),)

    def close(self) -> None:
        self._port.close()

    def _heard(self, uid: str | None, now: float) -> None:
        if uid is None:
            self._clear_problem_at = now + GARBAGE_SECONDS
            self.problem = (
                "It sent something that is not a tag, so a card may have been missed. If this goes on, "
                f"check its {self._check}."
            )
            return
        self.problem, self._clear_problem_at = None, NEVER
        self._arrivals.heard(uid, now)


class LineReader(TextReader):
    def __init__(self, settings: LineReaderSettings, wiring: Wiring) -> None:
        super().__init__(
            settings, wiring, SerialPort(settings.port, settings.baud), f"cable, baud ({settings.baud})"
        )
