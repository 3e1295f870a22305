"""The MENU and FLOOR keys."""

from tablectl.model.amounts import UNIT, say
from tablectl.model.commands import AnswerCall, CallFloor, Force, SetChip, TableCommand
from tablectl.model.keys import Key
from tablectl.ui.blackjack.keypad import contest, playing
from tablectl.ui.keypad import (
    calling,
    decks,
    director_pin,
    first_start,
    leading,
    night,
    players,
    review,
    room,
    side_games,
    tasks,
    this_box,
)
from tablectl.ui.keypad.clock import clock_menu
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.questions import DIGITS, Flow, Item, ask_digits, confirm, menu, send_checked


def main_menu(dealer: Dealer) -> Flow[None]:
    if dealer.seat is not None:
        return players.open_seat(dealer, dealer.seat)
    items: tuple[Item, ...] = BLACKJACK_MENU if dealer.table.blackjack else MENU
    if not dealer.is_own:
        # The rest keep their numbers.
        numbered = zip(items, DIGITS, strict=True)
        items = tuple(item._replace(key=key) for item, key in numbered if item.action not in FOR_THE_DESK)
    own = OWN_MENU if dealer.is_own else ()
    items = (
        *items,
        Item("Cards or keys", leading.choose_lead, key=Key.DEAL),
        *tasks.agreements(dealer.table),
    )
    return menu(
        dealer, "Menu", (*items, *own, *decks.items(dealer), *this_box.items(dealer), *room.items(dealer))
    )


def floor(dealer: Dealer) -> Flow[None] | None:
    objection = dealer.objection
    if not dealer.is_own:
        if dealer.table.floor_call is not None:
            raise no("The director has been called, and answers at the desk.")
        # The desk can overrule only at a table that it holds itself, which is one on a phone.
        refused = objection.command if objection and not dealer.in_room else None
        reason = objection.message if objection else ""
        dealer.send(CallFloor(reason, refused if isinstance(refused, TableCommand) else None))
        return None
    if dealer.table.floor_call is not None:
        # Not on FLOOR itself, or an impatient second press would cancel the call.
        first = Item("The director is here", _answer, key=Key.OK)
    elif objection:
        first = Item(
            "Call the director", lambda dealer: dealer.send(CallFloor(objection.message)), key=Key.FLOOR
        )
    else:
        dealer.send(CallFloor())
        return None
    overrule = [Item("The director overrules", _overrule, objection.message)] if objection else []
    return menu(dealer, "Floor", [first, *overrule])


def _answer(dealer: Dealer) -> None:
    dealer.send(AnswerCall(dealer.table.number))


def _overrule(dealer: Dealer) -> Flow[None]:
    if objection := dealer.objection:
        text = f"{objection.message} Only the director may overrule this. It is recorded as a ruling."
        yield from confirm("Director: allow it anyway?", text)
        yield from director_pin.allow(dealer, objection.command)
    if objection is None or dealer.objection is None:
        raise no("Play has gone on, so there is nothing left to overrule.")
    yield from send_checked(dealer, Force(objection.command))
    if dealer.table.floor_call is not None:
        _answer(dealer)


def _smallest_chip(dealer: Dealer) -> Flow[None]:
    dealer.check_own()
    text = f"It is now {say(dealer.view.event.smallest_chip)}. Type the new value."
    endings = {Key.OK: "In whole chips", Key.MAX: "In hundredths: 25 is 0.25"}
    number, key = yield from ask_digits("The smallest chip", text, str, endings)
    if number is not None:
        dealer.send(SetChip(number * UNIT if key is Key.OK else number))


# Dealers learn these by number, so new items go at the end.
MENU = (
    Item("Players", players.players),
    Item("Count every stack", players.count_all),
    Item("How much to track", first_start.pick_tracking),
    Item("Clock", clock_menu),
    Item("Smallest chip", _smallest_chip),
    Item("Finish the event", night.finish),
    Item("New night", first_start.pick_house),
    Item("The game", calling.change_game),
    Item("Side games", side_games.side_games),
    Item("The last hands", review.last_hands),
    Item("The ledger", review.ledger),
)
# What the two games share keeps its number.
BLACKJACK_MENU = (
    *MENU[:3],
    Item("Waiting list", contest.waiting_list),
    Item("Shuffle", playing.shuffle),
    *MENU[5:7],
    Item("Stop the qualifier", contest.stop),
    Item("Draw the final table", contest.after_qualifier),
    Item("Certificates", contest.certificates),
    Item("Qualifier or final", contest.pick_stage),
)
FOR_THE_DESK = {
    _smallest_chip,
    night.finish,
    first_start.pick_house,
    contest.after_qualifier,
    contest.certificates,
}
OWN_MENU = (
    Item("Run the night", night.night_menu, key=Key.FLOOR),
    Item("Phones, PINs", director_pin.phones, key=Key.SHOW),
)
