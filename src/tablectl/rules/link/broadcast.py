"""What a floor and a table's own box say about a broadcast. It holds no card, and not the secret address."""

from msgspec import Struct


class BroadcastOrder(Struct, frozen=True):
    on: bool
    minutes: int
    # SHA-256 of the address's secret.
    digest: str
    # How often the director has asked for the last hand to be closed.
    closes: int


class BroadcastReport(Struct, frozen=True):
    order: BroadcastOrder
    # The box's own pages. Empty while they are closed to the room.
    url: str
