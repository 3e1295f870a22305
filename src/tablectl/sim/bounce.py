"""Switch contacts that bounce as they close and as they open."""

import random
from bisect import bisect_right

from tablectl.devices.debounce import Contact

LONGEST_BOUNCE_SECONDS = 0.008


class Contacts:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        # Where each contact is heading, and the moments at which it flips on the way.
        # Replaced whole on each change, since another thread may be reading it.
        self._moving: dict[Contact, tuple[bool, list[float]]] = {}

    def move(self, contact: Contact, closed: bool, now: float) -> bool:
        """Starts closing or opening a contact. Returns False if it was already going that way."""
        if closed == (contact in self._moving and self._moving[contact][0]):
            return False
        rng = self._rng
        flips = sorted(now + rng.random() * LONGEST_BOUNCE_SECONDS for _ in range(2 * rng.randint(1, 3)))
        moving = {other: way for other, way in self._moving.items() if way[0] or way[1][-1] > now}
        self._moving = moving | {contact: (closed, flips)}
        return True

    def closed(self, now: float) -> list[Contact]:
        ways = self._moving.items()
        return [
            contact for contact, (heading, flips) in ways if heading == (bisect_right(flips, now) % 2 == 0)
        ]

    def bouncing(self, now: float) -> bool:
        return any(flips[-1] > now for _, flips in self._moving.values())

    def untouched(self, column: int) -> bool:
        """A quick way to know that no contact of this column is closed."""
        return all(touched != column for _, touched in self._moving)
