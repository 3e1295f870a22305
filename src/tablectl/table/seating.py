"""Who sits where, and who is there."""

import unicodedata

from tablectl import commands
from tablectl.amounts import say
from tablectl.link.messages import Cash, Entered, LedgerLine, Renamed, Withdrew
from tablectl.poker import repairs
from tablectl.refusal import Refusal
from tablectl.table import buying, hands, side_games
from tablectl.table.state import Change, Seat

LONGEST_NAME = 60


def seat(change: Change, command: commands.SeatPlayer) -> None:
    felt, house = change.felt, change.referee.house
    check_seat_number(change, command.seat)
    if command.seat in felt.seats:
        free = [str(number) for number in range(1, house.seats + 1) if number not in felt.seats]
        others = f"Free seats: {', '.join(free)}." if free else "The table is full."
        raise Refusal("seat_taken", f"{felt.seats[command.seat].name} is in seat {command.seat}. {others}")
    stack = house.chips.stack if command.chips is None else command.chips
    if stack <= 0:
        raise Refusal(
            "bad_amount", "A player needs chips to sit down. Leave the amount out for the usual stack."
        )
    name = _checked_name(command.name)
    felt.seats[command.seat] = seat = Seat(name, stack, counted=felt.tracks_bets)
    change.facts += [Entered(name, stack), LedgerLine(stack, "starting stack", name)]
    if house.format == "cash":
        buying.check_buy_in(change, stack, house.cash.least_buy_in)
        change.facts.append(Cash(name, "buy-in", stack))
        seat.owes_big = felt.orbit is not None and house.betting.blinds  # S6
        side_games.welcome(felt, name)
    change.referee.echo = f"{name} takes seat {command.seat} with {say(stack)}"


def unseat(change: Change, command: commands.Unseat) -> None:
    seat = change.felt.seats.pop(change.felt.seat_of(command.who))
    if seat.dealt_in:
        raise Refusal(
            "has_played", f"{seat.name} has been dealt in, and so has a place. Put them out instead."
        )
    if change.referee.house.format == "cash":
        raise Refusal(
            "has_paid", f"{seat.name} has bought in, and so is in the ledger. Cash them out, or undo."
        )
    change.facts += [LedgerLine(-seat.stack, "unseated", seat.name), Withdrew(seat.name)]
    change.referee.echo = f"{seat.name} is unseated"


def rename(change: Change, command: commands.Rename) -> None:
    felt, name = change.felt, _checked_name(command.name)
    number = felt.seat_of(command.who)
    seat = felt.seats[number]
    if name != seat.name:
        change.facts.append(Renamed(seat.name, name))
    if felt.hand and (player := felt.hand.find(seat.name)):
        player.name = name
    side_games.rename(felt, seat.name, name)
    seat.name = name
    change.referee.echo = f"Seat {number} is {name}"


def set_away(change: Change, command: commands.Away | commands.Back) -> None:
    felt, away = change.felt, isinstance(command, commands.Away)
    seat = felt.seats[felt.seat_of(command.who)]
    if seat.away == away:
        raise Refusal("no_change", f"{seat.name} is {'already' if away else 'not'} marked as away.")
    seat.away = away
    if (hand := felt.in_play) and (player := hand.find(seat.name)):
        (repairs.leave if away else repairs.come_back)(hand, player, change.referee)
        hands.follow(change, hand)
    change.referee.echo = f"{seat.name} is {'away' if away else 'back'}"


def post(change: Change, command: commands.PostBlind) -> None:
    """S6."""
    seat = change.felt.seats[change.felt.seat_of(command.who)]
    if not seat.waits:
        raise Refusal("nothing_to_post", f"{seat.name} is not waiting for a blind, and has nothing to post.")
    if seat.away:
        raise Refusal("away", f"{seat.name} is away. Mark them as back first.")
    seat.posts = True
    change.referee.echo = f"{seat.name} posts, and plays the next hand"


def sit_out(change: Change, command: commands.SitOut) -> None:
    seat = change.felt.seats[change.felt.seat_of(command.who)]
    if change.referee.house.betting.blinds:
        raise Refusal(
            "cannot_sit_out", "Where there are blinds, nobody skips a hand. Mark them away instead."
        )
    seat.sits_out = not seat.sits_out
    change.referee.echo = f"{seat.name} {'sits out' if seat.sits_out else 'plays'} the next hand"


def set_button(change: Change, command: commands.SetButton) -> None:
    check_seat_number(change, command.seat)
    change.felt.next_button = command.seat
    change.referee.echo = f"The next hand's button is seat {command.seat}"


def check_seat_number(change: Change, number: int) -> None:
    seats = change.referee.house.seats
    if not 1 <= number <= seats:
        raise Refusal("no_such_seat", f"There is no seat {number}. The seats are 1 to {seats}.")


def _checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not name or len(name) > LONGEST_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise Refusal("bad_name", f"A name is 1 to {LONGEST_NAME} letters, digits, spaces or signs.")
    return name
