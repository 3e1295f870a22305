"""A floor and its tables in one process: `step(night, command)` gives a new night and what happened.

Nothing here or below does I/O, or reads a clock or a random source. A night is never changed once it has
been returned, so it can be kept, compared and handed to another thread.
"""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tablectl import commands
from tablectl.clock import clock_view, new_clock
from tablectl.copying import private_copy
from tablectl.events import Event, Ruling
from tablectl.floor import director, reports
from tablectl.floor.state import Floor
from tablectl.floor.view import event_view
from tablectl.houses.settings import House
from tablectl.link.messages import Terms
from tablectl.poker.turns import timed_out
from tablectl.referee import Referee
from tablectl.refusal import Refusal
from tablectl.table import step as tables
from tablectl.table.state import Felt, Table
from tablectl.table.view import table_view
from tablectl.views import PublicView

MOST_TABLES = 200


class Night(Struct, frozen=True):
    house: House
    floor: Floor
    tables: dict[int, Table]
    # The table that commands are for.
    current: int = 1
    now: int = 0

    @property
    def table(self) -> Table:
        return self.tables[self.current]


class Outcome(NamedTuple):
    night: Night
    events: list[Event]
    echo: str = ""


def open_night(house: House) -> Night:
    floor = Floor(Terms(new_clock(house), house.chips.smallest))
    return Night(house, floor, {1: Table(1, floor.terms, Felt())})


def step(night: Night, command: commands.Command) -> Outcome:
    """Raises `Refusal`."""
    if isinstance(command, commands.Wait):
        return _wait(night, command.milliseconds)
    referee = Referee(night.house, night.now)
    night = _take(night, command, referee)
    if referee.echo:
        night = _with_table(night, replace(night.table, echo=referee.echo))
    return Outcome(night, referee.events, referee.echo)


def after_power_cut(night: Night) -> Night:
    """Nobody knows how long the box was off, so no clock may run until someone says so."""
    if night.floor.terms.clock.status == "running":
        # Not through `step`, which would cover the last thing that the table took with its own echo.
        night = _take(night, commands.Pause(), Referee(night.house, night.now))
    for table in night.tables.values():
        if (hand := table.felt.in_play) and hand.shot_clock_ends is not None:
            felt = replace(table.felt, hand=replace(hand, shot_clock_ends=None))
            night = _with_table(night, replace(table, felt=felt))
    return night


def public_view(night: Night) -> PublicView:
    event = event_view(night.floor, night.house)
    table = table_view(night.table, night.house, night.now, finished=event.finished)
    record = night.floor.tables.get(night.current)
    if record and record.calls:
        table = replace(table, floor_call=record.calls[-1])
    return PublicView(
        clock=clock_view(night.table.terms.clock, night.house, night.now), event=event, table=table
    )


def _take(night: Night, command: commands.Command, referee: Referee) -> Night:
    if isinstance(command, commands.TableCommand):
        return _deliver(night, tables.step(_table_for(night, command), command, referee), referee)
    if isinstance(command, commands.FloorCommand):
        floor = private_copy(night.floor)
        director.direct(floor, command, referee)
        told = {number: replace(table, terms=floor.terms) for number, table in night.tables.items()}
        return replace(night, floor=floor, tables=told)
    if isinstance(command, commands.SelectTable):
        if not 1 <= command.number <= MOST_TABLES:
            raise Refusal("no_such_table", f"Tables are numbered from 1 to {MOST_TABLES}.")
        table = night.tables.get(command.number) or Table(command.number, night.floor.terms, Felt())
        return replace(_with_table(night, table), current=command.number)
    if isinstance(command, commands.Force):
        return _force(night, command, referee)
    raise Refusal("cannot_force", "Time cannot be overruled. Leave out `force`.")


def _table_for(night: Night, command: commands.TableCommand) -> Table:
    """A seat number is at the current table, but a name finds its player anywhere."""
    who = command.giver if isinstance(command, commands.Adjust) else getattr(command, "who", None)
    entrant = night.floor.entrants.get(who) if isinstance(who, str) else None
    if entrant and not entrant.bust and not isinstance(command, commands.HandCommand):
        return night.tables[entrant.table]
    return night.table


def _force(night: Night, command: commands.Force, referee: Referee) -> Night:
    """S31."""
    referee.forced = True
    night = _take(night, command.command, referee)
    referee.events.append(
        Ruling(" ".join([f"{referee.echo}.", *referee.overruled]), command.by, command.reason)
    )
    if referee.overruled:
        night = _with_table(night, replace(night.table, announcement=f"Ruling: {referee.echo}"))
    return night


def _deliver(night: Night, table: Table, referee: Referee) -> Night:
    """In one process the floor hears at once, so what it will not take refuses the whole command."""
    if not table.outbox.pending:
        return _with_table(night, table)
    floor = private_copy(night.floor)
    for number, report in table.outbox.numbered():
        reports.hear(floor, table.number, number, report, referee)
    table = replace(table, outbox=table.outbox.acknowledge(floor.tables[table.number].heard))
    return replace(_with_table(night, table), floor=floor)


def _wait(night: Night, milliseconds: int) -> Outcome:
    night, events, echo = replace(night, now=night.now + milliseconds), [], ""
    for number, table in night.tables.items():
        if (hand := table.felt.in_play) and (action := timed_out(hand, night.now)):
            after = step(replace(night, current=number), action)
            echo = f"Time is up. {after.echo}"
            night = _with_table(
                replace(after.night, current=night.current), replace(after.night.table, echo=echo)
            )
            events += after.events
    return Outcome(night, events, echo)


def _with_table(night: Night, table: Table) -> Night:
    return replace(night, tables=night.tables | {table.number: table})
