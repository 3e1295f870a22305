"""What the floor knows. The rules change a private copy of it, so a refusal can simply drop that."""

from collections import Counter
from typing import Literal

from msgspec import Struct, field

from tablectl.model.houses.settings import House, Penalty
from tablectl.model.money import MoneyEntry, MoneyKind
from tablectl.model.players import PlayerId
from tablectl.model.points import Points
from tablectl.model.refusal import Refusal
from tablectl.model.seat import LeftSeat, Seat
from tablectl.rules.blackjack.contest import Contest
from tablectl.rules.link.directives import Correction, FloorDirectives
from tablectl.rules.link.messages import Counted, FloorCalled, HighHand, TableSnapshot, Warned


class Player(Struct, frozen=True, omit_defaults=True):
    """One line of the roster: a person, and their ticket."""

    name: str
    ticket: int
    phone: str = ""
    bought_by: str = ""
    # C1: everyone who held the ticket before, oldest first.
    passed_from: tuple[str, ...] = ()
    fate: Literal["", "refunded", "carried"] = ""
    # They got the ticket by sitting down, so it goes if that is taken back.
    walk_in: bool = False


class Bust(Struct, frozen=True, omit_defaults=True):
    """Later is better, and on the same hand so is the larger stack (S26)."""

    at: int
    # Tells apart busts that were keyed one after another in the same instant.
    turn: float
    stack: int
    table: int
    # `void` once they have re-bought or been let back in. It is kept, since that may be undone.
    # One that is `reentered` did happen, but no longer gives a place (T2).
    state: Literal["out", "deciding", "void", "reentered"] = "out"
    shared_hand: int | None = None
    rounds_closed: int = 0
    had: LeftSeat | None = None
    # The table of a bust that it was said to tie with, which is where S28 then ranks it.
    tied_at: int | None = None
    # The table's number for the hand, if it was tracked.
    hand: int = 0
    # T3: who took the last chips, each time that the table said. The last stands, and an undo drops it.
    takers: tuple[tuple[PlayerId, ...], ...] = ()
    # T6: the id of the last money entry before they were out.
    sold: int = 0


class Entrant(Struct, omit_defaults=True):
    """Someone who has been given a seat."""

    table: int
    seatings: int = 0
    # When they were first given one.
    at: int | None = None
    busts: list[Bust] = []
    # Bounties won less bounties lost, and the part of that which is still owed.
    bounties: int = 0
    owed: int = 0

    @property
    def bust(self) -> Bust | None:
        return self.busts[-1] if self.busts and self.busts[-1].state == "out" else None

    @property
    def knocked_out(self) -> list[Bust]:
        """Every bust that ended an entry, oldest first."""
        return [each for each in self.busts if each.state not in ("void", "deciding")]

    @property
    def deciding(self) -> bool:
        return bool(self.busts) and self.busts[-1].state == "deciding"


class Withdrawn(Struct, frozen=True):
    """All that the floor had of a player whom a table unseated, since its undo brings them back."""

    entrant: Entrant
    player: Player
    money: dict[int, MoneyEntry]


class Sanction(Struct, frozen=True):
    player: PlayerId
    reason: str
    penalty: Penalty
    at: int
    by: str


class CorrectionNote(Struct, frozen=True):
    """M2: a correction as the history shows it. No rule reads it."""

    text: str
    players: tuple[PlayerId, ...]
    by: str
    reason: str
    at: int


class Placing(Struct, frozen=True, array_like=True):
    player: PlayerId
    place: int
    prize: int
    points: Points | None


class Knockout(Struct, frozen=True, array_like=True):
    player: PlayerId
    # Its bust's, which tells one of theirs from another.
    turn: float
    at: int
    head: int
    # The money that each taker won by it. Empty if nobody has been named.
    paid: dict[PlayerId, int]


class Bounties(Struct, frozen=True, omit_defaults=True):
    """T3, T4. Once the event is over, all that was `sold` has been `won`."""

    sold: int = 0
    # Oldest first.
    knockouts: tuple[Knockout, ...] = ()
    won: dict[PlayerId, int] = {}
    # Of those still playing.
    heads: dict[PlayerId, int] = {}

    @property
    def counts(self) -> Counter[PlayerId]:
        return Counter(taker for each in self.knockouts for taker in each.paid)


class Claim(Struct, frozen=True, array_like=True):
    """The director's word on who took a bust. It stands until the table has said more than it had `said`."""

    turn: float
    said: int
    by: tuple[PlayerId, ...]


class Results(Struct, frozen=True):
    payouts: tuple[int, ...]
    # Best first.
    places: tuple[Placing, ...]
    bounties: Bounties = field(default_factory=Bounties)
    points_faults: tuple[str, ...] = ()


class Decisions(Struct, omit_defaults=True):
    """What only the director changes, so that the desk's undo can restore it whole."""

    called_off: Literal["", "cancelled", "postponed"] = ""
    tables_planned: int = 0
    locked: list[PlayerId] = []
    sanctions: list[Sanction] = []
    # The `turn` of a bust that was reported late, and where it really belongs.
    late_busts: dict[PlayerId, tuple[float, Bust]] = {}
    claims: dict[PlayerId, tuple[Claim, ...]] = {}
    deal: dict[PlayerId, int] = {}
    finished_at: int | None = None
    # Those who could still have re-bought, had the event not finished.
    undecided_at_finish: list[PlayerId] = []
    # T14: what the cash box held, and the id of the last entry made before it was counted.
    cash_box: tuple[int, int] | None = None


class TableRecord(Struct, omit_defaults=True):
    # The number of its last message that was taken.
    heard: int = 0
    # S1: the sum of its ledger lines, and of those that only corrected a count.
    chips: int = 0
    corrections: int = 0
    snapshot: TableSnapshot = field(default_factory=TableSnapshot)
    # Oldest first.
    calls: list[FloorCalled] = []
    # An id that this table used while cut off, and the one that the floor has for that player.
    aliases: dict[PlayerId, PlayerId] = {}
    withdrawn: dict[PlayerId, Withdrawn] = {}
    # The re-buys that it has voided itself, by their ids, since its undo makes them stand again.
    voided: dict[int, MoneyEntry] = {}


class Floor(Struct, omit_defaults=True):
    directives: FloorDirectives
    decisions: Decisions = field(default_factory=Decisions)
    roster: dict[PlayerId, Player] = {}
    entrants: dict[PlayerId, Entrant] = {}
    # By each entry's id, oldest first.
    money: dict[int, MoneyEntry] = {}
    # These take their ids from the same run of numbers.
    counts: dict[int, Counted] = {}
    notes: list[CorrectionNote] = []
    tables: dict[int, TableRecord] = {}
    # Kept from the finish, so that a later release's rules never rewrite them.
    results: Results | None = None
    entries_made: int = 0
    busts_heard: int = 0
    moves_made: int = 0
    removed: int = 0
    # Best first. The runners-up are kept, and earlier rounds', since any can be voided.
    high_hands: list[HighHand] = []
    warned: list[Warned] = []
    # What a table did alone that the floor would have refused, for the director to rule on.
    conflicts: list[tuple[int, str]] = []
    # Corrections that the tables have followed, but that came after the backup this floor was restored from.
    recalled: list[Correction] = []

    @property
    def seated(self) -> dict[PlayerId, Seat]:
        return {
            each.player: each for record in self.tables.values() for each in record.snapshot.seats.values()
        }

    @property
    def seats(self) -> dict[PlayerId, Seat]:
        """Everyone who is seated, or is walking to another table."""
        return self.seated | {
            player: m.in_transit.seat for player, m in self.directives.moves.items() if m.in_transit
        }

    @property
    def stacks(self) -> dict[PlayerId, int]:
        return {player: each.stack for player, each in self.seats.items()}

    @property
    def uncounted(self) -> list[PlayerId]:
        return [player for player, each in self.seats.items() if not each.counted and not each.reserved]

    @property
    def chips_counted(self) -> int:
        """The chips on every table and in transit, by the latest counts."""
        in_transit = (move.in_transit for move in self.directives.moves.values() if move.in_transit)
        return sum(r.chips for r in self.tables.values()) + sum(t.seat.stack + t.loose for t in in_transit)

    @property
    def chips_in_play(self) -> int:
        """As sold, less those that have left play: what the stacks should come to."""
        return self.chips_counted - sum(record.corrections for record in self.tables.values())

    @property
    def contests(self) -> dict[int, Contest]:
        return {
            number: each.snapshot.contest for number, each in self.tables.items() if each.snapshot.contest
        }

    @property
    def bonuses(self) -> dict[PlayerId, int]:
        return dict(sum((Counter(each.bonuses) for each in self.directives.scored), Counter[PlayerId]()))

    @property
    def has_begun(self) -> bool:
        return self.directives.clock.status != "waiting" or any(
            r.snapshot.hand_number for r in self.tables.values()
        )

    @property
    def entries(self) -> int:
        """T2: the tickets that stand, and every re-entry."""
        tickets = sum(each.fate != "refunded" for each in self.roster.values())
        return tickets + sum(each.kind == "reentry" for each in self.money.values())

    def reentries(self, player: PlayerId) -> list[int]:
        """The numbers of their entries in `money`."""
        return [n for n, each in self.money.items() if (each.player, each.kind) == (player, "reentry")]

    def score(self, player: PlayerId) -> int:
        return sum(each.scores.get(player, 0) for each in self.directives.scored)

    def is_grand(self, house: House) -> bool:
        return house.blackjack.grand_final or any(each.stage == "grand" for each in self.contests.values())

    def record(self, entry: MoneyEntry | Counted) -> None:
        self.entries_made += 1
        if isinstance(entry, Counted):
            self.counts[self.entries_made] = entry
        else:
            self.money[self.entries_made] = entry

    def paid(self, *kinds: MoneyKind) -> Counter[PlayerId]:
        totals = Counter[PlayerId]()
        for entry in self.money.values():
            if entry.kind in kinds:
                totals[entry.player] += entry.amount
        return totals

    def name(self, player: PlayerId) -> str:
        """A table's own box has no roster, and knows only those who are being moved."""
        return (
            self.roster[player].name
            if player in self.roster
            else self.directives.name_of(self.directives.moves[player])
        )

    def names(self, players: list[PlayerId]) -> str:
        return ", ".join(map(self.name, players))

    def find(self, name: str) -> PlayerId | None:
        return next((player for player, each in self.roster.items() if each.name == name), None)

    def entrant(self, name: str) -> PlayerId:
        if (player := self.find(name)) is None or player not in self.entrants:
            raise Refusal(
                "no_such_player", "Nobody of that name has a seat in this event. Check the spelling."
            )
        return player

    def still_playing(self, name: str) -> PlayerId:
        if self.entrants[player := self.entrant(name)].bust:
            raise Refusal("already_out", f"{name} is out.")
        return player

    def takers(self, player: PlayerId, bust: Bust) -> tuple[PlayerId, ...]:
        """Who took their last chips, but for anyone who has since been taken out of the event."""
        claims = self.decisions.claims.get(player, ())
        said = [*bust.takers, *(c.by for c in claims if (c.turn, c.said) == (bust.turn, len(bust.takers)))]
        return tuple(each for each in said[-1] if each in self.entrants) if said else ()

    def name_takers(self, player: PlayerId, bust: Bust, by: tuple[PlayerId, ...]) -> None:
        claims = self.decisions.claims
        claims[player] = (*claims.get(player, ()), Claim(bust.turn, len(bust.takers), by))

    def left_seat(self, player: PlayerId) -> LeftSeat | None:
        bust = self.entrants[player].bust if player in self.entrants else None
        return bust.had if bust else None
