"""The floor records what its tables tell it, and takes it back when they undo."""

from tablectl.floor.state import Bust, Entrant, Floor, TableRecord
from tablectl.link.messages import (
    Busted,
    Entered,
    Fact,
    FloorCalled,
    LedgerLine,
    Renamed,
    Report,
    Retraction,
    Standing,
    Withdrew,
)
from tablectl.referee import Referee
from tablectl.refusal import Refusal


def hear(floor: Floor, table: int, number: int, report: Report, referee: Referee) -> None:
    """A repeat, or a message after a gap, is dropped: the table resends from the last one taken."""
    record = floor.tables.setdefault(table, TableRecord())
    if number != record.heard + 1:
        return
    record.heard = number
    if isinstance(report, Standing):
        record.stacks, record.playing = report.stacks, report.playing
    elif isinstance(report, Retraction):
        _take_back(floor, table, report.fact)
    else:
        _check(floor, report, referee)
        _take(floor, table, report)


def _check(floor: Floor, fact: Fact, referee: Referee) -> None:
    if isinstance(fact, Entered) and (entrant := floor.entrants.get(fact.name)):
        if not entrant.bust:
            raise _name_taken(fact.name, entrant)
        referee.object("already_out", f"{fact.name} is out, and may not enter again.")


def _take(floor: Floor, table: int, fact: Fact) -> None:
    match fact:
        case Entered(name):
            entrant = floor.entrants.setdefault(name, Entrant(table))
            entrant.table = table
            entrant.seatings += 1
        case Withdrew(name):
            floor.entrants[name].seatings -= 1
            if not floor.entrants[name].seatings:
                del floor.entrants[name]
        case Renamed(name, new_name):
            if new_name in floor.entrants:
                raise _name_taken(new_name, floor.entrants[new_name])
            floor.entrants = {new_name if old == name else old: each for old, each in floor.entrants.items()}
        case Busted(stacks, at):
            floor.busts_heard += 1
            for name, stack in stacks.items():
                floor.entrants[name].busts.append(Bust(at, floor.busts_heard, stack))
        case LedgerLine(chips, by_rule=by_rule):
            floor.tables[table].chips += chips
            floor.removed -= chips if by_rule else 0
        case FloorCalled(reason):
            floor.tables[table].calls.append(reason)


def _take_back(floor: Floor, table: int, fact: Fact) -> None:
    match fact:
        case Entered(name):
            _take(floor, table, Withdrew(name))
        case Withdrew(name):
            if (entrant := floor.entrants.get(name)) and not entrant.bust:
                raise _name_taken(name, entrant)
            _take(floor, table, Entered(name))
        case Renamed(name, new_name):
            _take(floor, table, Renamed(new_name, name))
        case Busted(stacks):
            for name in stacks:
                if not floor.entrants[name].bust:
                    raise _name_taken(name, floor.entrants[name])
                floor.entrants[name].busts.pop()
        case LedgerLine(chips, reason, name, by_rule):
            _take(floor, table, LedgerLine(-chips, reason, name, by_rule))
        case FloorCalled():
            # The director may have answered it already.
            del floor.tables[table].calls[-1:]


def _name_taken(name: str, entrant: Entrant) -> Refusal:
    where = "has already played" if entrant.bust else f"is already seated at table {entrant.table}"
    return Refusal("name_taken", f"{name} {where}. If this is someone else, add an initial to the name.")
