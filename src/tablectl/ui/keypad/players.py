"""Who sits where, who is away, who is out, and what each has."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count

from tablectl.model.amounts import say
from tablectl.model.commands import (
    Arrive,
    Away,
    Back,
    Command,
    CountStack,
    Out,
    PostBlind,
    Rebuy,
    Rename,
    SeatPlayer,
    SitOut,
    Tip,
    Unseat,
)
from tablectl.model.keys import Key
from tablectl.model.refusal import Refusal
from tablectl.model.views import MoveView, SeatView
from tablectl.ui.keypad import buying
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.display import Choice
from tablectl.ui.keypad.knockouts import ask_takers
from tablectl.ui.keypad.name_entry import ask_name
from tablectl.ui.keypad.questions import (
    Flow,
    GoBack,
    Item,
    ask_amount,
    ask_number,
    choose_seat,
    confirm,
    menu,
    named,
    seat_choice,
    seat_of,
    send_checked,
    which_player,
)

WRONG_AMOUNT = ("bad_amount", "under_minimum", "not_whole_chips")


def seat_map(dealer: Dealer) -> list[Choice]:
    names = {move.seat: f"{move.name} (on the way)" for move in arriving(dealer)}
    names |= {player.seat: player.name + " (not here yet)" * player.reserved for player in dealer.players()}
    return [seat_choice(seat, names.get(seat, "(empty)")) for seat in range(1, dealer.table.seat_count + 1)]


def players(dealer: Dealer) -> Flow[None]:
    while True:
        choices = [*seat_map(dealer), *keep_choice(dealer)]
        key = yield from choose_seat("Players", choices, "Press a seat's number, empty or taken.")
        with suppress(GoBack):
            return (yield from pick_from_map(dealer, key))


def keep_choice(dealer: Dealer) -> list[Choice]:
    may = dealer.view.event.features.plays_to_one and bool(_empty_seats(dealer))
    return [Choice(key=Key.AWAY, label="Keep a seat")] * may


def pick_from_map(dealer: Dealer, key: Key) -> Flow[None]:
    if key is not Key.AWAY:
        return (yield from open_seat(dealer, seat_of(key)))
    empty = [seat_choice(seat, "(empty)") for seat in _empty_seats(dealer)]
    text = "It posts blinds and folds until they come. Then press SEAT, its number, AWAY."
    yield from _keep(dealer, seat_of((yield from choose_seat("Keep which seat?", empty, text))))


def arriving(dealer: Dealer) -> list[MoveView]:
    view = dealer.view
    return [move for move in view.event.moves if move.table == view.table.number and move.released]


def _empty_seats(dealer: Dealer) -> list[int]:
    taken = {player.seat for player in dealer.players()} | {move.seat for move in arriving(dealer)}
    return [seat for seat in range(1, dealer.table.seat_count + 1) if seat not in taken]


def _keep(dealer: Dealer, seat: int) -> Flow[None]:
    """L11."""

    def take(name: str) -> Flow[None]:
        return send_checked(dealer, SeatPlayer(seat, name, reserve=True))

    return ask_name(f"Who is seat {seat} kept for?", default_name(dealer, seat), take, dealer.regulars)


def _sit_down(dealer: Dealer, move: MoveView) -> Flow[None]:
    yield from confirm(f"Has {move.name} sat down in seat {move.seat}?", f"From table {move.source}.")
    dealer.send(Arrive(move.name))


def open_seat(dealer: Dealer, seat: int) -> Flow[None]:
    """Fills an empty seat, or offers what can be done for its player."""
    player = next((player for player in dealer.players() if player.seat == seat), None)
    if player is None:
        if move := next((move for move in arriving(dealer) if move.seat == seat), None):
            return _sit_down(dealer, move)
        default = default_name(dealer, seat)
        return ask_name(f"Who sits in seat {seat}?", default, partial(_seat, dealer, seat), dealer.regulars)
    items = [
        Item(
            "Cash out" if dealer.view.event.features.ledger else "Out of the event",
            lambda dealer: bust(dealer, player),
        ),
        Item("Rename", lambda dealer: _rename(dealer, player)),
        Item("Unseat", lambda dealer: dealer.send(Unseat(seat)), "Seated by mistake, and not yet dealt in."),
        Item("Count their chips", lambda dealer: count_stack(dealer, player)),
    ]
    if player.reserved:
        items.append(Item("They have arrived", lambda dealer: dealer.send(Back(seat))))
    elif player.may_post:
        pay = "the blinds that they missed" if dealer.view.event.features.ledger else "an extra big blind"
        detail = f"They pay {pay}, and need not wait."
        items.append(Item("Post", lambda dealer: dealer.send(PostBlind(seat)), detail))
    elif not dealer.table.blinds.big and not dealer.table.blackjack:
        label = "Play the next hand" if player.sitting_out == "Sits out" else "Sit out the next hand"
        items.append(Item(label, lambda dealer: dealer.send(SitOut(seat))))
    if dealer.features.ledger:
        items.append(Item("Tip", partial(_tip, player), "From their stack, for the house.", Key.D6))
    return menu(dealer, named(player), items)


def _tip(player: SeatView, dealer: Dealer) -> Flow[None]:
    return _sell(dealer, f"Tip from {named(player)}", partial(Tip, player.name))


def buy(dealer: Dealer) -> Flow[None]:
    if not dealer.view.event.features.ledger:
        return (yield from buying.buy(dealer, _empty_seats(dealer)))
    seat = dealer.seat or seat_of((yield from choose_seat("Who buys chips?", seat_map(dealer))))
    player = next((player for player in dealer.players() if player.seat == seat), None)
    if player is None:
        yield from open_seat(dealer, seat)
    elif dealer.amount is None:
        yield from _sell(dealer, f"Re-buy for {named(player)}", partial(Rebuy, player.name))
    else:
        yield from confirm(f"{named(player)} buys {say(dealer.amount)} more?", "Take the money first.")
        dealer.send(Rebuy(player.name, dealer.amount))


def _seat(dealer: Dealer, seat: int, name: str) -> Flow[None]:
    if dealer.view.event.features.ledger:
        usual = dealer.view.event.starting_stack
        yield from _sell(dealer, f"Buy-in for {name}", partial(SeatPlayer, seat, name), usual)
    else:
        yield from send_checked(dealer, SeatPlayer(seat, name))


def _sell(dealer: Dealer, title: str, sale: Callable[[int], Command], usual: int | None = None) -> Flow[None]:
    text = ""
    while True:
        chips = yield from ask_amount(dealer, title, text, usual)
        try:
            return (yield from send_checked(dealer, sale(chips)))
        except GoBack:
            text = ""
        except Refusal as refusal:
            if refusal.code not in WRONG_AMOUNT:
                raise
            text = refusal.message.replace("press FLOOR", "press UNDO, then FLOOR")


def fill_seats(dealer: Dealer) -> Flow[None]:
    most = dealer.table.seat_count
    text = f"Type a number from 2 to {most}, then OK. The first empty seats are filled; names can wait."
    while not 2 <= (wanted := (yield from ask_number("How many players in all?", text))) <= most:
        text = f"This table takes from 2 to {most} players. Type the number, then OK."
    taken, empty = dealer.players(), _empty_seats(dealer)
    chips = None
    if dealer.view.event.features.ledger and wanted > len(taken):
        chips = yield from ask_amount(dealer, "Buy-in for each", default=dealer.view.event.starting_stack)
    for seat in empty[: max(0, wanted - len(taken))]:
        yield from send_checked(dealer, SeatPlayer(seat, default_name(dealer, seat), chips))


def away(dealer: Dealer) -> Flow[None]:
    if dealer.seat and keep_choice(dealer) and dealer.seat in _empty_seats(dealer):
        return (yield from _keep(dealer, dealer.seat))
    player = yield from which_player(dealer, "Who is away, or back?", dealer.players())
    dealer.send(Back(player.seat) if player.away else Away(player.seat))


def bust(dealer: Dealer, player: SeatView) -> Flow[None]:
    if dealer.view.event.features.ledger:
        if not player.counted:
            yield from count_stack(dealer, player)
        stack = say(dealer.player(player.seat).stack)
        yield from confirm(f"{named(player)} cashes out {stack}?", "Count their chips against this first.")
        return dealer.send(Out(player.name))
    has_chips = player.counted and player.stack and dealer.table.tracking in ("bets", "cards")
    text = f"Their {say(player.stack)} in chips will leave play." if has_chips else ""
    question = "is out of the event?"
    if player.deciding:
        question = "does not re-buy, and is out?"
    elif player.reserved:
        question = "never came, and gets no place?"
    yield from confirm(f"{named(player)} {question}", text)
    by = yield from ask_takers(dealer, player)
    # By name, in case the seat changed hands while the question was open.
    dealer.send(Out(player.name, by=by))


def count_stack(dealer: Dealer, player: SeatView, ruling: str = "") -> Flow[None]:
    title, text = f"Chips of {named(player)}", f"{ruling} Type all that they have, then OK.".strip()
    if dealer.table.in_hand and player.status != "waiting":
        title = f"Chips NOT yet bet: {named(player)}"
        bet = f"the {say(player.bet)} in front of them" if player.bet else "their bets in this hand"
        text = f"Count only the chips that they can still bet. Leave out {bet}, and anything in the pot."
    while True:
        chips = yield from ask_amount(dealer, title, text, default=player.stack)
        with suppress(GoBack):
            return (yield from _send_count(dealer, player, chips))


def _send_count(dealer: Dealer, player: SeatView, chips: int) -> Flow[None]:
    if chips == player.stack and player.counted:
        return
    if not chips:
        knocks_out = dealer.view.event.features.eliminates
        text = "Between hands, that puts them out." if knocks_out else "They keep their seat."
        yield from confirm(f"{named(player)} has no chips left?", text)
    yield from send_checked(dealer, CountStack(player.name, chips))


def count_all(dealer: Dealer) -> Flow[None]:
    seated: Sequence[SeatView] = dealer.players()
    if not seated:
        raise no("Nobody is seated yet. Press MENU, then Players.")
    for player in seated:
        yield from count_stack(dealer, dealer.player(player.seat))


def _rename(dealer: Dealer, player: SeatView) -> Flow[None]:
    def take(name: str) -> Flow[None]:
        if name != player.name:
            yield from send_checked(dealer, Rename(player.name, name))

    return ask_name(f"A new name for {named(player)}", player.name, take)


def default_name(dealer: Dealer, seat: int) -> str:
    # A name is unique in its event, and this seat's last player may have gone out under it.
    used = {someone.name.casefold() for someone in dealer.table.seats}
    used |= {someone.name.casefold() for someone in dealer.view.event.places}
    used |= {name.casefold() for name in dealer.view.event.tables}
    if blackjack := dealer.table.blackjack:
        used |= {name.casefold() for name in blackjack.waiting}
    if ledger := dealer.view.event.ledger:
        used |= {account.name.casefold() for account in ledger.accounts}
    names = (f"Player {seat}" if nth == 1 else f"Player {seat} ({nth})" for nth in count(1))
    return next(name for name in names if name.casefold() not in used)
