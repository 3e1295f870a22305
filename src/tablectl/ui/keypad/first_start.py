"""From a bare box to a running clock, one prompted step at a time."""

from contextlib import suppress
from functools import partial

from tablectl.model.card import RANKS, UNKNOWN, Card
from tablectl.model.commands import DrawButton, SetButton, Start, Track, Tracking
from tablectl.model.keys import Key
from tablectl.ui.blackjack.keypad import contest
from tablectl.ui.keypad import decks, director_pin, new_night, night, players, room, this_box
from tablectl.ui.keypad.card_entry import ask_cards
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.display import Choice
from tablectl.ui.keypad.host import Offer
from tablectl.ui.keypad.questions import (
    Action,
    Flow,
    GoBack,
    Item,
    choose,
    choose_seat,
    menu,
    named,
    run,
    seat_choice,
    seat_of,
)

TRACKING: dict[Tracking, tuple[str, str]] = {
    "clock": ("Clock only", "You key only who goes out."),
    "button": ("Clock and button", "You also press DEAL for each hand."),
    "bets": ("Bets", "You key every action, and the box counts pots and stacks. No card reader is needed."),
    "cards": ("Bets and cards", "A reader scans the cards too, and the box finds the winner."),
}
BLACKJACK_TRACKING: dict[Tracking, tuple[str, str]] = {
    "bets": ("No card reader", "You key the bets, and then each result."),
    "cards": ("A shoe with a reader", "You key bets and decisions. The box adds up the cards, and pays."),
}


def pick_house(dealer: Dealer) -> Flow[None]:
    dealer.check_own()
    items = [Item(offer.title, partial(_open, offer=offer)) for offer in dealer.box.houses()]
    items += director_pin.first_screen_items(dealer)
    items += [*decks.items(dealer), *this_box.items(dealer), *room.items(dealer)]
    return menu(dealer, "Whose rules are you playing tonight?", items, "Press the number of a house.")


def set_up(dealer: Dealer) -> Flow[None]:
    """Asks the set-up questions in turn. CLR goes back a step, and from the first step leaves."""
    steps: list[Action] = [_seat_everyone, place_button, _first_tracking, *[_start_clock] * dealer.is_own]
    if dealer.table.blackjack:
        # The stage comes first, since it sets the stacks.
        steps = [contest.pick_stage, _seat_and_queue, _first_blackjack_tracking]
    at = 0
    while 0 <= at < len(steps):
        try:
            yield from run(steps[at], dealer)
            at += 1
        except GoBack:
            at -= 1


def place_button(dealer: Dealer, ruling: str = "") -> Flow[None]:
    seated = dealer.players()
    choices = [seat_choice(player.seat, player.name) for player in seated]
    if seated:
        choices += [Choice(key=Key.OK, label="The box draws"), Choice(key=Key.CARD, label="They draw cards")]
    text = ruling or "Press the seat's number, or OK for a random draw."
    key = yield from choose_seat("Who has the button?", choices, text)
    if key is Key.CARD:
        yield from _draw_cards(dealer)
    else:
        dealer.send(DrawButton() if key is Key.OK else SetButton(seat_of(key)))


def _draw_cards(dealer: Dealer) -> Flow[None]:
    """Takes each player's card in a draw for the button, and again after a tie (L1)."""
    here = [player for player in dealer.players() if not player.away]
    if len(here) < 2:
        raise no("The draw needs two players who are here. Seat them first.")
    ranks: list[int] = []

    def take(cards: tuple[Card, ...]) -> None:
        dealer.send(DrawButton(cards))
        ranks[:] = [RANKS.index(card[0]) for card in cards]

    while not ranks or ranks.count(max(ranks)) > 1:
        titles = [f"{'A tie: all draw again. ' * bool(ranks)}The card of {named(player)}" for player in here]
        yield from ask_cards(dealer, titles, [UNKNOWN] * len(here), take)


def pick_tracking(dealer: Dealer, text: str = "A change applies from the next hand.") -> Flow[None]:
    levels = BLACKJACK_TRACKING if dealer.table.blackjack else TRACKING
    items = [Item(label, partial(_track, level=level), detail) for level, (label, detail) in levels.items()]
    return menu(dealer, "How much should the box track?", items, text)


def _track(dealer: Dealer, level: Tracking) -> None:
    dealer.send(Track(level))


def _open(dealer: Dealer, offer: Offer) -> Flow[None]:
    if (yield from new_night.open_night(dealer, offer)):
        yield from set_up(dealer)


def _seat_everyone(dealer: Dealer) -> Flow[None]:
    while True:
        choices = [*players.seat_map(dealer), Choice(key=Key.D00, label="Fill seats quickly")]
        choices += players.keep_choice(dealer)
        text = "Press a seat's number to name its player, or 00 to fill seats without names."
        if len(dealer.players()) > 1:
            choices.append(Choice(key=Key.OK, label="Everyone is seated"))
            text += " Then OK."
        key = yield from choose_seat("Who sits where?", choices, text)
        if key is Key.OK:
            return
        with suppress(GoBack):
            yield from players.fill_seats(dealer) if key is Key.D00 else players.pick_from_map(dealer, key)


def _seat_and_queue(dealer: Dealer) -> Flow[None]:
    while True:
        yield from _seat_everyone(dealer)
        with suppress(GoBack):
            if dealer.blackjack.stage == "qualifier":
                yield from contest.waiting_list(dealer)
            return


def _first_blackjack_tracking(dealer: Dealer) -> Flow[None]:
    yield from pick_tracking(dealer, "Press a number; MENU can change it later. Then DEAL starts the game.")
    # Blackjack counts hands, so there is nothing to wait for.
    if dealer.is_own and dealer.view.clock.status == "waiting":
        dealer.send(Start())


def _first_tracking(dealer: Dealer) -> Flow[None]:
    holder = next((player for player in dealer.players() if player.seat == dealer.table.next_button), None)
    drawn = f"{named(holder)} has the button. " if holder else ""
    return pick_tracking(dealer, f"{drawn}Press a number; MENU can change it later.")


def _start_clock(dealer: Dealer) -> Flow[None]:
    choices = [
        Choice(key=Key.OK, label="Start the clock"),
        Choice(key=Key.D0, label="Not yet", detail="CLOCK starts it whenever you are ready."),
    ]
    if any(need.kind == "set-time" for need in dealer.own.needs()):
        detail = "This house has deadlines, and the box does not know the time."
        choices.append(Choice(key=Key.CLOCK, label="What time is it?", detail=detail))
    key = yield from choose("Ready to play?", choices)
    if key is Key.CLOCK:
        with suppress(GoBack):
            yield from night.set_time(dealer)
        yield from _start_clock(dealer)
    elif key is Key.OK:
        dealer.send(Start())
