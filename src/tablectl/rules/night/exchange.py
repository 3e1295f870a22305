"""Passing messages between a floor and the tables that share its process, until neither has more to say."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablectl.model.copying import private_copy
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import reports
from tablectl.rules.link.messages import TableSnapshot
from tablectl.rules.night.state import Night
from tablectl.rules.table.apply_directives import apply_directives


def exchange(night: Night, context: RuleContext, changed: Iterable[int] = ()) -> Night:
    """The floor hears at once, so what it will not take refuses the whole command."""
    if night.joined:
        return _keep_for_the_floor(night, context)
    due = set(changed)
    while True:
        night, told = _tell_tables(night)
        for number in sorted(due | told):
            if (table := apply_directives(night.tables[number], context)) is not night.tables[number]:
                night = night.with_table(table)
        if not any(table.outbox.pending for table in night.tables.values()):
            return night
        night, due = _hear_tables(night, context), set()


def _keep_for_the_floor(night: Night, context: RuleContext) -> Night:
    """On a table's own box the floor is elsewhere, and the link sends on what is kept here."""
    joined, table = night.joined, night.table
    assert joined
    if table.directives is not night.floor.directives:
        table = replace(table, directives=night.floor.directives)
    if not joined.watching:
        table = apply_directives(table, context)
    if numbered := table.outbox.numbered():
        told = tuple(each for each in numbered if not isinstance(each[1], TableSnapshot))
        standings = [(number, report) for number, report in numbered if isinstance(report, TableSnapshot)]
        joined = replace(
            joined,
            told=joined.told + told if told else joined.told,
            snapshot=standings[-1] if standings else joined.snapshot,
        )
        table = replace(table, outbox=table.outbox.acknowledge(numbered[-1][0]))
    return night if table is night.table else replace(night.with_table(table), joined=joined)


def _tell_tables(night: Night) -> tuple[Night, set[int]]:
    directives = night.floor.directives
    named = {move.table for move in directives.moves.values()} | set(directives.reseating)
    told = {number for number, table in night.tables.items() if table.directives is not directives}
    told |= named - set(night.tables) - set(night.boxes)
    if not told:
        return night, told
    tables = {number: replace(night.table_numbered(number), directives=directives) for number in told}
    return replace(night, tables=night.tables | tables), told


def _hear_tables(night: Night, context: RuleContext) -> Night:
    floor, tables = private_copy(night.floor), dict(night.tables)
    for table in night.tables.values():
        if table.outbox.pending:
            for number, report in table.outbox.numbered():
                reports.hear(floor, table.number, number, report, context)
            tables[table.number] = replace(
                table, outbox=table.outbox.acknowledge(floor.tables[table.number].heard)
            )
    reports.after_hearing(floor, context)
    if floor.directives == night.floor.directives:
        # The same object, so that no table is told, or stored, again.
        floor.directives = night.floor.directives
    return replace(night, floor=floor, tables=tables)
