"""One line of the night's history, as the director sees it (M1). It holds no hidden card."""

from typing import Literal

from tablectl.model.card import Card
from tablectl.model.money import MoneyKind
from tablectl.model.views import View

HistoryKind = MoneyKind | Literal[
    "earlier-out",
    "check-in", "out", "bounty", "count", "round", "high-hand", "certificate", "deal", "finish", "correction"
]  # fmt: skip


class HistoryLine(View, frozen=True, kw_only=True):
    kind: HistoryKind
    # Tells it from the others of its kind: an entry's number, a round, a ticket, or a certificate's place.
    number: int
    title: str
    names: tuple[str, ...] = ()
    # Money, or for a count or a round, chips.
    amount: int | None = None
    detail: str = ""
    # By the night's own time, and as a time of day if the box knew it.
    at: int = 0
    time: str = ""
    by: str = ""
    cards: tuple[Card, ...] = ()
    # What its player has been counted at since, if correcting it would otherwise change that stack.
    counted_since: int | None = None
    # For a cash-out: it is how they left, or it is their stack at the close.
    is_last: bool = False
    at_the_close: bool = False

    @property
    def name(self) -> str:
        return self.names[0] if self.names else ""
