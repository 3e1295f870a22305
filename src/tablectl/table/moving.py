"""A table's two ends of a move, and the reseating between rounds (S27, L12, D4). None of it can be undone."""

import dataclasses

from msgspec.structs import replace

from tablectl import commands
from tablectl.amounts import say
from tablectl.blackjack.contest import Contest
from tablectl.copying import private_copy
from tablectl.link.messages import Arrived, LedgerLine, Released, Report
from tablectl.link.terms import Move, Traveller
from tablectl.players import PlayerId
from tablectl.referee import Referee
from tablectl.refusal import Refusal
from tablectl.seat import Seat
from tablectl.table import busts, lineup, seating, side_games
from tablectl.table.colour_up import colour_up
from tablectl.table.state import Change, Felt, Table
from tablectl.table.telling import tell_floor


def to_release(table: Table) -> list[Move]:
    """Between hands; and not while a player decides on a re-buy, which may make the move needless."""
    if (
        table.felt.playing
        or lineup.misdealt(table.felt)
        or (table.felt.contest and table.felt.contest.undecided)
    ):
        return []
    moves = (table.terms.moves.get(seat.player) for seat in table.felt.seats.values() if not seat.deciding)
    waiting = (move for move in moves if move and move.traveller is None and move.id not in table.arrived)
    return sorted((move for move in waiting if move.source == table.number), key=lambda move: move.id)


def on_their_way(table: Table) -> list[Move]:
    return [
        move
        for move in table.terms.moves.values()
        if move.table == table.number and move.traveller and move.id not in table.arrived
    ]


def release(table: Table, moves: list[Move], referee: Referee) -> Table:
    felt = private_copy(table.felt)
    upcoming = lineup.next_lineup(felt, referee.house) if felt.orbit or felt.next_button else None
    reports: list[Report] = []
    felt.news = []
    for move in moves:
        number = felt.find(move.player)
        assert number
        seat = felt.seats.pop(number)
        side_games.drop(felt, number)
        distance = (
            lineup.hands_from_blind(upcoming, number) if upcoming and number in upcoming.seats else None
        )
        traveller = Traveller(seat, distance, felt.colour_ups)
        if not _is_exact(seat, table):
            felt.miscount = None
        if felt.loose and not felt.seats:
            reports.append(LedgerLine(-felt.loose, "loose-out"))
            traveller, seat.counted, felt.loose = replace(traveller, loose=felt.loose), False, 0
        reports.append(LedgerLine(-seat.stack, "move-out", seat.player, seat.name))
        reports.append(Released(replace(move, traveller=traveller)))
    if not felt.seats:
        felt.orbit = None
        if felt.contest and not felt.contest.waiting:
            felt.contest, felt.hand_number, felt.button = Contest(shoe=felt.contest.shoe), 0, None
    return tell_floor(table, replace(table, felt=felt, steps=()), reports, referee)


def arrive(table: Table, command: commands.Arrive, referee: Referee) -> Table:
    name = table.terms.name_of
    coming = [move for move in on_their_way(table) if command.name in (None, name(move))]
    if not coming:
        held = [
            m
            for m in table.terms.moves.values()
            if m.table == table.number and command.name in (None, name(m))
        ]
        if held and not held[0].traveller:
            raise Refusal("not_released", f"{name(held[0])} is still in a hand at table {held[0].source}.")
        raise Refusal("nobody_coming", "No such player is on the way to this table. The desk moves players.")
    if taken := next((move for move in coming if move.seat in table.felt.seats), None):
        sitter = table.felt.seats[taken.seat].name
        raise Refusal(
            "seat_taken", f"{sitter} is still in seat {taken.seat}. Wait, or ask the desk for another."
        )
    for move in coming:
        table = seat_traveller(table, move, referee)
    referee.echo = "; ".join(
        f"{name(m)} takes seat {m.seat}" + f" with {say(m.traveller.seat.stack)}" * m.traveller.seat.counted
        for m in coming
        if m.traveller
    )
    return table


def seat_traveller(table: Table, move: Move, referee: Referee) -> Table:
    """They are seated in the undo steps too, so that the dealer can still undo the hand in play."""
    assert move.traveller
    came, name = move.traveller, table.terms.name_of(move)
    # The cash was taken at the desk, whenever this table hears of it.
    taker = dataclasses.replace(referee, by=came.by)
    change = Change(table.number, private_copy(table.felt), table.terms, taker)
    felt = change.felt
    if move.source is None and came.took_chips is None:
        seat = seating.newcomer(change, move.player, name, came.seat.stack, reserved=came.seat.reserved)
    else:
        seat = seating.returning(change, replace(came.seat, name=name))
        if came.took_chips is None:
            change.ledger(seat.stack, "move-in", seat)
            seat.dealt_in |= not _is_unplayed(table)
        else:
            busts.bring_back_chips(change, seat, took_chips=came.took_chips)
        if came.loose:
            change.ledger(came.loose, "loose-in")
        felt.loose += came.loose
        if move.source and not _is_exact(came.seat, table):
            felt.miscount = None
    seating.sit_down(felt, move.seat, seat)
    if came.colour_ups is not None:
        for missed in table.terms.colour_ups[came.colour_ups : felt.colour_ups]:
            colour_up(change, missed, only=move.seat)
    if referee.house.format == "blackjack" and move.why == "final" and change.contest.stage == "qualifier":
        felt.contest, felt.hand_number = Contest("final", shoe=change.contest.shoe), 0
        table = replace(table, steps=())
    if referee.house.moves.seat == "same-position" and move.source and move.why != "final":
        _wait_for_position(change, move.seat, came.from_blind)
    # An undo from before a bust would put them back a second time.
    steps = list(table.steps if came.took_chips is None else ())
    while any(move.seat in step.before.seats or step.before.find(move.player) for step in steps):
        del steps[0]
    for index, step in enumerate(steps):
        before = private_copy(step.before)
        before.loose += came.loose
        before.miscount = None if felt.miscount is None else before.miscount
        seating.sit_down(before, move.seat, private_copy(seat))
        steps[index] = replace(step, before=before)
    seated = replace(table, felt=felt, steps=tuple(steps), arrived=(*table.arrived, move.id))
    arrived = Arrived(move.id, move.player, name, move.seat, move.source, came.seat.stack)
    return tell_floor(table, seated, [arrived, *change.facts], referee)


def reseat(table: Table, referee: Referee) -> Table:
    old, terms, stack = table.felt, table.terms, referee.house.chips.stack
    felt = Felt(
        tracking=old.tracking,
        confirm=old.confirm,
        hand_number=old.hand_number,
        game=old.game,
        colour_ups=len(terms.colour_ups),
        rounds_closed=terms.rounds_closed,
    )
    change = Change(table.number, felt, terms, referee)
    for number, (player, name) in enumerate(terms.reseating.get(table.number, ()), 1):
        felt.seats[number] = replace(change.new_seat(player, name, stack), dealt_in=True)
    held = (
        old.loose + sum(seat.stack for seat in old.seats.values()) + (old.in_play.pot if old.in_play else 0)
    )
    change.ledger(-held, "round-end")
    change.ledger(stack * len(felt.seats), "round-start")
    return tell_floor(table, replace(table, felt=felt, steps=()), change.facts, referee)


def forget_unseating(table: Table, player: PlayerId) -> Table:
    """The last key took back a check-in, which was no key. Without both, earlier keys can still be undone."""
    seats = [step.before.seats.get(step.before.find(player) or 0) for step in table.steps]
    if any(seat is None or seat != seats[-1] for seat in seats):
        return replace(table, steps=())
    steps = []
    for step in table.steps[:-1]:
        before = private_copy(step.before)
        del before.seats[before.find(player) or 0]
        steps.append(replace(step, before=before))
    return replace(table, steps=tuple(steps))


def _is_unplayed(table: Table) -> bool:
    return (
        table.terms.clock.status == "waiting" and not table.felt.hand_number and not table.terms.rounds_closed
    )


def _is_exact(seat: Seat, table: Table) -> bool:
    """Whether the stack on the books is the one that they carry."""
    return seat.counted or (seat.known_at is not None and _is_unplayed(table))


def _wait_for_position(change: Change, number: int, from_blind: int | None) -> None:
    """L12: nobody gains free hands by moving."""
    felt = change.felt
    felt.seats[number].just_moved = True
    upcoming = lineup.next_lineup(felt, change.referee.house) if felt.orbit else None
    if from_blind is None or not upcoming or number not in upcoming.seats:
        return
    if lineup.hands_from_blind(upcoming, number) > from_blind:
        felt.seats[number].owes_big, felt.seats[number].joins_at = True, from_blind
