"""Asking who took a player's last chips, where the box could not see (T3)."""

from collections.abc import Sequence
from functools import partial

from tablectl.model.amounts import say
from tablectl.model.bounty_views import KnockoutView
from tablectl.model.commands import NameTakers, Request
from tablectl.model.keys import Key
from tablectl.model.views import SeatView
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.display import Choice
from tablectl.ui.keypad.questions import (
    NUMBERED,
    Flow,
    Item,
    choose_seat,
    menu,
    seat_choice,
    seat_of,
    send_previewed,
)


def ask_takers(dealer: Dealer, player: SeatView) -> Flow[tuple[str, ...]]:
    """As they go out. Where bets are tracked, the pots have said already."""
    event = dealer.view.event
    if not event.bounties.asked or player.reserved or dealer.table.tracking in ("bets", "cards"):
        return ()
    others = [each for each in _able(dealer) if each.name != player.name]
    if not others or event.players_left == 2:
        return tuple(each.name for each in others)
    return (yield from _pick(dealer, player.name, event.bounties.heads.get(player.name, 0), others))


def correct(dealer: Dealer) -> Flow[None]:
    """FIX: names the takers of one of this table's last knockouts, or names them again."""
    here = [each for each in reversed(dealer.view.event.bounties.taken) if each.table == dealer.table.number]
    if not here:
        raise no("Nobody has been knocked out at this table. The desk's History has every table's.")
    items = [Item(each.name, partial(_name_again, each), each.text) for each in here[: len(NUMBERED)]]
    return menu(dealer, "Whose knockout?", items)


def _name_again(knockout: KnockoutView, dealer: Dealer) -> Flow[None]:
    others = [each for each in _able(dealer) if each.name != knockout.name]
    by = yield from _pick(dealer, knockout.name, knockout.head, others)
    command, title = NameTakers(knockout.name, by, knockout.nth), f"Change who knocked out {knockout.name}?"
    yield from send_previewed(dealer, title, command if dealer.is_own else Request(command))
    dealer.corrected_at = dealer.moment


def _able(dealer: Dealer) -> list[SeatView]:
    return [each for each in dealer.players() if not each.reserved]


def _pick(dealer: Dealer, name: str, head: int, among: Sequence[SeatView]) -> Flow[tuple[str, ...]]:
    """In the order pressed, since the first gets an odd cent."""
    bounty = f"Who took {name}'s {dealer.view.event.currency}{say(head)} bounty?"
    text = "Press the winner's seat, or each seat if the pot was split. Then press OK."
    names, picked = {each.seat: each.name for each in among}, list[str]()
    while True:
        choices = [seat_choice(n, each + ": took it" * (each in picked)) for n, each in names.items()]
        choices.append(Choice(key=Key.OK, label=" and ".join(picked) or "Not known: the desk asks later"))
        key = yield from choose_seat(bounty if head else f"Who knocked out {name}?", choices, text)
        if key is Key.OK:
            return tuple(picked)
        pressed = names[seat_of(key)]
        picked = [each for each in picked if each != pressed] if pressed in picked else [*picked, pressed]
