"""Looks at a Pepper C1's antennas in turn, one request at a time, and never waits."""

from itertools import cycle

from tablectl.devices.arrivals import Arrivals
from tablectl.devices.driver import NEVER, Driver, Wiring
from tablectl.devices.inputs import Identified
from tablectl.devices.pepper.codec import PepperCodec, Reply, frame
from tablectl.devices.pepper.look import Look, look, named, rota
from tablectl.devices.serial_port import SerialPort
from tablectl.files.table_settings import PepperSettings

# From the start of one look to the next, at the least. An empty look is 3 ms of wire at 115200 baud.
LOOK_SECONDS = 0.008
REPLY_SECONDS = 0.5
# After damage on the line, the request is repeated this soon, unless its reply comes after all.
REPEAT_SECONDS = 0.015
# A reboot leaves it deaf for a second, which is two requests.
SILENCES_TO_REPORT = 3
REFUSALS_TO_REPORT = 3
SWAPPED = (
    "Another Pepper is in its socket, so its cards are ignored. Swap the plugs back. "
    "For a new Pepper, remove this one under Readers, keys and lights, and press Find."
)


class PepperReader(Driver):
    def __init__(self, settings: PepperSettings, wiring: Wiring) -> None:
        self._settings, self._post = settings, wiring.post
        self._has_answered = self._has_asked_name = self._is_another = False
        antennas = rota(settings.roles)
        self._rota = cycle(antennas)
        self._arrivals = {n: Arrivals(settings.name, n, settings.gone_after, wiring.post) for n in antennas}
        self._refusals = dict.fromkeys(antennas, 0)
        self._silences = 0
        self._codec = PepperCodec()
        self._stop_polling = True
        self._look: Look | None = None
        self._antenna = 0
        self._request = b""
        self._next_look_at = -NEVER if antennas else NEVER
        self._repeat_at = self._give_up_at = NEVER
        self._port = SerialPort(settings.port, settings.baud, dtr_rts=False)

    def poll(self, now: float) -> float:
        self._listen(now)
        if self._look and now >= self._give_up_at:
            self._look, self._stop_polling = None, True
            self._silences += 1
            self.problem = self._problem()
        if self._look and now >= self._repeat_at:
            self._send()
        if not self._look and now >= self._next_look_at:
            self._next_look_at = now + LOOK_SECONDS
            self._antenna = next(self._rota)
            self._look = look(
                self._antenna, stop_polling=self._stop_polling, only_antenna=len(self._settings.antennas) == 1
            )
            if self._needs_name():
                self._look, self._has_asked_name = named(self._take_name, self._look), True
            self._stop_polling = False
            self._advance(self._look, None, now)
        return min(self._repeat_at, self._give_up_at) if self._look else self._next_look_at

    def descriptors(self) -> tuple[int, ...]:
        return (self._port.fileno(),)

    def close(self) -> None:
        self._port.close()

    def _needs_name(self) -> bool:
        if self._settings.identity:
            return self._stop_polling
        # Only once, so that firmware that ignores the question still reads cards.
        return self._has_answered and not self._has_asked_name

    def _take_name(self, name: str) -> bool:
        self._is_another = self._settings.identity not in ("", name)
        if not self._settings.identity:
            self._post(Identified(self._settings.name, name))
        return not self._is_another

    def _listen(self, now: float) -> None:
        reply = None
        for payload in self._codec.feed(self._port.read()):
            if payload is None:
                self._repeat_at = min(self._repeat_at, now + REPEAT_SECONDS)
            elif payload[0] == Reply.EVENT:
                # It is polling by itself again, as it does after a reboot.
                self._stop_polling = True
            elif payload[0] in (Reply.DONE, Reply.FAILED) and payload[1:2] == self._request[:1]:
                reply = payload
        if reply and self._look:
            self._advance(self._look, reply[2:] if reply[0] == Reply.DONE else None, now)

    def _advance(self, current: Look, data: bytes | None, now: float) -> None:
        try:
            self._request = current.send(data)
        except StopIteration as end:
            self._finish(end.value, now)
        else:
            self._give_up_at = now + REPLY_SECONDS
            self._send()

    def _send(self) -> None:
        self._repeat_at = NEVER
        self._port.write(frame(self._request))

    def _finish(self, uids: list[str] | None, now: float) -> None:
        self._look, self._silences, self._has_answered = None, 0, True
        self._stop_polling |= self._is_another
        if uids is None:
            self._refusals[self._antenna] += 1
            self._stop_polling = True
        else:
            self._refusals[self._antenna] = 0
            self._arrivals[self._antenna].swept(uids, now)
        self.problem = self._problem()

    def _problem(self) -> str | None:
        if self._silences >= SILENCES_TO_REPORT:
            return (
                f"It does not answer at {self._settings.port}. Check its power and cable, "
                f"and that it is a Pepper C1 set to {self._settings.baud} baud."
            )
        if self._is_another:
            return SWAPPED
        if refused := [str(n) for n, times in self._refusals.items() if times >= REFUSALS_TO_REPORT]:
            return (
                f"It refuses to read antenna {', '.join(refused)}. Check that it is the MUX model, "
                "or list only the antennas that it has in the table settings."
            )
        return None
