"""The keypad at rest: a seat and an amount may be typed, and the next key says what they are for."""

from msgspec.structs import replace

from tablectl.model.amounts import say
from tablectl.model.commands import Arrive, Folded, Open, Pass, Pay, Roll
from tablectl.model.keys import Key
from tablectl.model.views import PublicView, TableView
from tablectl.ui.blackjack.keypad import key_map as blackjack
from tablectl.ui.keypad import (
    betting,
    calling,
    corrections,
    decks,
    director_pin,
    first_start,
    leading,
    menus,
    night,
    players,
    room,
    showdown,
    sizes,
    tasks,
)
from tablectl.ui.keypad.clock import clock
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.display import PadView, Size
from tablectl.ui.keypad.questions import DIGITS, NUMBERED, Action, Flow, add_digit, ask_key, run, seat_of
from tablectl.ui.keypad.repairs import fix_poker


def home(dealer: Dealer) -> Flow[None]:
    """Reads the keys of one action. Its first screen is the idle one, and showing it changes nothing."""
    if dealer.decks and (task := dealer.decks.task):
        return (yield from decks.follow(dealer, dealer.decks, task))
    view = dealer.box.view()
    if dealer.member and dealer.in_room and (view is None or dealer.member.watching):
        return (yield from room.without_a_table(dealer, dealer.member))
    if view is None and not dealer.is_own:
        yield PadView(title="No event yet", text="The director opens one at the desk.")
        return None
    if view is None and director_pin.is_due(dealer):
        return (yield from director_pin.choose_first(dealer))
    if view is None:
        return (yield from first_start.pick_house(dealer))
    screen = _at_rest(view) if dealer.is_own else _on_a_phone(view)
    if reminder := dealer.notice if view.table.in_hand else night.reminder(dealer):
        screen = replace(screen, reminder=reminder)
    key = (yield replace(screen, sizes=_sizes(dealer, None))).key
    dealer.begin()
    while True:
        if size := _size_for(dealer, key):
            return (yield from betting.bet_to(dealer, size.amount))
        if key is not None and key in KEYS:
            break
        if key is not None and key in DIGITS and dealer.table.phase == "declaring":
            return tasks.declare(dealer, key)
        yield from _type(dealer, key)
        if dealer.seat is None and not dealer.digits:
            return None
        key = (yield _typing(dealer)).key
    keys, take_digits = (
        (KEYS | blackjack.KEYS, blackjack.TAKE_DIGITS) if dealer.table.blackjack else (KEYS, TAKE_DIGITS)
    )
    if dealer.digits and key not in take_digits:
        raise no(
            f"{key} takes no number, so nothing was done. To pick a seat, press SEAT and then its number."
        )
    # One scan alone is more likely a stray than a deal.
    if key in BETTING and dealer.table.scans_seen > 1 and not any(p.deciding for p in dealer.table.seats):
        leading.start_waiting_deal(dealer)
    return (yield from run(keys[key], dealer))


def _sizes(dealer: Dealer, seat: int | None) -> tuple[Size, ...]:
    table = dealer.table
    bettor = seat or (table.turn and table.turn.seat)
    player = next((each for each in table.seats if each.seat == bettor), None)
    if player is None or player.fold_held:
        return ()
    taken = {
        # SEAT 4 CARD keys that player's hand.
        Key.CARD: seat is not None,
        # SEAT 1 0 is a slip for seat 10, and a restart may have lost the first digits.
        Key.D0: seat == 1 or dealer.just_restarted,
    }
    likely = sizes.likely(table, player, dealer.view.event.smallest_chip)
    return tuple(size for size in likely if not taken.get(size.key))


def _size_for(dealer: Dealer, key: Key | None) -> Size | None:
    """The size that this key would bet, after what has been typed."""
    pressed = (*dealer.digits, key)
    return next((size for size in _sizes(dealer, dealer.seat) if size.keys == pressed), None)


def _note(dealer: Dealer) -> str:
    table, turn = dealer.table, dealer.table.turn
    seat = dealer.seat or (turn and turn.seat)
    player = next((each for each in table.seats if each.seat == seat), None)
    if player and player.supplied_chips and table.phase == "betting" and not dealer.digits:
        return f"FOLD: {player.name} {leading.comes_back(player)}"
    pot = _size_for(dealer, Key.BET)
    amount = pot.amount if pot else dealer.amount
    if not (player and turn and amount and table.phase == "betting" and player.status == "live"):
        return ""
    if table.opener_unknown and not dealer.seat:
        return ""
    does = "raises to" if turn.raising else "bets"
    mucked = ", in the muck" * player.fold_held
    return f"BET: {player.name} (seat {player.seat}{mucked}) {does} {say(amount)}{', the pot' * bool(pot)}"


def _labels(table: TableView) -> dict[Key, str]:
    return blackjack.labels(table) if table.blackjack else tasks.labels(table)


def _not_begun(view: PublicView) -> bool:
    table = view.table
    asking = view.event.moves or any(player.deciding for player in table.seats)
    return view.clock.status == "waiting" and not (table.hand_number or view.event.finished or asking)


def _on_a_phone(view: PublicView) -> PadView:
    """The idle screen of a keypad that does not run the night. It never says to press CLOCK."""
    if _not_begun(view) and view.table.phase == "seating":
        return PadView(title="Nobody to deal to yet", text="The desk checks players in. OK seats them here.")
    return PadView(relabelled=_labels(view.table))


def _at_rest(view: PublicView) -> PadView:
    table = view.table
    coming = any(move.table == table.number for move in view.event.moves)
    next_qualifier = table.blackjack and not table.hand_number and not coming
    if table.phase == "seating" and (_not_begun(view) or next_qualifier):
        return PadView(title="Seat the players", text="Press OK to say who sits where.")
    if _not_begun(view):
        text = "CLOCK starts the clock, and DEAL the first hand. OK goes through the set-up again."
        return PadView(title="Ready to play", text=text)
    if view.clock.status == "paused" and not view.event.finished:
        # A title would cover the hand, which is what the dealer must see after a power cut.
        title = "" if view.table.in_hand else "Paused: press CLOCK to resume"
        return PadView(title=title, text=view.table.prompt if title else "", relabelled={Key.CLOCK: "RESUME"})
    return PadView(relabelled=_labels(view.table))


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


def _typing(dealer: Dealer) -> PadView:
    parts = [f"Seat {dealer.seat}"] if dealer.seat else []
    if dealer.digits and dealer.table.phase == "drawing":
        parts.append(f"Draws {int(dealer.digits)}")
    elif dealer.everyone:
        parts = ["All the rest", *[dealer.typed(int(dealer.digits))] * bool(dealer.amount)]
    elif dealer.amount is not None:
        parts.append(dealer.typed(int(dealer.digits)))
    labels = blackjack.labels(dealer.table) if dealer.table.blackjack else {}
    return PadView(
        entry=": ".join(parts),
        note=_note(dealer),
        sizes=() if dealer.digits else _sizes(dealer, dealer.seat),
        relabelled={k: v for k, v in labels.items() if k not in DIGITS},
    )


def _ok(dealer: Dealer) -> Flow[None] | None:
    if dealer.amount is not None:
        return betting.silent_chips(dealer, dealer.amount)
    if dealer.seat is not None and dealer.table.opener_unknown:
        dealer.send(Open(dealer.seat))
        return None
    if dealer.seat is not None:
        return players.open_seat(dealer, dealer.seat)
    if dealer.table.fold_waits:
        dealer.send(Pay())
        return None
    if dealer.table.phase in ON_OK:
        dealer.send(ON_OK[dealer.table.phase])
        return None
    if not dealer.table.in_hand and players.arriving(dealer):
        dealer.send(Arrive())
        return None
    if _not_begun(dealer.view):
        return first_start.set_up(dealer)
    raise no(f"Nothing is waiting for OK. {dealer.table.prompt}")


def _fold(dealer: Dealer) -> Flow[None]:
    table = dealer.table
    picked = dealer.player(dealer.seat) if dealer.seat else None
    if picked and (picked.deciding or table.tracking in ("clock", "button")):
        yield from players.bust(dealer, picked)
    elif picked and picked.supplied_chips and (yield from leading.had_folded(dealer, picked)):
        dealer.check_unmoved()
        dealer.send(Folded(picked.seat))
    elif table.phase in ("showdown", "confirm"):
        showdown.muck(dealer)
    else:
        yield from betting.fold(dealer)


ON_OK = {"confirm": Pay(), "passing": Pass(), "rolling": Roll()}
KEYS: dict[Key, Action] = {
    Key.OK: _ok,
    Key.UNDO: corrections.undo,
    Key.DEAL: calling.deal,
    Key.MENU: menus.main_menu,
    Key.CLOCK: clock,
    Key.FIX: fix_poker,
    Key.FLOOR: menus.floor,
    Key.AWAY: players.away,
    Key.BUY: players.buy,
    Key.CARD: showdown.card,
    Key.SHOW: showdown.show,
    Key.WIN: showdown.win,
    Key.DRAW: tasks.draw,
    Key.MAX: betting.most,
    Key.ALL_IN: betting.all_in,
    Key.FOLD: _fold,
    Key.CHECK: betting.check,
    Key.CALL: betting.call,
    Key.BET: betting.bet,
}
BETTING = {Key.FOLD, Key.CHECK, Key.CALL, Key.BET, Key.MAX, Key.ALL_IN}
TAKE_DIGITS = {Key.BET, Key.CALL, Key.OK, Key.SHOW, Key.DRAW, Key.BUY}
