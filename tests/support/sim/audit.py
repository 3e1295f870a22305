"""Checks a networked floor's ledger against the chips and players at its tables."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping

from tablectl.model.commands import Command, VoidEntry
from tablectl.model.history import HistoryLine
from tablectl.model.money import MoneyEntry
from tablectl.model.players import PlayerId
from tablectl.rules.floor.state import Floor
from tablectl.rules.link.messages import Busted, LedgerLine
from tablectl.rules.night import Night, desk_view, public_view
from tablectl.rules.table.reporting import snapshot
from tablectl.rules.table.state import TableState
from tablectl.runtime.room.host import FLOOR


class Audit:
    """Each check raises `AssertionError`."""

    def __init__(self, nights: Callable[[], Mapping[str, Night | None]]) -> None:
        """`nights` gives what the floor and each box that is on now hold, by name."""
        self._nights = nights
        # No box or floor has been lost since the floor's ledger last agreed with the felt.
        self.settled = True
        self._boxes_lost = False
        # Once the director has corrected something, the floor's record rightly differs from a table's.
        self.corrected = False
        # Whose re-entry was voided. That takes away the stack as it then is, and not as it was sold. A table
        # that is cut off, or in a hand, still has them until it can follow.
        self.taken_out: set[str] = set()

    def expect_loss(self, box: str | None) -> None:
        """Notes that a box has lost its data, or with None the floor."""
        self.settled = False
        self._boxes_lost |= box is not None

    def expect_correction(self, line: HistoryLine, mend: Command) -> None:
        self.corrected = True
        if line.kind == "reentry" and isinstance(mend, VoidEntry):
            self.taken_out.add(line.name)

    def at_any_time(self) -> None:
        nights = self._look()
        seated = Counter(seat.name for felt in _felts(nights).values() for seat in felt.seats.values())
        twice = [name for name, count in seated.items() if count > 1 and name not in self.taken_out]
        # Between rounds a table that has not heard still holds its old players.
        _check(
            not twice or any(each.house.features.rounds for each in nights.values()),
            f"{twice} sit at two tables",
        )

    def when_quiet(self) -> None:
        """The checks that hold once everything is on, and every message has arrived."""
        nights = self._look()
        night, tables = nights[FLOOR], _tables(nights)
        floor = night.floor
        _check(all(box.online for box in desk_view(night).boxes), "A box has not come back")
        for number, felt in (felts := _felts(nights)).items():
            if (record := floor.tables.get(number)) and (felt.seats or record.snapshot.seats):
                _check(record.snapshot == snapshot(tables[number]), f"The floor has table {number} wrong")
                held = felt.loose + sum(each.stack for each in record.snapshot.seats.values())
                # The bank pays some hands before the round is over, and a playoff's chips go back after it.
                unsettled = felt.contest and (felt.playing or felt.contest.playoff)
                _check(
                    bool(unsettled) or held == record.chips,
                    f"Table {number} holds {held}, and its ledger says {record.chips}",
                )
        _check(
            whereabouts(floor, felts.values()) == sorted(floor.roster), "Someone is lost, or is in two places"
        )
        for player, seat in floor.seated.items() if not night.house.features.rounds else ():
            # A re-entry brings fresh allowances.
            since = max(floor.reentries(player), default=-1)
            paid = Counter(e.kind for n, e in floor.money.items() if e.player == player and n > since)
            _check(paid["rebuy"] == len(seat.bought("rebuy")), f"{seat.name}'s re-buys are wrong")
            _check(paid["addon"] == len(seat.bought("addon")), f"{seat.name}'s add-ons are wrong")
        if night.house.features.plays_to_one and not self.taken_out:
            _check_chips(night, self.corrected)
        if not self._boxes_lost and not self.corrected:
            _check_against_the_tables_own_records(nights)
        self.settled = True

    def at_the_finish(self) -> None:
        night = self._look()[FLOOR]
        if not night.house.features.plays_to_one:
            return
        event, money = public_view(night).event, desk_view(night).money
        paid = sum(each.prize for each in event.places) + sum(event.bounties.won.values())
        paid += money.fees + money.bonuses + money.organiser - money.shortfall
        taken = sum(each.amount for each in night.floor.money.values())
        _check(paid == taken, f"{paid} is paid out, of {taken} taken")
        _check(len(event.places) == len(night.floor.entrants), "Someone has no place, or two")

    def _look(self) -> dict[str, Night]:
        return {name: night for name, night in self._nights().items() if night}


def whereabouts(floor: Floor, felts: Collection[TableState]) -> list[PlayerId]:
    """Each player once for every place that they are in: a seat, a move, a waiting list, or out."""
    found = [seat.player for felt in felts for seat in felt.seats.values()]
    found += [player for player, move in floor.directives.moves.items() if move.in_transit]
    found += [player for player, each in floor.entrants.items() if each.bust]
    found += [player for felt in felts if felt.contest for player, _ in felt.contest.waiting]
    return sorted(found)


def chips_issued(night: Night) -> tuple[int, int]:
    """By the entries and re-buys; and how many more there may be, as a colour-up rounds each stack."""
    floor, house = night.floor, night.house
    sold = Counter(each.kind for each in floor.money.values())
    issued = (len(floor.entrants) + sold["reentry"]) * house.chips.stack - floor.removed
    issued += sold["rebuy"] * house.rebuys.chips + sold["addon"] * house.addon.chips
    return issued, sum(each.new for each in floor.directives.colour_ups) * len(floor.entrants)


def _check_chips(night: Night, corrected: bool) -> None:
    issued, slack = chips_issued(night)
    # Voiding what a player has since lost leaves the chips on the table, but they are no longer due.
    in_play = night.floor.chips_in_play if corrected else night.floor.chips_counted
    _check(0 <= in_play - issued <= slack, f"{in_play} chips are in play, of {issued} issued")


def _check_against_the_tables_own_records(nights: dict[str, Night]) -> None:
    floor = nights[FLOOR].floor
    for night in nights.values():
        if not (joined := night.joined):
            continue
        number, facts = night.current, [report for _, report in joined.told]
        chips = sum(each.chips for each in facts if isinstance(each, LedgerLine))
        _check(chips == floor.tables[number].chips, f"Table {number}'s ledger lines were not each taken once")
        busts = Counter(n for each in facts if isinstance(each, Busted) for n in each.stacks)
        booked = Counter(n for n, e in floor.entrants.items() for bust in e.busts if bust.table == number)
        _check(busts == booked, f"Table {number}'s busts were not each taken once")
        for cash, times in Counter(each for each in facts if isinstance(each, MoneyEntry)).items():
            _check(list(floor.money.values()).count(cash) == times, f"{cash} was not taken once")


def _felts(nights: dict[str, Night]) -> dict[int, TableState]:
    return {number: table.state for number, table in _tables(nights).items()}


def _tables(nights):
    boxless = nights[FLOOR].tables if FLOOR in nights else {}
    boxed = {night.current: night.table for night in nights.values() if night.joined}
    return boxless | boxed


def _check(holds: bool, fault: str) -> None:
    if not holds:
        raise AssertionError(fault)
