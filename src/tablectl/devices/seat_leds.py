"""One plain LED a seat, on GPIO pins."""

from tablectl.devices.driver import NEVER, Driver, Wiring
from tablectl.devices.signals import Shown, Signal, seat_signals
from tablectl.files.table_settings import PlainLedSettings

BEAT_SECONDS = 0.125
# One character a beat, repeating. Only the seat to act is lit steadily, so it stands out from across the
# table, and every blink starts lit, so that it shows at once.
PATTERNS = {
    Signal.NONE: ".",
    Signal.FOLDED: ".",
    Signal.TO_ACT: "#",
    Signal.WINNER: "#..",
    Signal.ALL_IN: "####....",
    Signal.BUTTON: "########................",
    Signal.IN_HAND: "#.......................",
    Signal.SMALL_BLIND: "#..#....................",
    Signal.BIG_BLIND: "#..#..#.................",
    Signal.AWAY: "######..#...............................",
    Signal.MUST_MOVE: "#.#.#.######....",
    Signal.OUT: "##############..",
}


def blink(signal: Signal, since: float, now: float) -> tuple[bool, float]:
    """Whether an LED that has shown `signal` since then is lit now, and when that next changes."""
    pattern = PATTERNS[signal]
    # The margin keeps rounding from putting the very start of a beat into the one before.
    beats = int((now - since) / BEAT_SECONDS + 1e-6)
    place = beats % len(pattern)
    lit = pattern[place] == "#"
    change = (pattern * 2).find("." if lit else "#", place)
    return lit, NEVER if change < 0 else since + (beats + change - place) * BEAT_SECONDS


class SeatLeds(Driver):
    def __init__(self, settings: PlainLedSettings, wiring: Wiring) -> None:
        self._active_low = settings.active_low
        self._pins = dict(enumerate(wiring.gpio.claim(settings.pins), start=1))
        self._signals = dict.fromkeys(self._pins, Signal.NONE)
        self._since: dict[int, float] = {}
        self._due = dict.fromkeys(self._pins, NEVER)
        for pin in self._pins.values():
            pin.output_with_state(self._active_low)

    def show(self, shown: Shown) -> None:
        signals = seat_signals(shown)
        for seat, old in self._signals.items():
            if (new := signals.get(seat, Signal.NONE)) is not old:
                self._signals[seat], self._due[seat] = new, -NEVER
                self._since.pop(seat, None)

    def poll(self, now: float) -> float:
        for seat, due in self._due.items():
            if now >= due:
                lit, self._due[seat] = blink(self._signals[seat], self._since.setdefault(seat, now), now)
                self._pins[seat].state = lit != self._active_low
        return min(self._due.values(), default=NEVER)

    def close(self) -> None:
        for pin in self._pins.values():
            pin.state = self._active_low
            pin.close()
