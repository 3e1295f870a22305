"""The one door into the floor: which rule takes which command."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from tablectl import commands
from tablectl.events import Ruling
from tablectl.floor import (
    balancing,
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


def direct(floor: Floor, command: commands.FloorCommand, referee: Referee) -> None:
    if floor.terms.finished and not isinstance(command, _AFTER_THE_END):
        raise Refusal("finished", "The event is finished. Start a new night to play again.")
    _RULES.get(type(command), timekeeping.work_clock)(floor, command, referee)
    if floor.terms.finished:
        timekeeping.stop(floor, referee)


def _finish(floor: Floor, command: commands.Finish | commands.AgreeDeal, referee: Referee) -> None:
    house = referee.house
    rounds.check_nothing_under_way(floor, referee)
    if isinstance(command, commands.AgreeDeal):
        deals.agree(floor, command, referee)
    if house.format == "rounds":
        dealt = any(record.standing.orbit or record.corrections for record in floor.tables.values())
        if floor.entrants and (
            dealt or floor.terms.clock.status != "waiting" or not floor.terms.rounds_closed
        ):
            rounds.score_round(floor, referee)
    elif floor.uncounted and (
        house.format == "cash" or (len(results.still_in(floor)) > 1 and house.prizes.survivors == "by-chips")
    ):
        referee.object(
            "not_counted", f"The result needs real stacks. Count these first: {', '.join(floor.uncounted)}."
        )
    floor.terms = replace(floor.terms, finished=True)
    referee.echo = (
        "The deal is agreed, and the event is finished" if floor.books.deal else "The event is finished"
    )


def _amend(floor: Floor, command: commands.Amend, referee: Referee) -> None:
    old, new = referee.house, command.house
    if floor.entrants and new.format != old.format:
        raise Refusal(
            "format_is_fixed", "Players are seated, so the kind of event cannot change. Start a new one."
        )
    used = max((seat for seats in moves.plan(floor).values() for seat in seats), default=0)
    if new.seats < used:
        raise Refusal("seat_in_use", f"Someone has seat {used}. Move them before making the tables smaller.")
    if new.rounds.count <= floor.terms.rounds_closed:
        raise Refusal(
            "round_under_way", f"Round {floor.terms.rounds_closed + 1} has begun, so keep that many."
        )
    changed = [name for name in old.__struct_fields__ if getattr(old, name) != getattr(new, name)]
    if not changed:
        raise Refusal("no_change", "Nothing was changed.")
    timekeeping.follow_new_levels(floor, new, referee)
    if new.chips.smallest != old.chips.smallest and not floor.terms.colour_ups:
        floor.terms = replace(floor.terms, chip=new.chips.smallest)
    referee.house = new
    referee.echo = f"The house's rules are changed: {', '.join(changed).replace('_', ' ')}"
    if floor.entrants:
        referee.events.append(Ruling(referee.echo, referee.by or "director"))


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
    commands.Amend: _amend,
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
    commands.PlanTables: moves.plan_tables,
    commands.CheckIn: moves.check_in,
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
)
