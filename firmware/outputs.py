"""The seat lights and the buzzer. Both keep their own time, so a blink costs the line nothing."""

import pins
from machine import Pin
from neopixel import NeoPixel

DARK = (0, 0, 0)
# By the letter on the wire: the colour, then milliseconds lit and dark in turn. None is steady.
LOOKS = {
    "-": (DARK, None),
    "i": ((60, 60, 60), None),  # in the hand
    "f": ((40, 0, 0), None),  # folded
    "t": ((0, 255, 0), (800, 200)),  # to act
    "d": ((255, 255, 255), None),  # dealer button
    "s": ((0, 200, 200), None),  # small blind
    "b": ((0, 0, 255), None),  # big blind
    "a": ((255, 0, 0), (500, 500)),  # all in
    "y": ((120, 40, 0), (300, 2700)),  # away
    "w": ((255, 180, 0), (125, 125)),  # winner
    "m": ((255, 0, 255), (150, 150, 150, 550)),  # must move
    "o": ((255, 0, 0), None),  # out
    "!": ((255, 0, 0), (100, 100, 100, 100, 100, 1500)),  # the Pi is silent
}
FAULT = "!" * pins.SEATS
# Milliseconds on and off in turn.
SOUNDS = {"tick": (40,), "time": (600,), "floor": (150, 100, 150, 100, 150), "lost": (400, 100, 400)}


def _beat(rhythm, elapsed):
    """Whether it is on, that far in, and for how much longer. The latter is None once it is over."""
    for place, length in enumerate(rhythm):
        if elapsed < length:
            return place % 2 == 0, length - elapsed
        elapsed -= length
    return False, None


class Lights:
    def __init__(self):
        # Until the Pi says otherwise: the usual strip, dim enough for any supply.
        self._per_seat, self._brightness = 3, 10
        self._strip = self._new_strip()
        self._letters = FAULT
        self._since = [0] * pins.SEATS
        self._colours = None
        self.due = 0

    def fit(self, per_seat, brightness):
        if (per_seat, brightness) != (self._per_seat, self._brightness):
            # Pixels past the end of a shorter strip would keep their last colour.
            self._paint([DARK] * pins.SEATS)
            self._per_seat, self._brightness = per_seat, brightness
            self._strip, self._colours, self.due = self._new_strip(), None, 0

    def show(self, letters, now):
        for seat in range(pins.SEATS):
            if letters[seat] != self._letters[seat]:
                self._since[seat], self.due = now, now
        self._letters = letters

    def step(self, now):
        if self.due is None or now < self.due:
            return
        colours, self.due = [], None
        for seat, letter in enumerate(self._letters):
            colour, rhythm = LOOKS[letter]
            lit = True
            if rhythm:
                lit, left = _beat(rhythm, (now - self._since[seat]) % sum(rhythm))
                if self.due is None or now + left < self.due:
                    self.due = now + left
            colours.append(colour if lit else DARK)
        if colours != self._colours:
            self._paint(colours)

    def _new_strip(self):
        return NeoPixel(Pin(pins.PIXELS, Pin.OUT), pins.SEATS * self._per_seat)

    def _paint(self, colours):
        self._colours = colours
        for seat, colour in enumerate(colours):
            # Rounded up, so that a dim colour never goes out.
            dimmed = tuple((part * self._brightness + 99) // 100 for part in colour)
            for pixel in range(seat * self._per_seat, (seat + 1) * self._per_seat):
                self._strip[pixel] = dimmed
        if self._per_seat:
            self._strip.write()


class Buzzer:
    def __init__(self):
        self._pin = Pin(pins.BUZZER, Pin.OUT, value=0)
        self._rhythm, self._since = (), 0
        self.allowed = False
        self.due = None

    def play(self, sound, now):
        if self.allowed:
            self._rhythm, self._since = SOUNDS[sound], now

    def step(self, now):
        on, left = _beat(self._rhythm, now - self._since)
        self._pin.value(on)
        self.due = None if left is None else now + left
