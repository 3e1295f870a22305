"""The one door into the floor: which rule takes which command."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.events import Ruling
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import (
    amending,
    balancing,
    check_in,
    chips,
    deals,
    discipline,
    hand_for_hand,
    moves,
    results,
    rounds,
    tickets,
    timekeeping,
)
from tablectl.rules.floor.state import Floor
from tablectl.rules.formats.blackjack import finals


def direct(floor: Floor, command: commands.FloorCommand | commands.Rename, context: RuleContext) -> None:
    if floor.directives.finished and not isinstance(command, _AFTER_THE_END):
        raise Refusal("finished", "The event is finished. Start a new night to play again.")
    _RULES.get(type(command), timekeeping.work_clock)(floor, command, context)
    if floor.directives.finished:
        timekeeping.stop(floor, context)
    hand_for_hand.review(floor, context)


def _finish(floor: Floor, command: commands.Finish | commands.AgreeDeal, context: RuleContext) -> None:
    house = context.house
    rounds.check_nothing_under_way(floor, context)
    if isinstance(command, commands.AgreeDeal):
        deals.agree(floor, command, context)
    left = results.still_in(floor)
    by_chips = len(left) > 1 and (house.prizes.survivors == "by-chips" or floor.decisions.deal)
    if house.format == "rounds":
        if floor.entrants and rounds.has_begun(floor):
            rounds.score_round(floor, context)
    elif house.format == "cash" or by_chips:
        _check_counts(
            floor, context, agreed=isinstance(command, commands.AgreeDeal) and command.method == "agreed"
        )
    floor.directives = replace(floor.directives, finished=True)
    context.echo = (
        "The deal is agreed, and the event is finished" if floor.decisions.deal else "The event is finished"
    )


def _check_counts(floor: Floor, context: RuleContext, *, agreed: bool) -> None:
    """The stacks are about to decide places or money. An agreed deal's only order its players."""
    if floor.uncounted:
        if not agreed or context.house.prizes.survivors == "by-chips":
            context.disallow(
                "not_counted",
                f"The result needs real stacks. Count these first: {floor.names(floor.uncounted)}.",
            )
        return
    if context.house.format != "blackjack":
        context.ask_if_off(floor.chips_on_the_books, floor.chips_in_play)
    for number, record in floor.tables.items():
        times = [each.known_at for each in record.snapshot.seats.values() if each.known_at is not None]
        if times and not record.snapshot.tracks_bets:
            context.ask_if_old(f"Table {number}", min(times))


def _answer(floor: Floor, command: commands.AnswerCall, context: RuleContext) -> None:
    calling = [
        record for number, record in floor.tables.items() if record.calls and command.table in (None, number)
    ]
    if not calling:
        raise Refusal("no_call", "The director has not been called.")
    for record in calling:
        record.calls.clear()
    context.echo = "The call is answered"


def _dismiss(floor: Floor, command: commands.DismissConflicts, context: RuleContext) -> None:
    texts = [text for table, text in floor.conflicts if table == command.table]
    if not texts:
        raise Refusal("no_conflict", f"Table {command.table} has no conflict waiting.")
    floor.conflicts = [each for each in floor.conflicts if each[0] != command.table]
    context.events += [Ruling(f"Dealt with: {text}", context.by or "director") for text in texts]
    context.echo = f"Table {command.table}'s conflicts are dealt with"


_RULES: dict[type, Callable[[Floor, Any, RuleContext], None]] = {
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
