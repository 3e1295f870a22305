"""A seated player. The same record is at their table, in the floor's copy of it, and in a move."""

from msgspec import Struct

from tablectl.model.houses.settings import House
from tablectl.model.money import MoneyKind, Purchase
from tablectl.model.players import PlayerId


class Seat(Struct, omit_defaults=True):
    player: PlayerId
    # A copy of the roster's, since a table must name its players while it is cut off.
    name: str
    # While its player is in a hand, the hand has the stack and this follows it.
    stack: int
    counted: bool = True
    # When the stack was bought or counted by hand. None once a hand has been dealt, or chips have been lost.
    known_at: int | None = None
    # Counted, but someone has lost their chips since. The count stands again if the table adds up.
    recount: bool = False
    sat_at: int = 0
    away: bool = False
    dealt_in: bool = False
    sits_out: bool = False
    # S6: the blinds that they must post to play before the big blind reaches them, and whether they will.
    owes_big: bool = False
    owes_small: bool = False
    posts: bool = False
    # L12: they need wait only until they are this many hands from the big blind.
    joins_at: int = 0
    # L12: the dealer may yet judge that their new seat does not fit, and have them post.
    just_moved: bool = False
    # In a night of rounds, this round's.
    purchases: tuple[Purchase, ...] = ()
    # How many of the floor's corrections this record has followed.
    corrections: int = 0
    # C4: they have lost their chips, and have yet to say whether they re-buy.
    deciding: bool = False
    # L11: they have not arrived.
    reserved: bool = False
    # By the clock's `played`: when they went away, and how long earlier absences came to (D7).
    left_at: int = 0
    away_for: int = 0
    # T2: how often they had re-entered when they bought this stack.
    reentries: int = 0

    @property
    def away_since(self) -> int | None:
        return self.left_at - self.away_for if self.away else None

    @property
    def waits(self) -> bool:
        return (self.owes_big or self.owes_small) and not self.posts

    def score(self, house: House) -> int:
        """D3: what the stack is worth at the end of a round."""
        return self.stack - sum(self.bought("rebuy")) * (house.rounds.score == "less-rebuys")

    def bought(self, kind: MoneyKind) -> list[int]:
        """The chips of each such purchase."""
        return [each.chips for each in self.purchases if each.kind == kind]


class LeftSeat(Struct, frozen=True, omit_defaults=True):
    """M4: all that a player had when they went out, in case they are put back."""

    number: int
    seat: Seat
    # Whether their chips left play with them. Otherwise they are in other stacks.
    took_chips: bool = False
