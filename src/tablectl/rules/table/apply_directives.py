"""What a table does by itself, when time passes or the floor's directives change."""

from msgspec.structs import replace

from tablectl.model.copying import private_copy
from tablectl.rules.context import RuleContext
from tablectl.rules.table import busts, correcting, moving, naming
from tablectl.rules.table.colour_up import colour_up
from tablectl.rules.table.lineup import misdealt
from tablectl.rules.table.reporting import tell_floor
from tablectl.rules.table.state import Change, Table


def apply_directives(table: Table, context: RuleContext) -> Table:
    """The same object, if there is nothing to do."""
    directives = table.directives
    if table.state.rounds_closed < directives.rounds_closed:
        table = moving.reseat(table, context)
    table = _catch_up(table, context)
    if leaving := moving.to_release(table):
        table = moving.release(table, leaving, context)
    for move in moving.on_their_way(table):
        # While it was cut off, this table may have taken back the bust that a re-entry follows.
        if move.source is None and move.seat not in table.state.seats and not table.state.find(move.player):
            table = _catch_up(moving.seat_arrival(table, move, context), context)
    if table.arrived and (heard := set(table.arrived) - {move.id for move in directives.moves.values()}):
        table = replace(table, arrived=tuple(each for each in table.arrived if each not in heard))
    return table


def _catch_up(table: Table, context: RuleContext) -> Table:
    """These go with the last key: its undo takes them back, and then they happen again."""
    state, directives = table.state, table.directives
    colours = () if state.in_hand or misdealt(state) else directives.colour_ups[state.colour_ups :]
    renames = directives.renames[state.renames :]
    corrections = correcting.due(table)
    change = Change(table.number, state, directives, context)
    lapsed = any(seat.deciding and busts.why_no_rebuy(change, seat) for seat in state.seats.values())
    if not (colours or renames or corrections or lapsed):
        return table
    change.state = private_copy(state)
    for player, name in renames:
        naming.show_as(change.state, player, name)
    change.state.renames = len(directives.renames)
    correcting.follow(change, corrections)
    busts.let_lapse(change)
    for colour in colours:
        colour_up(change, colour)
        change.state.colour_ups += 1
    steps = correcting.still_undoable(table, corrections)
    steps = (*steps[:-1], *(replace(s, facts=(*s.facts, *change.facts)) for s in steps[-1:]))
    return tell_floor(table, replace(table, state=change.state, steps=steps), change.facts, context)
