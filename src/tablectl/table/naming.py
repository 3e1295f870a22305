"""Keeping a table's copies of its players' names in step with the floor's roster (M7)."""

from msgspec.structs import replace

from tablectl import commands
from tablectl.copying import with_other_id
from tablectl.link.messages import Reidentified, Renamed
from tablectl.names import checked_name
from tablectl.players import PlayerId
from tablectl.referee import Referee
from tablectl.refusal import Refusal
from tablectl.table.state import Change, Felt, Table
from tablectl.table.telling import tell_floor


def rename(change: Change, command: commands.Rename) -> None:
    felt, name = change.felt, checked_name(command.name)
    number = felt.seat_of(command.who)
    seat = felt.seats[number]
    if name != seat.name:
        change.facts.append(Renamed(seat.player, seat.name, name))
        if any(each.name == name for each in felt.seats.values()):
            raise Refusal("name_taken", f"{name} is already seated at table {change.number}. Add an initial.")
        show_as(felt, seat.player, name)
    change.referee.echo = f"Seat {number} is {name}"


def show_as(felt: Felt, player: PlayerId, name: str) -> None:
    seats = {n: each.seat for n, each in felt.gone.items()} | felt.seats
    for number, seat in seats.items():
        if seat.player == player:
            for hand in (felt.hand, felt.contest and felt.contest.hand):
                if hand and (playing := hand.find(seat.name)) and playing.seat == number:
                    playing.name = name
            seat.name = name
    if felt.contest:
        felt.contest.waiting = [(each, name if each == player else was) for each, was in felt.contest.waiting]


def reidentify(table: Table, command: commands.Reidentify, referee: Referee) -> Table:
    """In the undo steps too. The terms and the outbox stay, as the floor has their ids right."""
    other = with_other_id(table, Table, command.player, command.new_player)
    felt, steps = other.felt, other.steps
    for each in (felt, *(step.before for step in steps)):
        show_as(each, command.new_player, command.name)
    referee.echo = f"The floor has this player as {command.name}"
    return tell_floor(table, replace(table, felt=felt, steps=steps), [Reidentified(command.player)], referee)
