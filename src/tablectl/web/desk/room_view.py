"""The views of one moment of the night, and what the desk's pages work out from them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from tablectl.model.blackjack_views import ContestView
from tablectl.model.bounty_views import KnockoutView
from tablectl.model.desk_views import DeskTableView, DeskView, PlayerView
from tablectl.model.formats import Features
from tablectl.model.history import HistoryLine
from tablectl.model.houses.settings import House
from tablectl.model.ledger_views import AccountView
from tablectl.model.refusal import Refusal
from tablectl.model.views import ClockView, EventView, PlaceView
from tablectl.rules.blackjack.certificates import grand_stack


@dataclass(frozen=True)
class RoomView:
    house: House
    clock: ClockView
    event: EventView
    desk: DeskView
    # Only some pages need it, and a large night's takes a while.
    history: Callable[[], tuple[HistoryLine, ...]]
    # The night's own time.
    now: int
    # How many of the desk's actions are kept for undo.
    undos: int = 0

    @property
    def features(self) -> Features:
        return self.house.features

    @cached_property
    def places(self) -> dict[str, PlaceView]:
        return {each.name: each for each in self.event.places}

    @cached_property
    def accounts(self) -> dict[str, AccountView]:
        return {each.name: each for each in self.event.ledger.accounts} if self.event.ledger else {}

    @cached_property
    def by_name(self) -> dict[str, PlayerView]:
        return {each.name: each for each in self.desk.players}

    @property
    def has_begun(self) -> bool:
        dealt = any(each.hand_number for each in self.desk.tables)
        return dealt or bool(self.event.places) or self.clock.status != "waiting" or self.event.round > 1

    @property
    def register(self) -> list[PlayerView]:
        """By name. Before play those still to come are first, and after it begins those still in."""
        later = ("ticket", "out") if self.has_begun else ("playing", "away", "moving", "waiting", "out")
        return sorted(self.desk.players, key=lambda each: (each.status in later, each.name.casefold()))

    @property
    def expected(self) -> list[PlayerView]:
        """Ticket holders who have yet to check in."""
        return [each for each in self.desk.players if each.status == "ticket" and not each.fate]

    @property
    def still_in(self) -> list[PlayerView]:
        return [each for each in self.desk.players if each.status not in ("ticket", "out")]

    @property
    def tables(self) -> list[DeskTableView]:
        """Those in use, or that someone is on the way to."""
        return [
            each
            for each in self.desk.tables
            if each.players or self.at(each.number) or each.number in self.contests
        ]

    @property
    def prizes_left(self) -> int:
        """What a deal shares out."""
        return sum(self.event.payouts) - sum(each.prize for each in self.event.places)

    @property
    def uncounted_tables(self) -> list[int]:
        return sorted({each.table for each in self.desk.players if each.table and self.is_uncounted(each)})

    @property
    def add_ons_open(self) -> bool:
        return self.clock.add_on == "open" and not self.event.finished

    @property
    def add_ons_sold(self) -> int:
        return sum(each.kind == "addon" for each in self.desk.receipts)

    def may_add_on(self, player: PlayerView) -> bool:
        here = player.status in ("playing", "away", "deciding")
        return here and "addon" in player.may_buy and not self.event.finished

    def add_ons_due(self, table: int) -> list[PlayerView]:
        return [each for each in self.at(table).values() if self.may_add_on(each)]

    @cached_property
    def may_reenter(self) -> tuple[str, ...]:
        return self.event.may_reenter if self.clock.reentry_open else ()

    def at(self, table: int) -> dict[int, PlayerView]:
        """By seat, with those who are on their way."""
        return dict(sorted((p.seat, p) for p in self.desk.players if p.table == table and p.seat))

    def due(self, table: int) -> int | None:
        """What its stacks must total. None where uncounted chips move to other tables, or to the bank."""
        if self.features.plays_to_one and len(self.tables) == 1:
            return self.desk.chips_in_play
        if self.features.eliminates:
            return None
        return sum(each.chips - each.corrections for each in self.desk.tables if each.number == table)

    def could_take(self, knockout: KnockoutView) -> tuple[list[str], list[str]]:
        """Those who were still in at the time: the ones at its table or already named, and the rest."""
        taken = self.event.bounties.taken
        playing = sorted((p for p in self.still_in if p.status != "reserved"), key=lambda p: p.seat or 0)
        tables = {each.name: each.table for each in taken[taken.index(knockout) :]}
        tables = {each.name: each.table or 0 for each in playing} | tables
        tables.pop(knockout.name, None)
        near = [name for name, table in tables.items() if table == knockout.table]
        near = list(dict.fromkeys([*knockout.paid, *near]))
        return near, sorted(tables.keys() - near, key=str.casefold)

    def is_uncounted(self, player: PlayerView) -> bool:
        return player.stack is None and player.status not in ("ticket", "waiting", "reserved", "out")

    def chips_lost_if_out(self, player: PlayerView) -> int:
        """At a table that tracks bets, the box puts out whoever has no chips. Others take theirs away."""
        tracked = any(
            each.number == player.table and each.tracking in ("bets", "cards") for each in self.tables
        )
        return (player.stack or 0) * tracked

    def free_seats(self, table: int) -> list[int]:
        taken = self.at(table)
        return [seat for seat in range(1, self.house.seats + 1) if seat not in taken]

    def find(self, name: str) -> PlayerView | None:
        return self.by_name.get(name)

    def player(self, name: str) -> PlayerView:
        if found := self.find(name):
            return found
        raise Refusal("no_such_player", "Nobody has that name now. Search for the player again.")

    # Blackjack.

    @property
    def is_grand(self) -> bool:
        return self.features.contests and self.house.blackjack.grand_final

    @cached_property
    def contests(self) -> dict[int, ContestView]:
        return {each.table: each for each in self.event.contests}

    @cached_property
    def waiting(self) -> dict[str, tuple[int, int]]:
        """Each name's table, and its number on that table's list."""
        return {name: (c.table, n) for c in self.event.contests for n, name in enumerate(c.waiting, 1)}

    @property
    def finals(self) -> list[ContestView]:
        return [each for each in self.event.contests if each.final]

    @property
    def advanced(self) -> list[PlayerView]:
        return [self.player(name) for name in self.desk.advanced]

    @property
    def open_qualifiers(self) -> list[int]:
        """The tables that a newcomer may join. The first player opens table 1."""
        return [table for table in self.contests if self.takes_entries(table)] if self.contests else [1]

    @property
    def to_draw(self) -> list[PlayerView]:
        """B19: a grand final's draw passes over anyone with no certificate."""
        return [each for each in self.expected if not self.is_grand or each.name in self.desk.certificates]

    @property
    def tables_to_draw(self) -> list[int]:
        """A suggestion: no more qualifiers than the final has seats for."""
        if self.contests:
            return self.open_qualifiers or [next(n for n in count(1) if n not in self.contests)]
        seats = self.house.seats
        wanted = min(round(len(self.to_draw) / seats), seats // self.house.blackjack.advance)
        return list(range(1, max(wanted, 1) + 1))

    @property
    def tables_for_final(self) -> list[int]:
        free = [n for n, each in self.contests.items() if each.over or (each.final and not each.begun)]
        return [*free, next(n for n in count(1) if n not in self.contests)]

    def takes_entries(self, table: int) -> bool:
        return not ((contest := self.contests.get(table)) and (contest.final or contest.over))

    def waiting_at(self, table: int) -> tuple[str, ...]:
        return self.contests[table].waiting if table in self.contests else ()

    def as_holder(self, name: str) -> str:
        """The register's spelling, so that `ann lee` does not lose Ann Lee's certificates."""
        held = self.desk.certificates if self.features.contests else {}
        return name if name in held else next((n for n in held if n.casefold() == name.casefold()), name)

    def grand_stack(self, name: str) -> int:
        return grand_stack(self.desk.certificates, name, self.house.blackjack)
