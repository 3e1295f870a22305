"""FIX, WIN: naming the right winner of a hand that has been paid."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from tablectl.model.amounts import say
from tablectl.model.commands import CorrectWinner, RightWinner
from tablectl.model.keys import Key
from tablectl.model.records import Half, HandRecord, PaidPot, pot_title
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.display import Choice
from tablectl.ui.keypad.questions import (
    Flow,
    GoBack,
    Item,
    choose_seat,
    menu,
    seat_choice,
    seat_of,
    send_previewed,
)

# A pot's number, and its half if it has halves.
Part = tuple[int, Half]


def wrong_winner(dealer: Dealer) -> Flow[None]:
    table = dealer.table
    hands = [each for each in reversed(table.history) if each.number in table.showdowns]
    if not hands:
        raise no("None of the last hands had a showdown that the box tracked. FIX, 7 moves chips.")
    items = [
        Item(
            f"Hand {hand.number}: {say(sum(each.amount for each in hand.payments))}",
            partial(_correct, hand, table.showdowns[hand.number]),
            f"Paid to {_names(hand, [each.seat for each in hand.payments])}",
        )
        for hand in hands
    ]
    return menu(dealer, "Which hand had the wrong winner?", items, "The latest showdown is first.")


def _correct(hand: HandRecord, pots: Sequence[PaidPot], dealer: Dealer) -> Flow[None]:
    parts = [(n, half) for n, pot in enumerate(pots) if pot.seats[1:] for half in pot.halves or ("",)]
    named: dict[Part, tuple[int, ...]] = {}
    sent = False

    def name(part: Part, _: Dealer) -> Flow[None]:
        named[part] = yield from _ask_winners(hand, pots, part)

    def send(_: Dealer) -> Flow[None]:
        nonlocal sent
        winners = tuple(RightWinner(seats, *part) for part, seats in named.items())
        command = CorrectWinner(_whole_where_alike(winners), hand.number)
        yield from send_previewed(dealer, f"Correct hand {hand.number}?", command)
        sent = True

    while not sent and len(parts) == 1:
        yield from name(parts[0], dealer)
        with suppress(GoBack):
            yield from send(dealer)
    while not sent:
        items = [
            Item(
                _title(pots, part),
                partial(name, part),
                f"Paid to {_names(hand, hand.winners(*part))}"
                + (f". NOW TO {_names(hand, named[part])}" if part in named else ""),
            )
            for part in parts
        ]
        items += [Item("That is all", send, "See what changes.", Key.OK)] * bool(named)
        yield from menu(dealer, f"Hand {hand.number}: what went to the wrong player?", items)


def _whole_where_alike(winners: tuple[RightWinner, ...]) -> tuple[RightWinner, ...]:
    """Those who win both halves share the pot whole, which leaves fewer odd chips."""
    parts = [(each.who, each.pot) for each in winners]
    return tuple(RightWinner(e.who, e.pot) if parts.count((e.who, e.pot)) > 1 else e for e in winners)


def _ask_winners(hand: HandRecord, pots: Sequence[PaidPot], part: Part) -> Flow[tuple[int, ...]]:
    picked: set[int] = set()
    text = (
        f"Hand {hand.number} paid it to {_names(hand, hand.winners(*part))}. "
        "Press the right winner's number, or each of them for a tie. A second press takes one off."
    )
    while True:
        choices = [seat_choice(n, _names(hand, [n]) + ": WINS" * (n in picked)) for n in pots[part[0]].seats]
        choices += [Choice(key=Key.OK, label="Go on")] * bool(picked)
        key = yield from choose_seat(f"Who should have won the {_title(pots, part).lower()}?", choices, text)
        if key is Key.OK:
            return tuple(sorted(picked))
        picked ^= {seat_of(key)}


def _title(pots: Sequence[PaidPot], part: Part) -> str:
    return pot_title(None if len(pots) == 1 else part[0], part[1])


def _names(hand: HandRecord, seats: Sequence[int]) -> str:
    return " and ".join(player.name for player in hand.players if player.seat in seats)
