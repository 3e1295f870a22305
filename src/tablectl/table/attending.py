"""What a table does unasked, when time passes or the floor's terms change."""

from msgspec.structs import replace

from tablectl.copying import private_copy
from tablectl.link.terms import Correction
from tablectl.referee import Referee
from tablectl.table import busts, moving, naming, side_games
from tablectl.table.colour_up import colour_up
from tablectl.table.lineup import misdealt
from tablectl.table.state import Change, Table
from tablectl.table.telling import tell_floor


def attend(table: Table, referee: Referee) -> Table:
    """The same object, if there is nothing to do."""
    terms = table.terms
    if table.felt.rounds_closed < terms.rounds_closed:
        table = moving.reseat(table, referee)
    table = _catch_up(table, referee)
    if leaving := moving.to_release(table):
        table = moving.release(table, leaving, referee)
    for move in moving.on_their_way(table):
        if move.source is None and move.seat not in table.felt.seats:
            table = _catch_up(moving.seat_traveller(table, move, referee), referee)
    if table.arrived and (heard := set(table.arrived) - {move.id for move in terms.moves.values()}):
        table = replace(table, arrived=tuple(each for each in table.arrived if each not in heard))
    return table


def _catch_up(table: Table, referee: Referee) -> Table:
    """These go with the last key: its undo takes them back, and then they happen again."""
    felt, terms = table.felt, table.terms
    colours = () if felt.playing or misdealt(felt) else terms.colour_ups[felt.colour_ups :]
    renames = terms.renames[felt.renames :]
    corrections = [
        (number, each)
        for number, seat in felt.seats.items()
        for each in terms.corrections[seat.corrections :]
        if each.player == seat.player and number not in felt.playing
    ]
    change = Change(table.number, felt, terms, referee)
    lapsed = any(seat.deciding and busts.why_no_rebuy(change, seat) for seat in felt.seats.values())
    if not (colours or renames or corrections or lapsed):
        return table
    change.felt = private_copy(felt)
    for player, name in renames:
        naming.show_as(change.felt, player, name)
    change.felt.renames = len(terms.renames)
    for number, correction in corrections:
        _correct(change, number, correction)
    busts.let_lapse(change)
    for colour in colours:
        colour_up(change, colour)
        change.felt.colour_ups += 1
    steps = (*table.steps[:-1], *(replace(s, facts=(*s.facts, *change.facts)) for s in table.steps[-1:]))
    if any(each.left_table == table.number for _, each in corrections):
        steps = ()
    return tell_floor(table, replace(table, felt=change.felt, steps=steps), change.facts, referee)


def _correct(change: Change, number: int, correction: Correction) -> None:
    felt = change.felt
    if (seat := felt.seats.get(number)) is None:
        return
    seat.corrections = len(change.terms.corrections)
    seat.purchases = (*correction.purchases, *seat.purchases)
    if correction.left_table == change.number:
        change.ledger(-correction.chips, "move-out", seat)
        del felt.seats[number]
        side_games.drop(felt, number)
        if seat.stack != correction.chips:
            # What they won or lost here since the backup is in the other stacks.
            change.ledger(correction.chips - seat.stack, "count", seat, correction=True)
            for other in felt.seats.values():
                other.counted = other.recount = False
