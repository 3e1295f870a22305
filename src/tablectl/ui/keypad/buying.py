"""BUY outside a cash game: a re-buy, the add-on for a whole table at once, or a re-entry (C4, T1, T2)."""

from functools import partial

from tablectl.model.amounts import say
from tablectl.model.commands import Rebuy, Reenter, Request
from tablectl.model.keys import Key
from tablectl.model.views import PurchaseView
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.display import Choice
from tablectl.ui.keypad.questions import (
    Flow,
    Item,
    ask_player,
    choose,
    choose_seat,
    confirm,
    menu,
    named,
    run,
    seat_choice,
    seat_of,
    send_checked,
)


def buy(dealer: Dealer, empty_seats: list[int]) -> Flow[None]:
    """Each keeps its number. With only one on sale now, there is no menu."""
    event, clock = dealer.view.event, dealer.view.clock
    offers = {each.kind: each for each in event.purchases}
    sold: list[tuple[Item, bool]] = []
    if rebuy := offers.get("rebuy"):
        sold.append((Item(rebuy.title, partial(_one, rebuy), key=Key.D1), clock.rebuy_seconds != 0))
    if add_on := offers.get("addon"):
        sold.append((Item(add_on.title, partial(_add_ons, add_on), key=Key.D2), clock.add_on == "open"))
    if event.reentry_price is not None:
        item = Item("Re-entry", partial(_reentry, empty_seats), "For a player who is out.", Key.D3)
        sold.append((item, clock.reentry_open and bool(event.may_reenter)))
    if not sold:
        raise no("This event has no re-buys. To seat a late player, press MENU.")
    # With nothing on sale, the refusal says why, and the director can overrule it.
    items = [item for item, now in sold if now] or [item for item, _ in sold]
    return run(items[0].action, dealer) if len(items) == 1 else menu(dealer, "Buy what?", items)


def _money(dealer: Dealer, amount: int) -> str:
    return f"{dealer.view.event.currency}{say(amount)}"


def _one(offer: PurchaseView, dealer: Dealer) -> Flow[None]:
    """The echo says to take the cash, so that none is taken for a purchase that is then refused."""
    deciding = [player for player in dealer.players() if player.deciding and offer.kind == "rebuy"]
    if dealer.seat is not None:
        player = dealer.player(dealer.seat)
    elif len(deciding) == 1:
        player = deciding[0]
    else:
        player = yield from ask_player(f"{offer.title} for whom?", deciding or dealer.players())
    chips, price = say(dealer.amount or offer.chips), _money(dealer, offer.price)
    yield from confirm(f"{offer.title} for {named(player)}: {price}?", f"They get {chips} in chips.")
    dealer.send(Rebuy(player.name, dealer.amount, offer.kind))


def _add_ons(offer: PurchaseView, dealer: Dealer) -> Flow[None]:
    if dealer.seat is not None or dealer.amount or dealer.view.clock.add_on != "open":
        return (yield from _one(offer, dealer))
    picked: set[str] = set()
    text = f"{_money(dealer, offer.price)} for {say(offer.chips)}. Press the seat of each who buys, then OK."
    key = None
    while True:
        # Read afresh at each key, since the desk may be selling to this table too.
        table = dealer.table
        due = {
            each.seat: each.name
            for each in dealer.players()
            if not (each.add_on or each.reserved or each.left or (table.in_hand and each.status != "waiting"))
        }
        if not due:
            raise no("Sell add-ons once this hand has ended." if table.in_hand else "Everyone has had it.")
        if key is Key.OK and picked <= {*due.values()}:
            break
        picked &= {*due.values()}
        total = _money(dealer, offer.price * len(picked))
        choices = [seat_choice(seat, "YES: " * (name in picked) + name) for seat, name in due.items()]
        choices.append(Choice(key=Key.D00, label="Nobody" if len(picked) == len(due) else "Everyone"))
        choices += [Choice(key=Key.OK, label=f"Sell {len(picked)}: {total}")] * bool(picked)
        key = yield from choose_seat("Who takes the add-on?", choices, text)
        if key is Key.D00:
            picked = set() if len(picked) == len(due) else {*due.values()}
        elif key is not Key.OK:
            picked ^= {due[seat_of(key)]}
    sold = [name for name in due.values() if name in picked]
    for name in sold:
        dealer.send(Rebuy(name, None, offer.kind))
    if len(picked) > 1:
        # The table's echo has only the last sale's price.
        title = f"{len(picked)} add-ons: take {_money(dealer, offer.price * len(picked))}"
        text = f"Give {say(offer.chips)} in chips to each of {', '.join(sold)}."
        yield from choose(title, [Choice(key=Key.OK, label="Done")], text)


def _reentry(empty_seats: list[int], dealer: Dealer) -> Flow[None]:
    event, table = dealer.view.event, dealer.table.number
    if not dealer.view.clock.reentry_open:
        raise no("Entry has closed. The director can still allow a re-entry, at the desk.")
    if not event.may_reenter:
        raise no("Nobody who is out has a re-entry left.")
    if not empty_seats:
        raise no("This table is full. The desk draws them a seat at another.")

    def sell(name: str, _: Dealer) -> Flow[None]:
        seat = dealer.seat
        if seat is None or seat not in empty_seats:
            choices = [seat_choice(each, "(empty)") for each in empty_seats]
            seat = seat_of((yield from choose_seat(f"Which seat does {name} take?", choices)))
        text = f"They get {say(event.starting_stack)} in chips, in seat {seat}."
        text += " Take the money once the box has seated them." * dealer.in_room
        yield from confirm(f"Re-entry for {name}: {_money(dealer, event.reentry_price or 0)}?", text)
        command = Reenter(name, table, seat)
        yield from send_checked(dealer, command if dealer.is_own else Request(command))
        dealer.corrected_at = dealer.moment

    return menu(dealer, "Who re-enters?", [Item(name, partial(sell, name)) for name in event.may_reenter])
