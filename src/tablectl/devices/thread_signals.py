"""How one thread wakes another, or a signal handler wakes the thread that it interrupted.

The standard library's will not do. A handler that sets an `Event` deadlocks if its thread was using it,
and on Python 3.11 `SimpleQueue.get` can wait for ever when its timeout is a few microseconds.
"""

import threading
from collections import deque
from contextlib import suppress
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Wakeup:
    def __init__(self) -> None:
        self._quiet = threading.Lock()
        self._quiet.acquire()

    @property
    def is_ringing(self) -> bool:
        return not self._quiet.locked()

    def ring(self) -> None:
        with suppress(RuntimeError):
            self._quiet.release()

    def answer(self, seconds: float = 0) -> bool:
        """Waits up to `seconds` for `ring`, and says whether it was called. Clears all earlier calls."""
        return self._quiet.acquire(timeout=max(0.0, seconds))


class Inbox(Generic[Item]):
    """Anyone may put, and one thread takes. Putting None only wakes that thread."""

    def __init__(self) -> None:
        self._items: deque[Item | None] = deque()
        self._wakeup = Wakeup()

    @property
    def is_empty(self) -> bool:
        return not self._items

    def put(self, item: Item | None) -> None:
        self._items.append(item)
        self._wakeup.ring()

    def take(self, seconds: float) -> Item | None:
        """None if nothing comes in that time."""
        # Or the ring for an item that is already taken would cut the wait short.
        self._wakeup.answer()
        if not self._items:
            self._wakeup.answer(seconds)
        return self._items.popleft() if self._items else None
