"""Running the night from the table's own keypad, with no phone: what the director would do at the desk."""

from functools import partial
from typing import Literal

from tablectl.amounts import say
from tablectl.commands import AgreeDeal, CloseRound, ColourUp, HandForHand, SetTime
from tablectl.keypad import players
from tablectl.keypad.dealer import Dealer, no
from tablectl.keypad.display import Choice, PadView
from tablectl.keypad.keys import Key
from tablectl.keypad.questions import (
    DIGITS,
    Flow,
    Item,
    add_digit,
    ask_amount,
    ask_key,
    ask_number,
    confirm,
    menu,
)
from tablectl.timetable import HOUR, MINUTE

# What the box may be waiting for, and the number of the item that does it.
ITEM_FOR = {"set-time": 1, "colour-up": 2, "close-round": 3, "count": 3}
METHODS: dict[Literal["icm", "chips"], str] = {"icm": "By ICM", "chips": "By chips"}


def night_menu(dealer: Dealer) -> Flow[None]:
    dealer.check_own()
    items = [
        Item("Set the time of day", set_time),
        Item("Colour up", _colour_up),
        Item("Close the round", _close_round),
        Item("Share the prizes by a deal", _deal),
        Item(f"{'End' if dealer.view.event.hand_for_hand else 'Play'} hand for hand", _hand_for_hand),
    ]
    items = items[:1] if dealer.table.blackjack else items
    items += [Item("Director: see folded cards", _look)] * dealer.table.director_may_look
    return menu(dealer, "Run the night", items)


def reminder(dealer: Dealer) -> str:
    """The most pressing task between hands that this keypad can do."""
    table = dealer.table
    if dealer.is_own and table.phase == "finished":
        return "MENU 7 starts a new night."
    if dealer.is_own and table.blackjack and table.blackjack.over and table.blackjack.stage == "qualifier":
        return "Press OK for the final table, or another qualifier."
    for need in dealer.own.needs() if dealer.is_own else ():
        if need.kind == "curfew":
            return f"{need.text} Press MENU 2, then MENU 6."
        if need.kind == "start":
            return f"{need.text} Press CLOCK."
        if need.kind in ITEM_FOR and not dealer.is_cash and need.table in (None, dealer.table.number):
            return f"{need.text} Press MENU, FLOOR, {ITEM_FOR[need.kind]}."
    if dealer.table.button_unplaced and not dealer.table.blackjack:
        return "To draw for the first button, press FIX, 8."
    return ""


def set_time(dealer: Dealer) -> Flow[None]:
    text = "By the 24-hour clock: 1 8 3 0 is half past six in the evening. Then OK."
    while True:
        typed = yield from ask_number("What time is it?", text, lambda n: f"{n // 100:02}:{n % 100:02}")
        hours, minutes = divmod(typed, 100)
        if hours < 24 and minutes < 60:
            return dealer.send(SetTime(hours * HOUR + minutes * MINUTE))
        text = f"{hours:02}:{minutes:02} is no time of day. Type from 0 0 0 0 to 2 3 5 9, then OK."


def _colour_up(dealer: Dealer) -> Flow[None]:
    if dealer.view.event.format != "tournament":
        raise no("Only a tournament colours up. MENU 5 changes the smallest chip.")
    text = "Every table's stacks are rounded by the house's rule. UNDO cannot take it back."
    yield from confirm(f"Take the {say(dealer.view.event.smallest_chip)}s out of play?", text)
    dealer.send(ColourUp())


def _close_round(dealer: Dealer) -> Flow[None]:
    """D3."""
    event = dealer.view.event
    if event.format != "rounds":
        raise no("This house plays no rounds. MENU 6 finishes the event.")
    yield from players.count_all(dealer)
    then = "the event ends" if event.round == event.rounds else "everyone takes a new seat"
    text = f"The counts become the scores, and {then}. UNDO cannot take it back."
    yield from confirm(f"Close round {event.round} of {event.rounds}?", text)
    dealer.send(CloseRound())


def _hand_for_hand(dealer: Dealer) -> None:
    dealer.send(HandForHand("off" if dealer.view.event.hand_for_hand else "on"))


def _deal(dealer: Dealer) -> Flow[None]:
    """S30."""
    offers = dealer.own.deals()
    if not offers:
        raise no("A deal needs prizes, and 2 to 10 players in a tournament, with stacks counted (MENU 2).")
    items = [
        Item(
            label,
            partial(_agree, deal=AgreeDeal(method), shares=offers[method]),
            _shares(dealer, offers[method]),
        )
        for method, label in METHODS.items()
    ]
    items.append(Item("Amounts of their own", partial(_own_deal, offer=offers["icm"])))
    return menu(dealer, "Share the prizes", items, "Everyone who is still in must agree.")


def _own_deal(dealer: Dealer, offer: dict[str, int]) -> Flow[None]:
    shares: dict[str, int] = {}
    *names, last = offer
    left = sum(offer.values())
    for name in names:
        text = f"{say(left)} is left to share, and {last} gets what remains. Type the amount, then OK."
        while (amount := (yield from ask_amount(dealer, f"The prize of {name}", text))) > left:
            text = f"Only {say(left)} is left to share. Type that or less, then OK."
        shares[name], left = amount, left - amount
    shares[last] = left
    yield from _agree(dealer, AgreeDeal("agreed", shares), shares)


def _agree(dealer: Dealer, deal: AgreeDeal, shares: dict[str, int]) -> Flow[None]:
    yield from confirm("Agree this deal, and end the event?", _shares(dealer, shares))
    if deal.method != "agreed" and dealer.own.deals().get(deal.method) != shares:
        raise no("The stacks have changed, so nothing was agreed. Look at the offers again.")
    dealer.send(deal)


def _shares(dealer: Dealer, shares: dict[str, int]) -> str:
    return "; ".join(f"{name}: {dealer.view.event.currency}{say(prize)}" for name, prize in shares.items())


def _look(dealer: Dealer) -> Flow[None]:
    """L14. The cards go from the box to its screen, and never pass through the keypad."""
    dealer.in_hand()
    if not any(player.status == "folded" for player in dealer.table.seats):
        raise no("Nobody has folded in this hand, so there is nothing to see.")
    yield from _check_private(dealer, "folded cards")
    pin = yield from _ask_pin("The look is recorded as a ruling. Nobody else may see this screen.")
    dealer.check_unmoved()
    dealer.own.show_folded(pin)


def _ask_pin(text: str) -> Flow[str]:
    pin = ""
    while True:
        choices = (Choice(key=Key.OK, label="Done"),)
        screen = PadView(
            title="The director's PIN", text=text, choices=choices, entry="•" * len(pin), secret=True
        )
        keys = [*DIGITS, *([Key.OK, Key.CLR] if pin else [])]
        key = yield from ask_key(screen, keys, "Type the PIN, then press OK. CLR goes back.")
        if key is Key.OK:
            return pin
        pin = pin[:-1] if key is Key.CLR else add_digit(pin, key)


def phones(dealer: Dealer) -> Flow[None]:
    """Opens the desk to the room's network or closes it, and stays to show the address."""
    while True:
        if is_open := dealer.own.desk_is_open():
            title, label = "The desk is open to the room", "Close it to the room"
            text = "A phone on the same network can go to this address, or scan the code on the wall."
        else:
            title, label = "The desk is closed to the room", "Open it to the room"
            text = "Only this computer reaches it. Once it is open anyone may look, but changes need a PIN."
        choices = (
            Choice(key=Key.D1, label=label),
            Choice(key=Key.D2, label="Make new PINs"),
            Choice(key=Key.OK, label="Done"),
        )
        screen = PadView(title=title, text=text, choices=choices, address=True)
        key = yield from ask_key(screen, [choice.key for choice in choices], "Press 1 or 2, or OK to leave.")
        if key is Key.OK:
            return None
        if key is Key.D2:
            return (yield from _new_pins(dealer))
        dealer.own.open_desk(not is_open)


def _new_pins(dealer: Dealer) -> Flow[None]:
    if dealer.table.in_hand:
        # The director's PIN opens the folded cards.
        raise no("New PINs are made between hands. Finish this one first.")
    yield from confirm(
        "Director: replace every PIN?", "The old ones stop working, and every phone is signed out."
    )
    yield from _check_private(dealer, "PINs")
    dealer.own.show_new_pins()


def _check_private(dealer: Dealer, secrets: str) -> Flow[None]:
    if dealer.own.dealer_screen == "none":
        raise no(f"This box shows only the wall, and {secrets} never go there.")
    if dealer.own.dealer_screen == "shared":
        text = f"The {secrets} would appear beside the wall. Turn this display away, or cover it."
        yield from confirm("Is this display hidden from the room?", text)
