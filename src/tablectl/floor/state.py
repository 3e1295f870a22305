"""What the floor knows. The rules change a private copy of it, so a refusal can simply drop that."""

from collections import Counter
from typing import Literal

from msgspec import Struct, field

from tablectl.blackjack.contest import Contest
from tablectl.houses.settings import House, Penalty
from tablectl.link.messages import Cash, HighHand, Sitter, Standing, Warned
from tablectl.link.terms import Move, Terms
from tablectl.refusal import Refusal


class Bust(Struct, frozen=True, omit_defaults=True):
    """Later is better, and on the same hand so is the larger stack (S26)."""

    at: int
    # Tells apart busts that were keyed one after another in the same instant.
    turn: float
    stack: int
    table: int
    # `void` once they have re-bought or been let back in. It is kept, since that may be undone.
    state: Literal["out", "deciding", "void"] = "out"
    shared_hand: int | None = None
    rounds_closed: int = 0


class Entrant(Struct, omit_defaults=True):
    """Someone who has been given a seat."""

    table: int
    # For one who sat down with no ticket bought beforehand.
    ticket: int = 0
    seatings: int = 0
    busts: list[Bust] = []
    cash: list[Cash] = []
    # Bounties won less bounties lost, and the part of that which is still owed.
    bounties: int = 0
    owed: int = 0

    @property
    def bust(self) -> Bust | None:
        return self.busts[-1] if self.busts and self.busts[-1].state == "out" else None

    @property
    def deciding(self) -> bool:
        return bool(self.busts) and self.busts[-1].state == "deciding"

    def paid(self, kind: str) -> int:
        return sum(each.amount for each in self.cash if each.kind == kind)


class Ticket(Struct, frozen=True, omit_defaults=True):
    number: int
    phone: str = ""
    bought_by: str = ""
    taken_by: str = ""
    # C1: everyone who held it before, oldest first.
    passed_from: tuple[str, ...] = ()
    fate: Literal["", "refunded", "carried"] = ""


class Sanction(Struct, frozen=True):
    name: str
    reason: str
    penalty: Penalty
    at: int
    by: str


class Books(Struct, omit_defaults=True):
    """What only the director writes in, so that the desk's undo can put it back whole."""

    tickets: dict[str, Ticket] = {}
    called_off: Literal["", "cancelled", "postponed"] = ""
    tables_planned: int = 0
    locked: list[str] = []
    sanctions: list[Sanction] = []
    # Name: the `turn` of a bust that was reported late, and where it really belongs.
    late_busts: dict[str, tuple[float, Bust]] = {}
    deal: dict[str, int] = {}


class TableRecord(Struct, omit_defaults=True):
    # The number of its last message that was taken.
    heard: int = 0
    # S1: the sum of its ledger lines, and of those that only corrected a count.
    chips: int = 0
    corrections: int = 0
    standing: Standing = field(default_factory=Standing)
    # Why the director was called, oldest first.
    calls: list[str] = []
    # A name that this table used while cut off, though it was taken, and what the floor calls that player.
    aliases: dict[str, str] = {}
    # Those whom it has unseated or retired, oldest first, since its undo brings them back as they were.
    withdrawn: list[Entrant] = []


class Floor(Struct, omit_defaults=True):
    terms: Terms
    books: Books = field(default_factory=Books)
    entrants: dict[str, Entrant] = {}
    tables: dict[int, TableRecord] = {}
    busts_heard: int = 0
    moves_made: int = 0
    removed: int = 0
    # Best first. The runners-up are kept, since a table can take the best one back.
    high_hands: list[HighHand] = []
    warned: list[Warned] = []
    # What a table did alone that the floor would have refused, for the director to rule on.
    conflicts: list[tuple[int, str]] = []

    @property
    def sitters(self) -> dict[str, Sitter]:
        return {each.name: each for record in self.tables.values() for each in record.standing.sitters}

    @property
    def stacks(self) -> dict[str, int]:
        """Those in transit too."""
        travelling = {move.name: move.traveller.stack for move in self.terms.moves if move.traveller}
        return {name: each.stack for name, each in self.sitters.items()} | travelling

    @property
    def uncounted(self) -> list[str]:
        travelling = [m.name for m in self.terms.moves if m.traveller and not m.traveller.counted]
        return [
            name for name, each in self.sitters.items() if not each.counted and not each.reserved
        ] + travelling

    @property
    def contests(self) -> dict[int, Contest]:
        return {
            number: each.standing.contest for number, each in self.tables.items() if each.standing.contest
        }

    @property
    def bonuses(self) -> dict[str, int]:
        return dict(sum((Counter(each.bonuses) for each in self.terms.scored), Counter[str]()))

    def score(self, name: str) -> int:
        return sum(each.scores.get(name, 0) for each in self.terms.scored)

    def is_grand(self, house: House) -> bool:
        return house.blackjack.grand_final or any(each.stage == "grand" for each in self.contests.values())

    def move_of(self, name: str) -> Move | None:
        return next((move for move in self.terms.moves if move.name == name), None)

    def entrant(self, name: str) -> Entrant:
        if name not in self.entrants:
            raise Refusal(
                "no_such_player", "Nobody of that name has a seat in this event. Check the spelling."
            )
        return self.entrants[name]

    def player(self, name: str) -> Entrant:
        """One who is still in."""
        if self.entrant(name).bust:
            raise Refusal("already_out", f"{name} is out.")
        return self.entrants[name]
