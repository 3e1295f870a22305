"""Pages to look at: the last hands, and the cash ledger."""

from tablectl.model.commands import CountCashBox
from tablectl.model.keys import Key
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.display import Choice, PadView
from tablectl.ui.keypad.questions import Flow, ask_amount, ask_key, confirm

DONE = Choice(key=Key.OK, label="Done")


def last_hands(dealer: Dealer) -> Flow[None]:
    history = dealer.table.history
    if not history:
        raise no("No tracked hand has ended yet, so there is nothing to look back at.")
    at = len(history) - 1
    while True:
        choices = [Choice(key=Key.D4, label="Earlier")] * (at > 0)
        choices += [Choice(key=Key.D6, label="Later")] * (at < len(history) - 1)
        hand = history[at]
        screen = PadView(title=f"Hand {hand.number}: {hand.title}", choices=(*choices, DONE), review=hand)
        keys = [choice.key for choice in screen.choices]
        key = yield from ask_key(screen, keys, f"The box keeps the last {len(history)}. Press a key listed.")
        if key is Key.OK:
            return
        at += 1 if key is Key.D6 else -1


def ledger(dealer: Dealer) -> Flow[None]:
    if not dealer.features.ledger:
        raise no("Only a cash game has a ledger.")
    if dealer.shares_the_wall and not dealer.view.event.show_results:
        yield from confirm("Show the ledger here?", "Anyone who can see the wall will see who won and lost.")
    book = dealer.view.event.ledger
    count = [Choice(key=Key.BUY, label="Count the cash box")] * bool(dealer.is_own and book and book.cash_box)
    screen = PadView(title="The ledger", choices=(*count, DONE), ledger=True)
    keys = [choice.key for choice in screen.choices]
    while (yield from ask_key(screen, keys, "Press OK when you have seen it.")) is Key.BUY:
        text = "Count it before paying those still seated, and leave out any float. Then OK."
        dealer.send(CountCashBox((yield from ask_amount(dealer, "What is in the cash box?", text))))
