"""Who sits where, and who is there."""

from itertools import count

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.card import DECK, RANKS
from tablectl.model.money import Purchase
from tablectl.model.names import checked_name
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.model.seat import LeftSeat, Seat
from tablectl.rules.clock import starting_stack
from tablectl.rules.link.messages import Withdrew
from tablectl.rules.poker import repairs
from tablectl.rules.random_draws import drawn
from tablectl.rules.table import busts, buying, counting, hands, side_games
from tablectl.rules.table.state import Change, TableState


def seat(change: Change, command: commands.SeatPlayer, usual: int | None = None) -> None:
    """`usual` is the starting stack, where a format has one of its own for this player."""
    state, house = change.state, change.context.house
    check_seat_number(change, command.seat)
    if command.seat in state.seats:
        free = [str(number) for number in range(1, house.seats + 1) if number not in state.seats]
        others = f"Free seats: {', '.join(free)}." if free else "The table is full."
        raise Refusal("seat_taken", f"{state.seats[command.seat].name} is in seat {command.seat}. {others}")
    buying.check_not_promised(change, command.seat)
    if command.reserve and not house.features.plays_to_one:
        raise Refusal(
            "cannot_reserve", "Only a tournament blinds off an empty seat. Seat them when they come."
        )
    name, stack = checked_name(command.name), usual if command.chips is None else command.chips
    player = change.player_id(name)
    left = None if house.features.ledger else _left_seat(change, player)
    if left and command.chips is None:
        stack = left.seat.stack or stack
    if stack is None:
        late = not command.reserve and (change.clock.status != "waiting" or state.hand_number > 0)
        stack = starting_stack(house, change.clock, late=late)
    if stack <= 0:
        raise Refusal(
            "bad_amount", "A player needs chips to sit down. Leave the amount out for the usual stack."
        )
    if house.features.ledger:
        change.context.check_buy_in(stack, house.cash.least_buy_in, change.directives.chip)
    if command.chips:
        buying.ask_if_unusual(change, stack)
    change.facts.append(change.entered(player, name, stack, restored=bool(left)))
    if left:
        new = back_from_out(change, replace(left.seat, name=name, stack=stack))
        busts.bring_back_chips(change, new, took_chips=left.took_chips)
    else:
        new = newcomer(change, player, name, stack, reserved=command.reserve)
    sit_down(state, command.seat, new)
    kept = f"Seat {command.seat} is kept for {name}," if new.reserved else f"{name} takes seat {command.seat}"
    change.context.echo = f"{kept} with {say(stack)}"


def newcomer(change: Change, player: PlayerId, name: str, stack: int, *, reserved: bool) -> Seat:
    """With a stack that they have just bought."""
    seat = change.new_seat(player, name, stack)
    seat.owes_big = _waits_for_blind(change)
    if reserved:
        seat.away, seat.reserved, seat.left_at = True, True, change.clock.played
    change.ledger(stack, "stack", seat)
    if change.context.house.features.ledger:
        seat.purchases = (Purchase("buy-in", stack),)
        change.facts.append(change.money(player, "buy-in", stack, stack))
    return seat


def back_from_out(change: Change, had: Seat) -> Seat:
    """A correction that has since taken them off a table was for a re-entry, and not for this old seat."""
    corrections = enumerate(change.directives.corrections, 1)
    taken_off = [count for count, each in corrections if each.player == had.player and each.left_table]
    return replace(returning(change, had), corrections=max([had.corrections, *taken_off]))


def returning(change: Change, had: Seat) -> Seat:
    """From another table, or from being out. What they owed there in blinds stays there."""
    return replace(
        had,
        counted=had.counted and change.state.tracks_bets,
        recount=False,
        deciding=False,
        sits_out=False,
        owes_big=_waits_for_blind(change),
        owes_small=False,
        posts=False,
        joins_at=0,
        just_moved=False,
    )


def sit_down(state: TableState, number: int, seat: Seat) -> None:
    state.seats[number] = seat
    state.gone = {
        n: each for n, each in state.gone.items() if n != number and each.seat.player != seat.player
    }
    side_games.welcome(state, number)


def _waits_for_blind(change: Change) -> bool:
    """S6: once a cash game has begun."""
    house = change.context.house
    return house.features.ledger and change.state.orbit is not None and house.betting.blinds


def _left_seat(change: Change, player: PlayerId) -> LeftSeat | None:
    here = (each for each in change.state.gone.values() if each.seat.player == player)
    return change.context.left_seat(player) or next(here, None)


def unseat(change: Change, command: commands.Unseat) -> None:

    number = change.state.seat_of(command.who)
    seat = change.state.seats.pop(number)
    if seat.dealt_in:
        raise Refusal(
            "has_played", f"{seat.name} has been dealt in, and so has a place. Put them out instead."
        )
    if change.context.house.features.ledger:
        raise Refusal(
            "has_paid", f"{seat.name} has bought in, and so is in the ledger. Cash them out, or undo."
        )
    if seat.purchases:
        raise Refusal("has_paid", f"{seat.name} has paid for more chips. Undo that, or put them out.")
    if change.state.tracking == "clock" and not seat.reserved and not counting.is_fresh(change, seat.sat_at):
        # Such a table never says who was dealt in.
        change.context.disallow(
            "has_played", f"{seat.name} has sat through play, and so has a place. Put them out instead."
        )
    change.ledger(-seat.stack, "unseated", seat)
    change.facts.append(Withdrew(seat.player))
    change.context.echo = f"{seat.name} is unseated"


def set_away(change: Change, command: commands.Away | commands.Back) -> None:
    state, away = change.state, isinstance(command, commands.Away)
    number = state.seat_of(command.who)
    seat = state.seats[number]
    if seat.away == away:
        raise Refusal("no_change", f"{seat.name} is {'already' if away else 'not'} marked as away.")
    seat.away, played = away, change.clock.played
    if away:
        seat.left_at = played
    elif seat.reserved:
        seat.reserved = False
    elif change.context.house.absence.counted == "in-all":
        seat.away_for += played - seat.left_at
    if (hand := state.in_play) and (player := hand.find(seat.name)):
        (repairs.leave if away else repairs.come_back)(hand, player, change.context)
        hands.follow(change, hand)
    change.context.echo = f"{seat.name} is {'away' if away else 'back'}"


def post(change: Change, command: commands.PostBlind) -> None:
    """A waiting player will pay the missed blinds, and so play the next hand (S6)."""
    seat = change.state.seats[change.state.seat_of(command.who)]
    if seat.just_moved:
        seat.owes_big, seat.just_moved = True, False
    if not seat.waits:
        raise Refusal("nothing_to_post", f"{seat.name} is not waiting for a blind, and has nothing to post.")
    if seat.away:
        raise Refusal("away", f"{seat.name} is away. Mark them as back first.")
    seat.posts = True
    change.context.echo = f"{seat.name} posts, and plays the next hand"


def sit_out(change: Change, command: commands.SitOut) -> None:
    seat = change.state.seats[change.state.seat_of(command.who)]
    if change.context.house.betting.blinds:
        raise Refusal(
            "cannot_sit_out", "Where there are blinds, nobody skips a hand. Mark them away instead."
        )
    seat.sits_out = not seat.sits_out
    change.context.echo = f"{seat.name} {'sits out' if seat.sits_out else 'plays'} the next hand"


def set_button(change: Change, command: commands.SetButton) -> None:
    check_seat_number(change, command.seat)
    change.state.next_button = command.seat
    change.context.echo = f"The next hand's button is seat {command.seat}"


def draw_button(change: Change, command: commands.DrawButton) -> None:
    """Each player draws a card, and the highest has the first button (L1)."""
    state, cards = change.state, command.cards
    seats = sorted(number for number, seat in state.seats.items() if not seat.away)
    if len(seats) < 2:
        raise Refusal("too_few_players", "The draw needs two players who are here. Seat them first.")
    if cards and not len(seats) == len(cards) == len(set(cards) & set(DECK)):
        raise Refusal(
            "wrong_card_count", f"Give {len(seats)} different cards, one for each player in seat order."
        )
    for attempt in count():
        draw = dict(zip(seats, cards or drawn(DECK, command.seed, f"button {attempt}"), strict=False))
        top = max(RANKS.index(card[0]) for card in draw.values())
        best = [number for number, card in draw.items() if RANKS.index(card[0]) == top]
        if cards or len(best) == 1:
            break
    state.news = [", ".join(f"{state.seats[number].name} {card}" for number, card in draw.items())]
    if len(best) > 1:
        change.context.echo = "The top rank is tied, so everyone draws again"
        return
    state.next_button = best[0]
    change.context.echo = f"{state.seats[best[0]].name} draws {draw[best[0]]}, and has the button"


def check_seat_number(change: Change, number: int) -> None:
    seats = change.context.house.seats
    if not 1 <= number <= seats:
        raise Refusal("no_such_seat", f"There is no seat {number}. The seats are 1 to {seats}.")
