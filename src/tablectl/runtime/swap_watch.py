"""Notices a shoe's reader and a muck's that are in each other's sockets."""

from tablectl.model.card import Card
from tablectl.model.commands import Scans, Sense

SWAPPED = "A whole deal was read at the muck, not the shoe. If their plugs are swapped, swap them back."


class SwapWatch:
    """Make a new one whenever a reader may have been plugged in."""

    def __init__(self) -> None:
        self._at_shoe: set[Card] = set()
        self._at_muck: set[Card] = set()

    def key_pressed(self) -> None:
        """No key comes in the middle of a deal."""
        self._at_muck.clear()

    def is_a_deal_at_the_muck(self, reading: Scans | Sense, players: int) -> bool:
        deal = 2 * max(2, players)
        if isinstance(reading, Scans):
            self._at_shoe.update(each.card for each in reading.scans)
            self._at_muck.clear()
        # Once the shoe has read a deal, so many cards at the muck are only the last hand being cleared.
        elif reading.place == "muck" and len(self._at_shoe) < deal:
            self._at_muck.add(reading.scan.card)
            return len(self._at_muck) >= deal
        return False
