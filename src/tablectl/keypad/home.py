"""The keypad at rest: a seat and an amount may be typed, and the next key says what they are for."""

from collections.abc import Callable

from tablectl.amounts import say
from tablectl.commands import NewHand, Pay, Undo
from tablectl.keypad import betting, first_start, menus, players, showdown
from tablectl.keypad.clock import clock
from tablectl.keypad.dealer import IN_HAND, Dealer, no
from tablectl.keypad.display import PadView
from tablectl.keypad.keys import Key
from tablectl.keypad.questions import DIGITS, NUMBERED, Action, Flow, add_digit, ask_key, run, seat_of
from tablectl.keypad.repairs import fix
from tablectl.views import PublicView


def home(dealer: Dealer) -> Flow[None]:
    """One gesture. Its first screen is what the keypad shows at rest, and reaching it changes nothing."""
    view = dealer.box.view()
    if view is None:
        return (yield from first_start.pick_house(dealer))
    key = (yield _at_rest(view)).key
    dealer.begin()
    while key is None or key not in KEYS:
        yield from _type(dealer, key)
        if dealer.seat is None and not dealer.digits:
            return None
        key = (yield PadView(entry=_entry(dealer))).key
    if dealer.digits and key not in TAKE_DIGITS:
        raise no(
            f"{key} takes no number, so nothing was done. To pick a seat, press SEAT and then its number."
        )
    return (yield from run(KEYS[key], dealer))


def _not_begun(view: PublicView) -> bool:
    return view.clock.status == "waiting" and not view.table.hand_number and not view.event.finished


def _at_rest(view: PublicView) -> PadView:
    if _not_begun(view) and view.table.phase == "seating":
        return PadView(title="Seat the players", text="Press OK to say who sits where.")
    if _not_begun(view):
        text = "CLOCK starts the clock, and DEAL the first hand. OK goes through the set-up again."
        return PadView(title="Ready to play", text=text)
    if view.clock.status == "paused" and not view.event.finished:
        # A title would cover the hand, which is what the dealer must see after a power cut.
        title = "" if view.table.phase in IN_HAND else "Paused: press CLOCK to resume"
        return PadView(title=title, text=view.table.prompt if title else "", relabelled={Key.CLOCK: "RESUME"})
    return PadView()


def _type(dealer: Dealer, key: Key | None) -> Flow[None]:
    if key is Key.SEAT:
        count = dealer.table.seat_count
        hint = f"Press a seat's number, from 1 to {count}{' (0 is seat 10)' * (count == 10)}, or CLR."
        dealer.seat = seat_of((yield from ask_key(PadView(entry="Seat …"), NUMBERED[:count], hint)))
    elif key is Key.CLR:
        dealer.seat, dealer.digits = (dealer.seat if dealer.digits else None), dealer.digits[:-1]
    elif key is Key.D0 and dealer.seat == 1 and not dealer.digits:
        raise no("For seat 10, press SEAT and then 0.")
    elif key in DIGITS:
        dealer.digits = add_digit(dealer.digits, key)


def _entry(dealer: Dealer) -> str:
    seat = [f"Seat {dealer.seat}"] if dealer.seat else []
    return ": ".join(seat + ([] if dealer.amount is None else [say(dealer.amount)]))


def _ok(dealer: Dealer) -> Flow[None] | None:
    if dealer.amount is not None:
        return betting.silent_chips(dealer, dealer.amount)
    if dealer.seat is not None:
        return players.open_seat(dealer, dealer.seat)
    if dealer.table.phase == "confirm":
        dealer.send(Pay())
        return None
    if _not_begun(dealer.view):
        return first_start.set_up(dealer)
    raise no(f"Nothing is waiting for OK. {dealer.table.prompt}")


def _fold(dealer: Dealer) -> Flow[None] | None:
    table = dealer.table
    if table.phase in ("showdown", "confirm"):
        showdown.muck(dealer)
    elif table.tracking in ("clock", "button") and dealer.seat is not None:
        return players.bust(dealer, dealer.player(dealer.seat))
    else:
        betting.fold(dealer)
    return None


def _unused(message: str) -> Callable[[Dealer], None]:
    def refuse(_: Dealer) -> None:
        raise no(message)

    return refuse


KEYS: dict[Key, Action] = {
    Key.OK: _ok,
    Key.UNDO: lambda dealer: dealer.send(Undo()),
    Key.DEAL: lambda dealer: dealer.send(NewHand()),
    Key.MENU: menus.main_menu,
    Key.CLOCK: clock,
    Key.FIX: fix,
    Key.FLOOR: menus.floor,
    Key.AWAY: players.away,
    Key.BUY: _unused("This event has no re-buys. To seat a late player, press MENU."),
    Key.CARD: showdown.card,
    Key.SHOW: showdown.show,
    Key.WIN: showdown.win,
    Key.DRAW: _unused("Nobody draws cards in this game."),
    Key.MAX: betting.most,
    Key.ALL_IN: betting.all_in,
    Key.FOLD: _fold,
    Key.CHECK: betting.check,
    Key.CALL: betting.call,
    Key.BET: betting.bet,
}
TAKE_DIGITS = {Key.BET, Key.CALL, Key.OK, Key.SHOW}
