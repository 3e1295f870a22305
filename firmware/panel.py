"""The whole panel, one step at a time. It speaks only while the Pi does, so a closed port is left alone."""

from binascii import hexlify
from os import urandom
from time import ticks_diff, ticks_ms

import frames
import pins
from matrix import Matrix
from outbox import Outbox
from outputs import FAULT, LOOKS, SOUNDS, Buzzer, Lights

SILENCE_MS = 2000


class Panel:
    def __init__(self):
        self.matrix = Matrix()
        self._lights = Lights()
        self._buzzer = Buzzer()
        self._outbox = Outbox()
        self._decoder = frames.Decoder()
        self._boot = hexlify(urandom(4)).decode()
        # The ticks wrap, so they are added up into a time that does not.
        self._ticks, self._now = ticks_ms(), 0
        self._session = self._beat = self._sound = None
        self._silent_at = None

    def step(self, received):
        """Returns the bytes to send."""
        ticks = ticks_ms()
        self._now += ticks_diff(ticks, self._ticks)
        self._ticks, now = ticks, self._now
        outbox, dropped = self._outbox, self._outbox.dropped

        reply = b""
        for words in self._decoder.feed(received):
            reply = self._hear(words, now) or reply
        outbox.expire(now)
        for verb, contact in self.matrix.scan(now):
            outbox.add(verb, contact, now)
        if outbox.dropped != dropped:
            self._buzzer.play("lost", now)

        if self._silent_at is not None and now >= self._silent_at:
            self._silent_at = None
            self._lights.show(FAULT, now)
        press = None if self._silent_at is None else outbox.take(now)
        if press:
            reply += self._line(*press)
        self._lights.step(now)
        self._buzzer.step(now)
        return reply

    def rest_ms(self):
        """How long there is nothing to do, unless a contact moves or a byte comes."""
        now = self._now
        dues = (
            self.matrix.due(now),
            self._outbox.due(now),
            self._lights.due,
            self._buzzer.due,
            self._silent_at,
        )
        return max(1, min([due - now for due in dues if due is not None] + [SILENCE_MS]))

    def _hear(self, words, now):
        if words[0] != frames.VERSION:
            return frames.encode("VERSION")
        if len(words) == 4 and words[1] == "ACK" and words[2] == self._boot:
            self._outbox.acknowledge(words[3])
        elif len(words) == 10 and words[1] == "SHOW" and self._show(words[2:], now):
            return self._line("HERE", self._outbox.dropped, self.matrix.stuck(now))
        return None

    def _show(self, fields, now):
        session, beat, per_seat, brightness, buzzer, letters, sound_number, sound = fields
        if not (_within(per_seat, 8) and _within(brightness, 100) and len(letters) == pins.SEATS):
            return False
        if not all(letter in LOOKS for letter in letters):
            return False
        if session != self._session:
            self._outbox.change_host()
            self._sound = None
        self._session, self._beat, self._silent_at = session, beat, now + SILENCE_MS
        self._lights.fit(int(per_seat), int(brightness))
        self._lights.show(letters, now)
        self._buzzer.allowed = buzzer == "1"
        if sound in SOUNDS and sound_number != self._sound:
            self._sound = sound_number
            self._buzzer.play(sound, now)
        return True

    def _line(self, verb, *fields):
        return frames.encode(verb, self._session, self._beat, self._boot, *fields)


def _within(word, most):
    return word.isdigit() and int(word) <= most
