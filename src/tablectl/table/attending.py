"""What a table does unasked, when time passes or the floor's terms change."""

from msgspec.structs import replace

from tablectl.copying import private_copy
from tablectl.referee import Referee
from tablectl.table import busts, moving
from tablectl.table.colour_up import colour_up
from tablectl.table.lineup import misdealt
from tablectl.table.state import Change, Table
from tablectl.table.telling import tell_floor


def attend(table: Table, referee: Referee) -> Table:
    """The same object, if there is nothing to do."""
    terms = table.terms
    if table.felt.rounds_closed < terms.rounds_closed:
        table = moving.reseat(table, referee)
    table = _follow_the_clock(table, referee)
    if leaving := moving.to_release(table):
        table = moving.release(table, leaving, referee)
    for move in moving.on_their_way(table):
        if move.source is None and move.seat not in table.felt.seats:
            table = moving.seat_traveller(table, move, referee)
    if table.arrived and (heard := set(table.arrived) - {move.id for move in terms.moves}):
        table = replace(table, arrived=tuple(each for each in table.arrived if each not in heard))
    return table


def _follow_the_clock(table: Table, referee: Referee) -> Table:
    """These go with the last key: its undo takes them back, and then they happen again."""
    felt, terms = table.felt, table.terms
    due = () if felt.playing or misdealt(felt) else terms.colour_ups[felt.colour_ups :]
    change = Change(table.number, felt, terms, referee)
    if not due and not any(
        seat.deciding and busts.why_no_rebuy(change, seat) for seat in felt.seats.values()
    ):
        return table
    change.felt = private_copy(felt)
    busts.let_lapse(change)
    for colour in due:
        colour_up(change, colour)
        change.felt.colour_ups += 1
    steps = (*table.steps[:-1], *(replace(s, facts=(*s.facts, *change.facts)) for s in table.steps[-1:]))
    return tell_floor(table, replace(table, felt=change.felt, steps=steps), change.facts, referee)
