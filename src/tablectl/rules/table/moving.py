"""A table's part in a move, and the reseating between rounds (S27, L12, D4). None of it can be undone."""

import dataclasses

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.copying import private_copy
from tablectl.model.events import HandRecorded
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.model.seat import Seat
from tablectl.rules.blackjack.contest import Contest
from tablectl.rules.context import RuleContext
from tablectl.rules.link.directives import Move, PlayerInTransit
from tablectl.rules.link.messages import Arrived, LedgerLine, Released, Report
from tablectl.rules.poker.record import record
from tablectl.rules.table import busts, counting, lineup, seating, showdowns, side_games
from tablectl.rules.table.colour_up import colour_up
from tablectl.rules.table.reporting import tell_floor
from tablectl.rules.table.state import Change, Table, TableState


def to_release(table: Table) -> list[Move]:
    """Between hands; and not while a player decides on a re-buy, which may make the move needless."""
    if (
        table.state.in_hand
        or lineup.misdealt(table.state)
        or (table.state.contest and table.state.contest.undecided)
    ):
        return []
    moves = (
        table.directives.moves.get(seat.player) for seat in table.state.seats.values() if not seat.deciding
    )
    waiting = (move for move in moves if move and move.in_transit is None and move.id not in table.arrived)
    return sorted((move for move in waiting if move.source == table.number), key=lambda move: move.id)


def on_their_way(table: Table) -> list[Move]:
    return [
        move
        for move in table.directives.moves.values()
        if move.table == table.number and move.in_transit and move.id not in table.arrived
    ]


def release(table: Table, moves: list[Move], context: RuleContext) -> Table:
    state = private_copy(table.state)
    upcoming = lineup.next_lineup(state, context.house) if state.orbit or state.next_button else None
    reports: list[Report] = []
    state.news = []
    for move in moves:
        number = state.find(move.player)
        assert number
        seat = state.seats.pop(number)
        side_games.drop(state, number)
        distance = (
            lineup.hands_from_blind(upcoming, number) if upcoming and number in upcoming.seats else None
        )
        in_transit = PlayerInTransit(seat, distance, state.colour_ups)
        if not _is_exact(seat, table):
            state.miscount = None
        if state.loose and not state.seats:
            reports.append(LedgerLine(-state.loose, "loose-out"))
            in_transit, seat.counted, state.loose = replace(in_transit, loose=state.loose), False, 0
        reports.append(LedgerLine(-seat.stack, "move-out", seat.player, seat.name))
        reports.append(Released(replace(move, in_transit=in_transit)))
    if not state.seats:
        state.orbit = None
        if state.contest and not state.contest.waiting:
            state.contest, state.hand_number, state.button = Contest(shoe=state.contest.shoe), 0, None
    return tell_floor(table, replace(table, state=state, steps=()), reports, context)


def arrive(table: Table, command: commands.Arrive, context: RuleContext) -> Table:
    name = table.directives.name_of
    coming = [move for move in on_their_way(table) if command.name in (None, name(move))]
    if not coming:
        held = [
            m
            for m in table.directives.moves.values()
            if m.table == table.number and command.name in (None, name(m))
        ]
        if held and not held[0].in_transit:
            raise Refusal("not_released", f"{name(held[0])} is still in a hand at table {held[0].source}.")
        raise Refusal("nobody_coming", "No such player is on the way to this table. The desk moves players.")
    if taken := next((move for move in coming if move.seat in table.state.seats), None):
        occupant = table.state.seats[taken.seat].name
        raise Refusal(
            "seat_taken", f"{occupant} is still in seat {taken.seat}. Wait, or ask the desk for another."
        )
    for move in coming:
        table = seat_arrival(table, move, context)
    context.echo = "; ".join(
        f"{name(m)} takes seat {m.seat}" + f" with {say(m.in_transit.seat.stack)}" * m.in_transit.seat.counted
        for m in coming
        if m.in_transit
    )
    return table


def seat_arrival(table: Table, move: Move, context: RuleContext) -> Table:
    """They are seated in the undo steps too, so that the dealer can still undo the hand in play."""
    assert move.in_transit
    came, name = move.in_transit, table.directives.name_of(move)
    # The cash was taken at the desk, whenever this table hears of it.
    taker = dataclasses.replace(context, by=came.by)
    change = Change(table.number, private_copy(table.state), table.directives, taker)
    state = change.state
    if move.source is None and came.took_chips is None:
        seat = seating.newcomer(change, move.player, name, came.seat.stack, reserved=came.seat.reserved)
        seat.reentries = came.seat.reentries
        if came.seat.reentries:
            # The desk may be undoing the voiding of a re-entry that had been played.
            seat.purchases, seat.dealt_in = came.seat.purchases, came.seat.dealt_in
            seat.counted &= came.seat.counted
    else:
        if came.took_chips is None:
            seat = seating.returning(change, replace(came.seat, name=name))
            change.ledger(seat.stack, "move-in", seat)
            seat.dealt_in |= not _is_unplayed(table)
        else:
            seat = seating.back_from_out(change, replace(came.seat, name=name))
            _put_back(change, seat, came)
        if came.loose:
            change.ledger(came.loose, "loose-in")
        state.loose += came.loose
        if move.source and not _is_exact(came.seat, table):
            state.miscount = None
    seating.sit_down(state, move.seat, seat)
    if came.colour_ups is not None:
        for missed in table.directives.colour_ups[came.colour_ups : state.colour_ups]:
            colour_up(change, missed, only=move.seat)
    if context.house.features.contests and move.why == "final" and change.contest.stage == "qualifier":
        state.contest, state.hand_number = Contest("final", shoe=change.contest.shoe), 0
        table = replace(table, steps=())
    if context.house.moves.seat == "same-position" and move.source and move.why != "final":
        _wait_for_position(change, move.seat, came.from_blind)
    # An undo from before a bust would put them back a second time.
    steps = list(table.steps if came.took_chips is None else ())
    while any(move.seat in step.before.seats or step.before.find(move.player) for step in steps):
        del steps[0]
    for index, step in enumerate(steps):
        before = private_copy(step.before)
        before.loose += came.loose
        before.miscount = None if state.miscount is None else before.miscount
        seating.sit_down(before, move.seat, private_copy(seat))
        steps[index] = replace(step, before=before)
    seated = replace(table, state=state, steps=tuple(steps), arrived=(*table.arrived, move.id))
    arrived = Arrived(move.id, move.player, name, move.seat, move.source, came.seat.stack, seat.reentries)
    return tell_floor(table, seated, [arrived, *change.facts], context)


def _put_back(change: Change, seat: Seat, came: PlayerInTransit) -> None:
    state, seat.deciding = change.state, came.seat.deciding
    if came.cashed_out is not None:
        change.ledger(came.cashed_out, "put-back", seat)
        change.ledger(seat.stack - came.cashed_out, "count", seat, correction=True)
        return
    in_other_stacks = not came.took_chips and seat.stack > state.loose
    busts.bring_back_chips(change, seat, took_chips=bool(came.took_chips))
    if in_other_stacks:
        counting.doubt_every_stack(state)
    if state.contest and state.contest.ranking:
        # The final is not decided after all.
        state.contest.over, state.contest.ranking = False, []


def reseat(table: Table, context: RuleContext) -> Table:
    old, directives, stack = table.state, table.directives, context.house.chips.stack
    state = TableState(
        tracking=old.tracking,
        confirm=old.confirm,
        hand_number=old.hand_number,
        game=old.game,
        colour_ups=len(directives.colour_ups),
        rounds_closed=directives.rounds_closed,
        corrections=len(directives.corrections),
    )
    if old.hand and old.hand.stage in ("paid", "abandoned"):
        # No next hand will record it.
        context.events += map(HandRecorded, showdowns.corrected(old, (record(old.hand, table.number),)))
    change = Change(table.number, state, directives, context)
    for number, (player, name) in enumerate(directives.reseating.get(table.number, ()), 1):
        state.seats[number] = replace(change.new_seat(player, name, stack), dealt_in=True)
    held = (
        old.loose + sum(seat.stack for seat in old.seats.values()) + (old.in_play.pot if old.in_play else 0)
    )
    change.ledger(-held, "round-end")
    change.ledger(stack * len(state.seats), "round-start")
    return tell_floor(table, replace(table, state=state, steps=()), change.facts, context)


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
        table.directives.clock.status == "waiting"
        and not table.state.hand_number
        and not table.directives.rounds_closed
    )


def _is_exact(seat: Seat, table: Table) -> bool:
    """Whether the stack on record is the one that they carry."""
    return seat.counted or (seat.known_at is not None and _is_unplayed(table))


def _wait_for_position(change: Change, number: int, from_blind: int | None) -> None:
    """L12: nobody gains free hands by moving."""
    state = change.state
    state.seats[number].just_moved = True
    upcoming = lineup.next_lineup(state, change.context.house) if state.orbit else None
    if from_blind is None or not upcoming or number not in upcoming.seats:
        return
    if lineup.hands_from_blind(upcoming, number) > from_blind:
        state.seats[number].owes_big, state.seats[number].joins_at = True, from_blind
