"""What the floor knows. The rules change a private copy of it, so a refusal can simply drop that."""

from msgspec import Struct

from tablectl.link.messages import HighHand, Terms


class Bust(Struct, frozen=True, order=True):
    """Later is better, and on the same hand so is the larger stack (S26)."""

    at: int
    # Tells apart busts that were keyed one after another in the same instant.
    turn: int
    stack: int


class Entrant(Struct, omit_defaults=True):
    table: int
    # The director can put a player back in, so both can happen more than once.
    seatings: int = 0
    busts: list[Bust] = []
    # Money, by the kind of payment.
    cash: dict[str, int] = {}
    # Bounties won less bounties lost, and the part of that which is still owed.
    bounties: int = 0
    owed: int = 0

    @property
    def bust(self) -> Bust | None:
        return self.busts[-1] if len(self.busts) >= self.seatings else None


class TableRecord(Struct, omit_defaults=True):
    # The number of its last message that was taken.
    heard: int = 0
    # S1: the sum of its ledger lines.
    chips: int = 0
    stacks: dict[str, int] = {}
    playing: bool = False
    uncounted: tuple[str, ...] = ()
    # Why the director was called, oldest first.
    calls: list[str] = []


class Floor(Struct, omit_defaults=True):
    terms: Terms
    entrants: dict[str, Entrant] = {}
    tables: dict[int, TableRecord] = {}
    busts_heard: int = 0
    removed: int = 0
    # Best first. The runners-up are kept, since a table can take the best one back.
    high_hands: list[HighHand] = []

    @property
    def stacks(self) -> dict[str, int]:
        return {name: chips for record in self.tables.values() for name, chips in record.stacks.items()}
