"""Running the night from the table's own keypad, with no phone: what the director would do at the desk."""

from functools import partial
from typing import Literal

from tablectl.model.amounts import say
from tablectl.model.commands import AgreeDeal, CloseRound, ColourUp, Finish, HandForHand, SetTime
from tablectl.rules.timetable import HOUR, MINUTE
from tablectl.ui.keypad import director_pin, players, review
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.questions import Flow, Item, ask_amount, ask_number, confirm, menu, send_checked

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
    items += [Item("Director: see folded cards", director_pin.look)] * dealer.table.director_may_look
    return menu(dealer, "Run the night", items)


def reminder(dealer: Dealer) -> str:
    """The most pressing task between hands that this keypad can do."""
    table = dealer.table
    if dealer.is_own and table.phase == "finished":
        return "MENU 00 shows who pays whom. " * dealer.features.ledger + "MENU 7 starts a new night."
    if dealer.is_own and table.blackjack and table.blackjack.over and table.blackjack.stage == "qualifier":
        return "Press OK for the final table, or another qualifier."
    for need in dealer.own.needs() if dealer.is_own else ():
        if need.kind == "curfew":
            return f"{need.text} Press MENU 2, then MENU 6."
        if need.kind == "bounty" and need.table == table.number:
            return f"{need.text} Press FIX, BUY, 9."
        if need.kind == "start":
            return f"{need.text} Press CLOCK."
        if need.kind in ITEM_FOR and not dealer.features.ledger and need.table in (None, dealer.table.number):
            return f"{need.text} Press MENU, FLOOR, {ITEM_FOR[need.kind]}."
    if dealer.table.button_unplaced and not dealer.table.blackjack:
        return "To draw for the first button, press FIX, 8."
    return ""


def finish(dealer: Dealer) -> Flow[None]:
    dealer.check_own()
    if dealer.features.ledger:
        yield from confirm("Close the night now?", "Play ends, and the ledger says who pays whom.")
    else:
        yield from confirm("Finish the event now?", "Play ends, and the places and prizes are settled.")
    yield from send_checked(dealer, Finish())
    # The dealer's screen may share the TV.
    if dealer.features.ledger and dealer.view.event.show_results:
        yield from review.ledger(dealer)


def set_time(dealer: Dealer) -> Flow[None]:
    text = "By the 24-hour clock: 1 8 3 0 is half past six in the evening. Then OK."
    while True:
        typed = yield from ask_number("What time is it?", text, lambda n: f"{n // 100:02}:{n % 100:02}")
        hours, minutes = divmod(typed, 100)
        if hours < 24 and minutes < 60:
            return dealer.send(SetTime(hours * HOUR + minutes * MINUTE))
        text = f"{hours:02}:{minutes:02} is no time of day. Type from 0 0 0 0 to 2 3 5 9, then OK."


def _colour_up(dealer: Dealer) -> Flow[None]:
    if not dealer.features.rising_blinds:
        raise no("Only a tournament colours up. MENU 5 changes the smallest chip.")
    text = "Every table's stacks are rounded by the house's rule. UNDO cannot take it back."
    yield from confirm(f"Take the {say(dealer.view.event.smallest_chip)}s out of play?", text)
    dealer.send(ColourUp())


def _close_round(dealer: Dealer) -> Flow[None]:
    """Counts the stacks, and closes the round with them as its scores (D3)."""
    event = dealer.view.event
    if not event.features.rounds:
        raise no("This house plays no rounds. MENU 6 finishes the event.")
    yield from players.count_all(dealer)
    then = "the event ends" if event.round == event.rounds else "everyone takes a new seat"
    text = f"The counts become the scores, and {then}. UNDO cannot take it back."
    yield from confirm(f"Close round {event.round} of {event.rounds}?", text)
    dealer.send(CloseRound())


def _hand_for_hand(dealer: Dealer) -> None:
    dealer.send(HandForHand("off" if dealer.view.event.hand_for_hand else "on"))


def _deal(dealer: Dealer) -> Flow[None]:
    """Offers the ways to share the prizes among the last players (S30)."""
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
