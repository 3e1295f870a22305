"""Presses that the Pi has yet to acknowledge. Only the oldest is on the wire, which keeps their order."""

RESEND_MS = 50
STALE_MS = 3000
MOST_PRESSES = 32


class Outbox:
    def __init__(self):
        self._waiting = []
        self._number = 0
        self._sent_at = None
        self.dropped = 0

    def add(self, verb, contact, now):
        self._number += 1
        self._waiting.append((verb, self._number, contact, now))
        if len(self._waiting) > MOST_PRESSES:
            self._drop()

    def expire(self, now):
        if self._waiting and now - self._waiting[0][3] >= STALE_MS:
            self._drop()

    def change_host(self):
        # The old host may have played what was sent to it, and the new one cannot know.
        if self._sent_at is not None:
            self._drop()

    def acknowledge(self, number):
        if self._waiting and str(self._waiting[0][1]) == number:
            self._waiting.pop(0)
            self._sent_at = None

    def take(self, now):
        """The verb, number and contact to send now, if any."""
        if self._waiting and (self._sent_at is None or now - self._sent_at >= RESEND_MS):
            self._sent_at = now
            return self._waiting[0][:3]
        return None

    def due(self, now):
        return now + RESEND_MS if self._waiting else None

    def _drop(self):
        # All or none: 6 0 0 BET without its first key is a different bet.
        self.dropped += len(self._waiting)
        self._waiting, self._sent_at = [], None
