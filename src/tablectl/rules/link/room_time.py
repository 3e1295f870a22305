"""The floor's time, as a box works it out from the round trips of its own messages."""

from collections import deque

# Over so many beats, two crystals drift apart by a few milliseconds.
_TRIPS_KEPT = 60
_DRIFT = 20


class RoomTime:
    """The floor read its clock between a table's message and its answer, which bounds the offset.

    The bounds of many trips close in on it, from the quickest way up and the quickest way down.
    """

    def __init__(self) -> None:
        self._bounds: deque[tuple[float, float]] = deque(maxlen=_TRIPS_KEPT)

    def offset(self, floors: int, own: float, trip: int) -> float:
        """The floor's time less this box's, in milliseconds, with one more answer taken into account."""
        least = floors - own
        self._bounds.append((least, least + trip))
        while True:
            low, high = max(each[0] for each in self._bounds), min(each[1] for each in self._bounds)
            if low <= high + _DRIFT:
                return (low + high) / 2
            # The floor's time has jumped, so the older trips say nothing of it.
            self._bounds.popleft()
