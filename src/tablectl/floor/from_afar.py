"""Hearing a table with its own box. It has already acted, so the floor records, and flags conflicts."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from tablectl.floor import moves, reports
from tablectl.floor.state import Floor
from tablectl.houses.settings import House
from tablectl.link.messages import (
    Arrived,
    Bounty,
    Busted,
    Entered,
    LedgerLine,
    Released,
    Renamed,
    Report,
    Retraction,
    Standing,
    Withdrew,
)
from tablectl.names import LONGEST_NAME
from tablectl.referee import Referee
from tablectl.refusal import Refusal

MOST_CONFLICTS = 50
Message = TypeVar("Message", bound=Report)


def must_wait(floor: Floor, table: int, report: Report) -> bool:
    """A floor that is catching up can hear of an arrival before it has heard of the release."""
    if not isinstance(report, Arrived) or report.source is None:
        return False
    move = floor.move_of(floor.tables[table].aliases.get(report.name, report.name))
    return not (move and move.traveller and move.source == report.source)


def hear(floor: Floor, table: int, number: int, report: Report, referee: Referee) -> tuple[str, str] | None:
    """Returns a name that the table must change, and what to, if it has seated one that is taken."""
    record, clash = floor.tables[table], None
    if isinstance(report, Entered) and report.name not in record.aliases:
        entrant = floor.entrants.get(report.name)
        if entrant and not entrant.bust:
            clash = report.name, _free_name(floor, report.name, table)
            record.aliases[report.name] = clash[1]
            flag(floor, table, f"Table {table} seated a second {report.name}, who is now called {clash[1]}.")
    told, record.heard = report, number - 1
    report = _with_names(report, lambda name: record.aliases.get(name, name))
    if isinstance(told, Renamed | Withdrew):
        record.aliases.pop(told.name, None)
    if isinstance(report, Standing):
        report = _without_strangers(floor, table, report)
    lenient = Referee(referee.house, referee.now, forced=True)
    try:
        _check_own_players(floor, table, report)
        if not (isinstance(report, Renamed) and report.name == report.new_name):
            reports.hear(floor, table, number, report, lenient)
    except Refusal as refusal:
        flag(floor, table, f"Something that table {table} did could not be recorded. {refusal.message}")
    except (LookupError, ValueError):
        flag(floor, table, f"Table {table} spoke of a player or a payment that the floor does not have.")
    else:
        if not isinstance(report, Standing):
            referee.events.append(report)
    for rule in lenient.overruled:
        flag(floor, table, f"Table {table} went ahead with something against the rules: {rule}")
    record.heard = number
    return clash


def flag(floor: Floor, table: int, text: str) -> None:
    if (table, text) not in floor.conflicts:
        floor.conflicts = [*floor.conflicts[1 - MOST_CONFLICTS :], (table, text)]


def mend_moves(floor: Floor, house: House) -> None:
    """A dealer who had not heard that a seat was promised may have given it away."""
    leaving = {move.name for move in floor.terms.moves}
    for move in floor.terms.moves:
        sitters = floor.tables[move.table].standing.sitters if move.table in floor.tables else ()
        if any(each.seat == move.seat and each.name not in leaving for each in sitters):
            if free := moves.free_seats(moves.plan(floor)[move.table], house.seats):
                moves.order(floor, move.name, move.table, free[0], move.why)
            else:
                flag(floor, move.table, f"Table {move.table} is full, and {move.name} has no seat there.")


def _without_strangers(floor: Floor, table: int, standing: Standing) -> Standing:
    """All else on the floor takes it that whoever is seated has entered."""
    known = tuple(each for each in standing.sitters if each.name in floor.entrants)
    for each in standing.sitters:
        if each not in known:
            flag(
                floor, table, f"Table {table} has a player in seat {each.seat} that the floor does not have."
            )
    return replace(standing, sitters=known)


def _check_own_players(floor: Floor, table: int, report: Report) -> None:
    if isinstance(report, Entered | Arrived | Standing | LedgerLine | Retraction):
        return
    for name in _names(report):
        if floor.entrant(name).table != table and not floor.terms.rounds_closed:
            raise Refusal("other_table", f"{name} is at table {floor.entrants[name].table}.")


def _names(report: Report) -> list[str]:
    found: list[str] = []

    def note(name: str) -> str:
        found.append(name)
        return name

    _with_names(report, note)
    return found


def _with_names(report: Message, name: Callable[[str], str]) -> Message:
    changes: dict[str, Any] = {}
    match report:
        case Retraction(fact):
            changes = {"fact": _with_names(fact, name)}
        case Standing(sitters):
            changes = {"sitters": tuple(replace(each, name=name(each.name)) for each in sitters)}
        case Busted(stacks, _, deciding):
            changes = {
                "stacks": {name(n): chips for n, chips in stacks.items()},
                "deciding": tuple(map(name, deciding)),
            }
        case Bounty(_, payer, payee):
            changes = {"payer": name(payer), "payee": name(payee)}
        case Released(move):
            changes = {"move": replace(move, name=name(move.name))}
        case _ if own := getattr(report, "name", ""):
            changes = {"name": name(own)}
    return replace(report, **changes)


def _free_name(floor: Floor, name: str, table: int) -> str:
    options = (f"{name[: LONGEST_NAME - 20]} (table {table}{'+' * again})" for again in range(8))
    return next((each for each in options if each not in floor.entrants), f"Player {len(floor.entrants) + 1}")
