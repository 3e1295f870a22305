"""FIX, BUY: correcting a buy-in or a cash-out, voiding a re-buy or a high hand, and reopening (M3-M8)."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Literal

from tablectl.model.amounts import say
from tablectl.model.commands import CorrectLatest, Reopen, Request, Undo, VoidLatest
from tablectl.model.keys import Key
from tablectl.model.money import TITLES
from tablectl.ui.keypad import knockouts
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.questions import (
    NUMBERED,
    Flow,
    GoBack,
    Item,
    ask_amount,
    confirm,
    menu,
    send_previewed,
)

_WORDS = {"buyin": "buy-in", "cashout": "cash-out"}


def items(dealer: Dealer) -> list[Item]:
    """For the FIX menu. Each correction keeps its number, whichever others this night has."""
    event, cash = dealer.view.event, dealer.features.ledger
    offered = [
        *[Item("Correct a buy-in", partial(_amount, "buyin"), "Their latest, which may be a top-up.", Key.D1)]
        * cash,
        *[Item("Correct a cash-out", partial(_amount, "cashout"), "Their latest.", Key.D2)] * cash,
        *[Item("Void a re-buy", partial(_void, "rebuy"), "Their latest.", Key.D3)]
        * bool(cash or event.rebuy_chips),
        *[Item("Void an add-on", partial(_void, "addon"), "They may then buy it again.", Key.D6)]
        * any(each.kind == "addon" for each in event.purchases),
        *[Item("Void a re-entry", partial(_void, "reentry"), "They are out, as before.", Key.D7)]
        * (event.reentry_price is not None),
        *[Item("Void the high hand", _high_hand, "The next best stands.", Key.D4)] * bool(event.high_hand),
        *[Item("Reopen", _reopen, "Play goes on.", Key.D5)] * (event.finished and dealer.is_own),
        *[Item("Who took a bounty", knockouts.correct, "Name them, or correct it.", Key.D9)]
        * event.bounties.asked,
    ]
    detail = f"{'. '.join(each.label for each in offered[:2] + offered[2:][-1:])}."
    offered += [Item("Void a tip", _tip, "Their latest.", Key.D6)] * bool(event.ledger and event.ledger.tips)
    label = "Wrong money or finish" if event.finished and dealer.is_own else "Wrong money"
    return [Item(label, lambda dealer: menu(dealer, label, offered), detail, Key.BUY)] * bool(offered)


def undo(dealer: Dealer) -> Flow[None]:
    """A table's undo passes over the floor's corrections, so it would reopen the hand before one unasked."""
    if dealer.corrected_at == dealer.moment:
        text = "UNDO does not take back a correction or a re-entry. To change it, press CLR, then FIX, BUY."
        yield from confirm("Undo what came before the correction?", text)
    dealer.send(Undo())


def _amount(what: Literal["buyin", "cashout"], dealer: Dealer) -> Flow[None]:
    amounts, currency = _latest(dealer, what), dealer.view.event.currency

    def correct(name: str, _: Dealer) -> Flow[None]:
        title, old = f"{name}'s {_WORDS[what]}", f"{currency}{say(amounts[name])}"
        waits = what == "buyin" and dealer.table.in_hand and name in [each.name for each in dealer.in_hand()]
        text = f"The box has {old}. Type the right amount, then OK."
        text += " Their stack changes when this hand ends." * waits
        while True:
            new = yield from ask_amount(dealer, title, text)
            if new == amounts[name]:
                raise no(f"{title} is {old} already, so nothing was changed.")
            with suppress(GoBack):
                question = f"{title}: {currency}{say(new)}, not {old}?"
                return (yield from _send(dealer, question, CorrectLatest(what, name, new)))

    labels = {name: f"{name}: {currency}{say(amount)}" for name, amount in amounts.items()}
    return _whose(dealer, _WORDS[what], labels, correct)


def _latest(dealer: Dealer, what: str) -> dict[str, int]:
    """Those who sit here, and those who have left. A table that is cut off knows more than its ledger."""
    event, table = dealer.view.event, dealer.table
    accounts = event.ledger.accounts if event.ledger else ()
    here = {each.name: each for each in dealer.players()}
    known = [each for each in accounts if each.stack is None or each.name in here or dealer.is_own]
    if what == "buyin":
        bought = {name: each.last_bought for name, each in here.items()}
        found = bought | {each.name: each.last_buy_in for each in known}
        return found | bought if dealer.in_room else found
    paid = {each.name: each.last_cash_out for each in known if each.last_cash_out is not None}
    closed = {each.name: each.stack for each in known if event.finished and each.stack is not None}
    return table.cashed_out | paid | closed


def _void(kind: Literal["rebuy", "addon", "reentry"], dealer: Dealer) -> Flow[None]:
    what = TITLES[kind].lower()

    def void(name: str, _: Dealer) -> Flow[None]:
        return _send(dealer, f"Void {name}'s latest {what}?", VoidLatest(kind, name))

    names = (
        each.name
        for each in dealer.players()
        if {"rebuy": each.rebuys, "addon": each.add_on, "reentry": each.reentered}[kind]
    )
    return _whose(dealer, what, {name: name for name in names}, void)


def _tip(dealer: Dealer) -> Flow[None]:
    def void(name: str, _: Dealer) -> Flow[None]:
        return _send(dealer, f"Void {name}'s latest tip?", VoidLatest("tip", name))

    accounts = dealer.view.event.ledger.accounts if dealer.view.event.ledger else ()
    return _whose(dealer, "tip", {each.name: each.name for each in accounts if each.tips}, void)


def _high_hand(dealer: Dealer) -> Flow[None]:
    def void(name: str, _: Dealer) -> Flow[None]:
        return _send(dealer, f"Void {name}'s high hand?", VoidLatest("highhand", name))

    best = dealer.view.event.high_hand
    labels = {name: f"{name}: {best.hand_name}" for name in best.names} if best else {}
    return _whose(dealer, "high hand", labels, void)


def _reopen(dealer: Dealer) -> Flow[None]:
    return send_previewed(dealer, "Reopen the event?", Reopen())


def _whose(
    dealer: Dealer, what: str, labels: Mapping[str, str], action: Callable[[str, Dealer], Flow[None]]
) -> Flow[None]:
    if not labels:
        raise no(f"Nobody here has any {what} on record. The desk's History has every table's.")
    # A seated player's key is their seat, as everywhere else.
    keys, title = {each.name: NUMBERED[each.seat - 1] for each in dealer.players()}, f"Whose {what} is wrong?"
    everyone = [Item(label, partial(action, name), key=keys.get(name)) for name, label in labels.items()]
    here, others = [each for each in everyone if each.key], [each for each in everyone if not each.key]
    more = Item("Someone who is not at this table", lambda dealer: menu(dealer, title, others), key=Key.D00)
    return menu(dealer, title, [*here, *[more] * bool(others)] if here else others)


def _send(dealer: Dealer, question: str, command: CorrectLatest | VoidLatest) -> Flow[None]:
    if dealer.in_room:
        yield from confirm(question, "The desk records it as a ruling, and the stack then follows.")
    yield from send_previewed(dealer, question, command if dealer.is_own else Request(command))
    dealer.corrected_at = dealer.moment
