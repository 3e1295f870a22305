"""From a bare box to a running clock, one prompted step at a time."""

from contextlib import suppress
from functools import partial

from tablectl.commands import SetButton, Start, Track, Tracking
from tablectl.keypad import players
from tablectl.keypad.dealer import Dealer
from tablectl.keypad.display import Choice
from tablectl.keypad.keys import Key
from tablectl.keypad.questions import (
    Flow,
    GoBack,
    Item,
    choose,
    choose_seat,
    confirm,
    menu,
    named,
    seat_choice,
    seat_of,
)

TRACKING: dict[Tracking, tuple[str, str]] = {
    "clock": ("Clock only", "You key only who goes out."),
    "button": ("Clock and button", "You also press DEAL for each hand."),
    "bets": ("Bets", "You key every action, and the box counts pots and stacks. No card reader is needed."),
    "cards": ("Bets and cards", "A reader scans the cards too, and the box finds the winner."),
}


def pick_house(dealer: Dealer) -> Flow[None]:
    items = [Item(title, partial(_open, name=name)) for name, title in dealer.box.houses()]
    return menu(dealer, "Whose rules are you playing tonight?", items, "Press the number of a house.")


def set_up(dealer: Dealer) -> Flow[None]:
    """CLR goes back a step, and from the first step leaves."""
    steps = (_seat_everyone, place_button, _first_tracking, _start_clock)
    at = 0
    while 0 <= at < len(steps):
        try:
            yield from steps[at](dealer)
            at += 1
        except GoBack:
            at -= 1


def place_button(dealer: Dealer, ruling: str = "") -> Flow[None]:
    seated = dealer.players()
    choices = [seat_choice(player.seat, player.name) for player in seated]
    choices += [Choice(key=Key.OK, label="Draw for it")] if seated else []
    text = ruling or "Press the seat's number, or OK for a random draw."
    key = yield from choose_seat("Who has the button?", choices, text)
    seat = dealer.box.draw([player.seat for player in seated]) if key is Key.OK else seat_of(key)
    dealer.send(SetButton(seat))


def pick_tracking(dealer: Dealer, text: str = "A change applies from the next hand.") -> Flow[None]:
    items = [Item(label, partial(_track, level=level), detail) for level, (label, detail) in TRACKING.items()]
    return menu(dealer, "How much should the box track?", items, text)


def _track(dealer: Dealer, level: Tracking) -> None:
    dealer.send(Track(level))


def _open(dealer: Dealer, name: str) -> Flow[None]:
    if dealer.box.view() is not None:
        yield from confirm(
            "Close this night and begin a new one?", "Its record is kept. UNDO cannot reopen it."
        )
    dealer.open_house(name)
    yield from set_up(dealer)


def _seat_everyone(dealer: Dealer) -> Flow[None]:
    while True:
        choices = [*players.seat_map(dealer), Choice(key=Key.D00, label="Fill seats quickly")]
        text = "Press a seat's number to name its player, or 00 to fill seats without names."
        if len(dealer.players()) > 1:
            choices.append(Choice(key=Key.OK, label="Everyone is seated"))
            text += " Then OK."
        key = yield from choose_seat("Who sits where?", choices, text)
        if key is Key.OK:
            return
        with suppress(GoBack):
            yield from (
                players.fill_seats(dealer) if key is Key.D00 else players.open_seat(dealer, seat_of(key))
            )


def _first_tracking(dealer: Dealer) -> Flow[None]:
    holder = next((player for player in dealer.players() if player.seat == dealer.table.next_button), None)
    drawn = f"{named(holder)} has the button. " if holder else ""
    return pick_tracking(dealer, f"{drawn}Press a number; MENU can change it later.")


def _start_clock(dealer: Dealer) -> Flow[None]:
    choices = [
        Choice(key=Key.OK, label="Start the clock"),
        Choice(key=Key.D0, label="Not yet", detail="CLOCK starts it whenever you are ready."),
    ]
    if (yield from choose("Ready to play?", choices)) is Key.OK:
        dealer.send(Start())
