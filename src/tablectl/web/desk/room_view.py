"""The views of one moment of the night, and what the desk's pages work out from them."""

from dataclasses import dataclass
from functools import cached_property

from tablectl.desk_views import DeskTableView, DeskView, PlayerView
from tablectl.houses.settings import House
from tablectl.refusal import Refusal
from tablectl.views import AccountView, ClockView, EventView, PlaceView


@dataclass(frozen=True)
class RoomView:
    house: House
    clock: ClockView
    event: EventView
    desk: DeskView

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
        return dealt or self.clock.status != "waiting" or self.event.round > 1

    @property
    def register(self) -> list[PlayerView]:
        """By name. Before play those still to come are first, and after it begins those still in."""
        later = ("ticket", "out") if self.has_begun else ("playing", "away", "moving", "out")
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
        return [each for each in self.desk.tables if each.players or self.at(each.number)]

    @property
    def prizes_left(self) -> int:
        """What a deal shares out."""
        return sum(self.event.payouts) - sum(each.prize for each in self.event.places)

    @property
    def uncounted_tables(self) -> list[int]:
        return sorted({each.table for each in self.desk.players if each.table and self.is_uncounted(each)})

    def at(self, table: int) -> dict[int, PlayerView]:
        """By seat, with those who are on their way."""
        return dict(sorted((p.seat, p) for p in self.desk.players if p.table == table and p.seat))

    def due(self, table: int) -> int | None:
        """D3, K4: what its stacks must total. In a tournament, uncounted chips move between tables."""
        if self.house.format == "tournament":
            return None
        return sum(each.chips - each.corrections for each in self.desk.tables if each.number == table)

    def is_uncounted(self, player: PlayerView) -> bool:
        return player.stack is None and player.status not in ("ticket", "reserved", "out")

    def free_seats(self, table: int) -> list[int]:
        taken = self.at(table)
        return [seat for seat in range(1, self.house.seats + 1) if seat not in taken]

    def find(self, name: str) -> PlayerView | None:
        return self.by_name.get(name)

    def player(self, name: str) -> PlayerView:
        if found := self.find(name):
            return found
        raise Refusal("no_such_player", "Nobody has that name now. Search for the player again.")

    def may_rebuy(self, player: PlayerView) -> bool:
        """Whether to offer it first. The table has the last word, and counts each round's afresh."""
        if self.house.format == "cash":
            return True
        rules = self.house.rebuys
        used_up = self.house.format == "tournament" and 0 < rules.most <= player.rebuys
        return bool(rules.chips) and self.clock.rebuy_seconds != 0 and not used_up
