"""The one door into the floor: which rule takes which command."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from tablectl import commands
from tablectl.events import Ruling
from tablectl.floor import (
    amending,
    balancing,
    check_in,
    chips,
    deals,
    discipline,
    finals,
    hand_for_hand,
    moves,
    results,
    rounds,
    tickets,
    timekeeping,
)
from tablectl.floor.state import Floor
from tablectl.referee import Referee
from tablectl.refusal import Refusal


def direct(floor: Floor, command: commands.FloorCommand | commands.Rename, referee: Referee) -> None:
    if floor.terms.finished and not isinstance(command, _AFTER_THE_END):
        raise Refusal("finished", "The event is finished. Start a new night to play again.")
    _RULES.get(type(command), timekeeping.work_clock)(floor, command, referee)
    if floor.terms.finished:
        timekeeping.stop(floor, referee)
    hand_for_hand.review(floor, referee)


def _finish(floor: Floor, command: commands.Finish | commands.AgreeDeal, referee: Referee) -> None:
    house = referee.house
    rounds.check_nothing_under_way(floor, referee)
    if isinstance(command, commands.AgreeDeal):
        deals.agree(floor, command, referee)
    left = results.still_in(floor)
    by_chips = len(left) > 1 and (house.prizes.survivors == "by-chips" or floor.books.deal)
    if house.format == "rounds":
        if floor.entrants and rounds.has_begun(floor):
            rounds.score_round(floor, referee)
    elif house.format == "cash" or by_chips:
        _check_counts(
            floor, referee, agreed=isinstance(command, commands.AgreeDeal) and command.method == "agreed"
        )
    floor.terms = replace(floor.terms, finished=True)
    referee.echo = (
        "The deal is agreed, and the event is finished" if floor.books.deal else "The event is finished"
    )


def _check_counts(floor: Floor, referee: Referee, *, agreed: bool) -> None:
    """The stacks are about to decide places or money. An agreed deal's only order its players."""
    if floor.uncounted:
        if not agreed or referee.house.prizes.survivors == "by-chips":
            referee.object(
                "not_counted",
                f"The result needs real stacks. Count these first: {floor.names(floor.uncounted)}.",
            )
        return
    if referee.house.format != "blackjack":
        referee.ask_if_off(floor.chips_on_the_books, floor.chips_in_play)
    for number, record in floor.tables.items():
        times = [each.known_at for each in record.standing.seats.values() if each.known_at is not None]
        if times and not record.standing.tracks_bets:
            referee.ask_if_old(f"Table {number}", min(times))


def _answer(floor: Floor, command: commands.AnswerCall, referee: Referee) -> None:
    calling = [
        record for number, record in floor.tables.items() if record.calls and command.table in (None, number)
    ]
    if not calling:
        raise Refusal("no_call", "The director has not been called.")
    for record in calling:
        record.calls.clear()
    referee.echo = "The call is answered"


def _dismiss(floor: Floor, command: commands.DismissConflicts, referee: Referee) -> None:
    texts = [text for table, text in floor.conflicts if table == command.table]
    if not texts:
        raise Refusal("no_conflict", f"Table {command.table} has no conflict waiting.")
    floor.conflicts = [each for each in floor.conflicts if each[0] != command.table]
    referee.events += [Ruling(f"Dealt with: {text}", referee.by or "director") for text in texts]
    referee.echo = f"Table {command.table}'s conflicts are dealt with"


_RULES: dict[type, Callable[[Floor, Any, Referee], None]] = {
    commands.AnswerCall: _answer,
    commands.DismissConflicts: _dismiss,
    commands.Amend: amending.amend,
    commands.Rename: tickets.rename,
    commands.Finish: _finish,
    commands.AgreeDeal: _finish,
    commands.SetChip: timekeeping.set_chip,
    commands.SetBlinds: timekeeping.set_blinds,
    commands.SetTime: timekeeping.set_time,
    commands.Register: tickets.register,
    commands.RegisterList: tickets.register_list,
    commands.Transfer: tickets.transfer,
    commands.Unregister: tickets.unregister,
    commands.CallOff: tickets.call_off,
    commands.SettleTicket: tickets.settle_ticket,
    commands.PlanTables: check_in.plan_tables,
    commands.CheckIn: check_in.check_in,
    commands.CheckInAll: check_in.check_in_all,
    commands.PutBack: check_in.put_back,
    commands.LockSeat: moves.lock_seat,
    commands.MovePlayer: moves.move_player,
    commands.Balance: balancing.balance,
    commands.HandForHand: hand_for_hand.direct,
    commands.ColourUp: chips.colour_up,
    commands.CloseRound: rounds.close_round,
    commands.PlaceBust: results.place_bust,
    commands.DrawFinal: finals.draw_final,
    commands.Certify: finals.certify,
    commands.Warn: discipline.warn,
}
_AFTER_THE_END = (
    commands.AnswerCall,
    commands.SetTime,
    commands.PlaceBust,
    commands.Certify,
    commands.DismissConflicts,
    commands.CallOff,
    commands.SettleTicket,
    commands.Amend,
    commands.Rename,
    commands.PutBack,
)
