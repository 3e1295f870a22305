"""The panel's driver. It resends the lights until they are acknowledged, and takes each press once."""

import secrets
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from tablectl.devices.driver import NEVER, Driver, Wiring
from tablectl.devices.inputs import Button, KeyHold, KeyPress, SeatPress
from tablectl.devices.panel import codec
from tablectl.devices.panel.codec import COLUMNS, KEYPAD_ROWS, SEATS, Here, OtherVersion, Press
from tablectl.devices.serial_port import SerialPort
from tablectl.devices.signals import Shown, seat_signals
from tablectl.files.table_settings import PanelSettings
from tablectl.model.keymap import KeyMap
from tablectl.model.keys import Key
from tablectl.model.refusal import SetupError
from tablectl.model.views import TableView

BEAT_SECONDS = 0.5
RESEND_SECONDS = 0.05
SILENCE_SECONDS = 2.0
# A line that echoes an older beat has lain in a buffer while this program was stopped.
FRESH_SECONDS = 3.0
NOTICE_SECONDS = 10.0
WARNING_SECONDS = 5

BUTTONS: tuple[Button, ...] = ("fold", "call", "floor")
# USB serial ignores the rate, but 1200 would restart a Pico into its boot loader.
_BAUD = 115_200
_SILENT = "The panel does not answer. Replug it, and check its port and that its firmware is installed."
_DROPPED = "Some presses may not have arrived. Check the screen, and key again what is missing."


@dataclass
class _Session:
    name: str = field(default_factory=lambda: secrets.token_hex(4))
    beat: int = 0
    sounds: int = 0
    # Of the panel's present power-up.
    boot: str | None = None
    last_press: int = 0
    dropped: int | None = None


# A replug makes a new driver on the same wiring. The session has to outlive the old one, or a press whose
# acknowledgement went with the cable could only be doubled or thrown away.
_sessions: WeakKeyDictionary[Wiring, _Session] = WeakKeyDictionary()


class Panel(Driver):
    def __init__(self, settings: PanelSettings, keymap: KeyMap, wiring: Wiring) -> None:
        if len(keymap.rows) > KEYPAD_ROWS or any(len(row) > COLUMNS for row in keymap.rows):
            raise SetupError(
                f"The panel's keypad has {KEYPAD_ROWS} rows of {COLUMNS} keys. Make the key map fit it."
            )
        self._settings = settings
        self._post = wiring.post
        self._meanings = _meanings(keymap)
        self._session = _sessions.setdefault(wiring, _Session())
        self._codec = codec.PanelCodec()
        self._table: TableView | None = None
        self._signals = seat_signals(None)
        self._sound: str | None = None
        self._sent: dict[int, float] = {}
        self._due = -NEVER
        self._changed = False
        # Silence counts from the first unanswered question, so a pause of our own is not the panel's fault.
        self._asked_at = NEVER
        self._version = codec.VERSION
        self._stuck: Key | tuple[int, Button] | None = None
        self._notice_until = -NEVER
        self._port = SerialPort(settings.port, _BAUD)

    def show(self, shown: Shown) -> None:
        table = shown if isinstance(shown, TableView) else None
        signals, sound = seat_signals(shown), _sound(self._table, table)
        if sound:
            self._sound = sound
            self._session.sounds += 1
        self._changed |= bool(sound) or signals != self._signals
        self._table, self._signals = table, signals

    def poll(self, now: float) -> float:
        self._sent = {beat: at for beat, at in self._sent.items() if now - at < FRESH_SECONDS}
        for message in self._codec.feed(self._port.read()):
            if isinstance(message, OtherVersion):
                self._version = message.version
            elif message.session == self._session.name:
                self._version, self._asked_at = codec.VERSION, NEVER
                if message.beat in self._sent:
                    self._hear(message, now)
        if self._changed or now >= self._due:
            self._send(now)
        self.problem = self._problem(now)
        return self._due

    def descriptors(self) -> tuple[int, ...]:
        return (self._port.fileno(),)

    def close(self) -> None:
        self._port.close()

    def _send(self, now: float) -> None:
        session = self._session
        session.beat += 1
        self._sent[session.beat] = now
        self._asked_at = min(self._asked_at, now)
        silent = now - self._asked_at >= SILENCE_SECONDS
        if silent:
            # A warning that came late would be taken for a new one.
            self._sound = None
        self._changed, self._due = False, now + (BEAT_SECONDS if silent else RESEND_SECONDS)
        self._port.write(
            codec.show_line(
                session.name, session.beat, self._settings, self._signals, session.sounds, self._sound
            )
        )

    def _hear(self, report: Here | Press, now: float) -> None:
        session = self._session
        if report.boot != session.boot:
            if session.boot is not None:
                # Presses that were waiting went with its memory, so it cannot count them as dropped.
                self._notice_until = now + NOTICE_SECONDS
            session.boot, session.last_press, session.dropped = report.boot, 0, None
        if isinstance(report, Press):
            if report.number > session.last_press:
                session.last_press = report.number
                self._play(report, now)
            self._port.write(codec.ack_line(report))
            return
        if session.dropped is not None and report.dropped > session.dropped:
            self._notice_until = now + NOTICE_SECONDS
        session.dropped = report.dropped
        self._stuck = None if report.stuck is None else self._meanings.get(report.stuck)
        if report.beat == session.beat and not self._changed:
            self._sound, self._due = None, self._sent[report.beat] + BEAT_SECONDS

    def _play(self, press: Press, now: float) -> None:
        meaning = self._meanings.get(press.contact)
        if isinstance(meaning, Key):
            self._post(KeyHold(meaning, now) if press.hold else KeyPress(meaning, now))
        elif meaning and not press.hold:
            self._post(SeatPress(*meaning, now))

    def _problem(self, now: float) -> str | None:
        if self._version != codec.VERSION:
            return (
                f"The panel speaks protocol {self._version}, and this box speaks {codec.VERSION}. "
                "Flash the panel with the firmware that came with this version of tablectl."
            )
        if now - self._asked_at >= SILENCE_SECONDS:
            return _SILENT
        if now < self._notice_until:
            return _DROPPED
        if isinstance(self._stuck, tuple):
            return f"Stuck down: seat {self._stuck[0]}'s {self._stuck[1]} button. Lift whatever lies on it."
        if self._stuck is not None:
            return f"Stuck down: {self._stuck}. Lift whatever lies on the keypad, or free the key."
        return None


def _meanings(keymap: KeyMap) -> dict[int, Key | tuple[int, Button]]:
    """The key or seat button at each contact, which is numbered 8 * row + column."""
    meanings: dict[int, Key | tuple[int, Button]] = {
        COLUMNS * row + column: key for row, keys in enumerate(keymap.rows) for column, key in enumerate(keys)
    }
    buttons = ((seat, button) for seat in range(1, SEATS + 1) for button in BUTTONS)
    meanings.update(enumerate(buttons, start=KEYPAD_ROWS * COLUMNS))
    return meanings


def _sound(before: TableView | None, after: TableView | None) -> str | None:
    if before is None or after is None:
        return None
    if before.floor_call is None and after.floor_call is not None:
        return "floor"
    left = after.shot_clock_seconds
    if left is not None and 0 <= left <= WARNING_SECONDS and left < (before.shot_clock_seconds or 0):
        return "tick" if left else "time"
    return None
