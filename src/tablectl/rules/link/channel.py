"""Numbered messages over a network that may lose, repeat or delay them.

A message is committed with the event that caused it, and kept until it is acknowledged. The receiver takes
messages only in order, so the highest number that it has taken acknowledges all before it.
"""

from collections.abc import Iterable
from typing import Generic, TypeVar

from msgspec import Struct

Message = TypeVar("Message")


class Outbox(Struct, Generic[Message], frozen=True):
    acknowledged: int = 0
    pending: tuple[Message, ...] = ()

    @property
    def has_sent(self) -> bool:
        return self.last > 0

    @property
    def last(self) -> int:
        return self.acknowledged + len(self.pending)

    def add(self, messages: Iterable[Message]) -> "Outbox[Message]":
        return Outbox(self.acknowledged, (*self.pending, *messages))

    def numbered(self) -> list[tuple[int, Message]]:
        return list(enumerate(self.pending, self.acknowledged + 1))

    def acknowledge(self, number: int) -> "Outbox[Message]":
        done = max(0, min(number - self.acknowledged, len(self.pending)))
        return Outbox(self.acknowledged + done, self.pending[done:])
