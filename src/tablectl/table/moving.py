"""A table's two ends of a move, and the reseating between rounds (S27, L12, D4). None of it can be undone."""

from msgspec.structs import replace

from tablectl import commands
from tablectl.amounts import say
from tablectl.blackjack.contest import Contest
from tablectl.copying import private_copy
from tablectl.link.messages import Arrived, LedgerLine, Released, Report
from tablectl.link.terms import Move, Traveller
from tablectl.referee import Referee
from tablectl.refusal import Refusal
from tablectl.table import lineup, seating, side_games
from tablectl.table.colour_up import colour_up
from tablectl.table.state import Change, Felt, Seat, Table
from tablectl.table.telling import tell_floor


def to_release(table: Table) -> list[Move]:
    """Between hands; and not while a player decides on a re-buy, which may make the move needless."""
    if (
        table.felt.playing
        or lineup.misdealt(table.felt)
        or (table.felt.contest and table.felt.contest.undecided)
    ):
        return []
    here = {seat.name for seat in table.felt.seats.values() if not seat.deciding}
    waiting = (move for move in table.terms.moves if move.traveller is None and move.id not in table.arrived)
    return [move for move in waiting if move.source == table.number and move.name in here]


def on_their_way(table: Table) -> list[Move]:
    return [
        move
        for move in table.terms.moves
        if move.table == table.number and move.traveller and move.id not in table.arrived
    ]


def release(table: Table, moves: list[Move], referee: Referee) -> Table:
    felt = private_copy(table.felt)
    upcoming = lineup.next_lineup(felt, referee.house) if felt.orbit or felt.next_button else None
    reports: list[Report] = []
    felt.news = []
    for move in moves:
        number = felt.seat_of(move.name)
        seat = felt.seats.pop(number)
        side_games.drop(felt, seat.name)
        distance = (
            lineup.hands_from_blind(upcoming, number) if upcoming and number in upcoming.seats else None
        )
        traveller = Traveller(seat.stack, seat.counted, seat.rebuys, seat.away_for, seat.reserved, distance)
        traveller = replace(
            traveller, left_at=seat.left_at if seat.away else None, colour_ups=felt.colour_ups
        )
        if felt.loose and not felt.seats:
            reports.append(LedgerLine(-felt.loose, "uncounted, moved out"))
            traveller, felt.loose = replace(traveller, counted=False, loose=felt.loose), 0
        reports.append(LedgerLine(-seat.stack, "moved out", seat.name))
        reports.append(Released(replace(move, traveller=traveller)))
    if not felt.seats:
        felt.orbit = None
        if felt.contest and not felt.contest.waiting:
            felt.contest, felt.hand_number, felt.button = Contest(shoe=felt.contest.shoe), 0, None
    return tell_floor(table, replace(table, felt=felt, steps=()), reports, referee)


def arrive(table: Table, command: commands.Arrive, referee: Referee) -> Table:
    coming = [move for move in on_their_way(table) if command.name in (None, move.name)]
    if not coming:
        held = [m for m in table.terms.moves if m.table == table.number and command.name in (None, m.name)]
        if held and not held[0].traveller:
            raise Refusal("not_released", f"{held[0].name} is still in a hand at table {held[0].source}.")
        raise Refusal("nobody_coming", "No such player is on the way to this table. The desk moves players.")
    if taken := next((move for move in coming if move.seat in table.felt.seats), None):
        sitter = table.felt.seats[taken.seat].name
        raise Refusal(
            "seat_taken", f"{sitter} is still in seat {taken.seat}. Wait, or ask the desk for another."
        )
    for move in coming:
        table = seat_traveller(table, move, referee)
    referee.echo = "; ".join(
        f"{m.name} takes seat {m.seat}" + f" with {say(m.traveller.stack)}" * m.traveller.counted
        for m in coming
        if m.traveller
    )
    return table


def seat_traveller(table: Table, move: Move, referee: Referee) -> Table:
    """They are seated in the undo steps too, so that the dealer can still undo the hand in play."""
    assert move.traveller
    came, change = move.traveller, Change(table.number, private_copy(table.felt), table.terms, referee)
    seat = seating.newcomer(change, move.name, came.stack, reserved=came.reserved)
    reports: list[Report] = [Arrived(move.id, move.name, move.seat, move.source)]
    if move.source is None:
        reports += seating.paid_for(change, move.name, came.stack)
    else:
        reports.append(LedgerLine(came.stack, "moved in", move.name))
        reports += [LedgerLine(came.loose, "uncounted, moved in")] * bool(came.loose)
        change.felt.loose += came.loose
        seat.counted &= came.counted
        seat.rebuys, seat.away_for, seat.dealt_in = came.rebuys, came.away_for, True
    if came.left_at is not None:
        seat.away, seat.left_at = True, came.left_at
    seating.sit_down(change.felt, move.seat, seat)
    if came.colour_ups is not None:
        for missed in table.terms.colour_ups[came.colour_ups : change.felt.colour_ups]:
            colour_up(change, missed, only=move.seat)
        reports += change.facts
    if referee.house.format == "blackjack" and move.why == "final" and change.contest.stage == "qualifier":
        change.felt.contest, change.felt.hand_number = Contest("final", shoe=change.contest.shoe), 0
        table = replace(table, steps=())
    if referee.house.moves.seat == "same-position" and move.source and move.why != "final":
        _wait_for_position(change, move.seat, came.from_blind)

    steps = list(table.steps)
    while any(_clashes(step.before, move) for step in steps):
        del steps[0]
    for index, step in enumerate(steps):
        before = private_copy(step.before)
        before.loose += came.loose
        seating.sit_down(before, move.seat, private_copy(seat))
        steps[index] = replace(step, before=before)
    seated = replace(table, felt=change.felt, steps=tuple(steps), arrived=(*table.arrived, move.id))
    return tell_floor(table, seated, reports, referee)


def reseat(table: Table, referee: Referee) -> Table:
    old, terms, stack = table.felt, table.terms, referee.house.chips.stack
    names = terms.reseating.get(table.number, ())
    felt = Felt(
        seats={
            n: Seat(name, stack, counted=old.tracks_bets, dealt_in=True) for n, name in enumerate(names, 1)
        },
        tracking=old.tracking,
        confirm=old.confirm,
        hand_number=old.hand_number,
        game=old.game,
        colour_ups=len(terms.colour_ups),
        rounds_closed=terms.rounds_closed,
    )
    held = (
        old.loose + sum(seat.stack for seat in old.seats.values()) + (old.in_play.pot if old.in_play else 0)
    )
    reports = [
        LedgerLine(-held, "counted at the end of the round"),
        LedgerLine(stack * len(names), "new round"),
    ]
    return tell_floor(table, replace(table, felt=felt, steps=()), reports, referee)


def forget_unseating(table: Table, name: str) -> Table:
    """The last key took back a check-in, which was no key. Without both, earlier keys can still be undone."""
    seats = [next((s for s in step.before.seats.values() if s.name == name), None) for step in table.steps]
    if any(seat is None or seat != seats[-1] for seat in seats):
        return replace(table, steps=())
    steps = []
    for step in table.steps[:-1]:
        before = private_copy(step.before)
        del before.seats[before.seat_of(name)]
        steps.append(replace(step, before=before))
    return replace(table, steps=tuple(steps))


def _clashes(felt: Felt, move: Move) -> bool:
    return move.seat in felt.seats or any(seat.name == move.name for seat in felt.seats.values())


def _wait_for_position(change: Change, number: int, from_blind: int | None) -> None:
    """L12: nobody gains free hands by moving."""
    felt = change.felt
    felt.seats[number].just_moved = True
    upcoming = lineup.next_lineup(felt, change.referee.house) if felt.orbit else None
    if from_blind is None or not upcoming or number not in upcoming.seats:
        return
    if lineup.hands_from_blind(upcoming, number) > from_blind:
        felt.seats[number].owes_big, felt.seats[number].joins_at = True, from_blind
