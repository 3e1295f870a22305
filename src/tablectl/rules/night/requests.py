"""A dealer's correction or re-entry at their own table, which only the floor can make (M3, M5, M8, T2)."""

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.copying import private_copy
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import director, reports
from tablectl.rules.floor.state import Floor
from tablectl.rules.formats import format_of
from tablectl.rules.link.messages import Requested
from tablectl.rules.night.exchange import exchange
from tablectl.rules.night.routing import give
from tablectl.rules.night.state import Night

_Allowed = commands.CorrectLatest | commands.VoidLatest | commands.NameTakers | commands.Reenter


def make(night: Night, request: commands.Request, number: int, context: RuleContext) -> Night:
    """A table's own box keeps it among its reports, so it waits out a lost link and keeps its order."""
    command = request.command
    if not isinstance(command, _Allowed):
        raise Refusal("director_only", "That is for the director. FLOOR calls them.")
    if not night.joined:
        _check_own_player(night.floor, number, command)
        context.by = f"dealer at table {number}"
        return give(night, command, number, context)
    table = night.table
    context.echo = f"The {_what(command)} for {command.who} goes to the desk, as soon as it can be reached"
    return exchange(night.with_table(replace(table, outbox=table.outbox.add([Requested(command)]))), context)


def carry_out(floor: Floor, number: int, requested: Requested, context: RuleContext) -> None:
    """On the floor. The dealer has gone on, so a refusal is for the director to deal with."""
    command, rules = requested.command, format_of(context.house).floor_rules
    by = f"dealer at table {number}"
    try:
        _check_own_player(floor, number, command)
        # On a copy first, since a rule may refuse after it has begun to change things.
        director.direct(private_copy(floor), command, RuleContext(context.house, context.now), rules)
    except Refusal as refusal:
        text = f"Table {number}'s {_what(command)} for {command.who} could not be made. {refusal.message}"
        reports.flag(floor, number, text)
    else:
        own = RuleContext(context.house, context.now, by=by, events=context.events)
        director.direct(floor, command, own, rules)


def _what(command: _Allowed) -> str:
    return "re-entry" if isinstance(command, commands.Reenter) else "correction"


def _check_own_player(floor: Floor, number: int, command: _Allowed) -> None:
    if isinstance(command, commands.Reenter):
        if command.table != number:
            raise Refusal("director_only", "A dealer takes a re-entry only for a seat at their own table.")
    elif (table := floor.entrants[floor.entrant(str(command.who))].table) != number:
        raise Refusal("director_only", f"{command.who} played at table {table}. The desk corrects that.")
