"""Keeping a table's copies of its players' names in step with the floor's roster (M7)."""

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.copying import with_other_id
from tablectl.model.names import checked_name
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.link.messages import Reidentified, Renamed
from tablectl.rules.table.reporting import tell_floor
from tablectl.rules.table.state import Change, Table, TableState


def rename(change: Change, command: commands.Rename) -> None:
    state, name = change.state, checked_name(command.name)
    number = state.seat_of(command.who)
    seat = state.seats[number]
    if name != seat.name:
        change.facts.append(Renamed(seat.player, seat.name, name))
        if any(each.name == name for each in state.seats.values()):
            raise Refusal("name_taken", f"{name} is already seated at table {change.number}. Add an initial.")
        show_as(state, seat.player, name)
    change.context.echo = f"Seat {number} is {name}"


def show_as(state: TableState, player: PlayerId, name: str) -> None:
    seats = {n: each.seat for n, each in state.gone.items()} | state.seats
    for number, seat in seats.items():
        if seat.player == player:
            for hand in (state.hand, state.contest and state.contest.hand):
                if hand and (playing := hand.find(seat.name)) and playing.seat == number:
                    playing.name = name
            seat.name = name
    for claimant in state.claims_of(player):
        claimant.name = name
    if state.contest:
        state.contest.waiting = [
            (each, name if each == player else was) for each, was in state.contest.waiting
        ]


def reidentify(table: Table, command: commands.Reidentify, context: RuleContext) -> Table:
    """In the undo steps too. The directives and the outbox stay, as the floor has their ids right."""
    other = with_other_id(table, Table, command.player, command.new_player)
    state, steps = other.state, other.steps
    for each in (state, *(step.before for step in steps)):
        show_as(each, command.new_player, command.name)
    context.echo = f"The floor has this player as {command.name}"
    return tell_floor(
        table, replace(table, state=state, steps=steps), [Reidentified(command.player)], context
    )
