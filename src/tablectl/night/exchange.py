"""Passing messages between a floor and the tables that share its process, until neither has more to say."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablectl.copying import private_copy
from tablectl.floor import reports
from tablectl.link.messages import Standing
from tablectl.night.state import Night
from tablectl.referee import Referee
from tablectl.table.attending import attend


def exchange(night: Night, referee: Referee, changed: Iterable[int] = ()) -> Night:
    """The floor hears at once, so what it will not take refuses the whole command."""
    if night.joined:
        return _keep_for_the_floor(night, referee)
    due = set(changed)
    while True:
        night, told = _tell_tables(night)
        for number in sorted(due | told):
            if (table := attend(night.tables[number], referee)) is not night.tables[number]:
                night = night.with_table(table)
        if not any(table.outbox.pending for table in night.tables.values()):
            return night
        night, due = _hear_tables(night, referee), set()


def _keep_for_the_floor(night: Night, referee: Referee) -> Night:
    """On a table's own box the floor is elsewhere, and the link sends on what is kept here."""
    joined, table = night.joined, night.table
    assert joined
    if table.terms is not night.floor.terms:
        table = replace(table, terms=night.floor.terms)
    if not joined.watching:
        table = attend(table, referee)
    if numbered := table.outbox.numbered():
        told = tuple(each for each in numbered if not isinstance(each[1], Standing))
        standings = [(number, report) for number, report in numbered if isinstance(report, Standing)]
        joined = replace(
            joined,
            told=joined.told + told if told else joined.told,
            standing=standings[-1] if standings else joined.standing,
        )
        table = replace(table, outbox=table.outbox.acknowledge(numbered[-1][0]))
    return night if table is night.table else replace(night.with_table(table), joined=joined)


def _tell_tables(night: Night) -> tuple[Night, set[int]]:
    terms = night.floor.terms
    named = {move.table for move in terms.moves.values()} | set(terms.reseating)
    told = {number for number, table in night.tables.items() if table.terms is not terms}
    told |= named - set(night.tables) - set(night.boxes)
    if not told:
        return night, told
    tables = {number: replace(night.table_numbered(number), terms=terms) for number in told}
    return replace(night, tables=night.tables | tables), told


def _hear_tables(night: Night, referee: Referee) -> Night:
    floor, tables = private_copy(night.floor), dict(night.tables)
    for table in night.tables.values():
        if table.outbox.pending:
            for number, report in table.outbox.numbered():
                reports.hear(floor, table.number, number, report, referee)
            tables[table.number] = replace(
                table, outbox=table.outbox.acknowledge(floor.tables[table.number].heard)
            )
    reports.after_hearing(floor, referee)
    if floor.terms == night.floor.terms:
        # The same object, so that no table is told, or stored, again.
        floor.terms = night.floor.terms
    return replace(night, floor=floor, tables=tables)
