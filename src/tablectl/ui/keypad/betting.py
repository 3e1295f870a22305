"""The betting keys."""

from tablectl.model.amounts import say
from tablectl.model.commands import Act, Move, Open, Push, Rest
from tablectl.model.keys import Key
from tablectl.model.views import SeatView, TurnView
from tablectl.ui.keypad import leading
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.questions import Flow, ask_chips, confirm, named


def fold(dealer: Dealer) -> Flow[None]:
    table = dealer.table
    if table.turn and table.phase != "betting":
        dealer.send(Act("fold", seat=dealer.seat or table.turn.seat))
    else:
        yield from _act_and_hold(dealer, Key.FOLD, Rest("fold", held=True))


def check(dealer: Dealer) -> Flow[None]:
    return _act_and_hold(dealer, Key.CHECK, Rest("check", held=True))


def call(dealer: Dealer) -> Flow[None]:
    if dealer.amount is not None:
        return _push(dealer, (dealer.amount,))
    player = _actor(dealer)
    return _put_in(dealer, "call", None, last_chip=_owed(dealer, player) >= player.stack > 0)


def bet(dealer: Dealer) -> Flow[None]:
    if dealer.amount is None and dealer.just_restarted:
        yield from confirm_minimum(_actor(dealer))
    yield from bet_to(dealer, dealer.amount)


def confirm_minimum(player: SeatView) -> Flow[Key]:
    text = "The box restarted, and any amount typed before that is lost. For more, press CLR and type it."
    return confirm(f"{named(player)} bets the minimum?", text)


def most(dealer: Dealer) -> Flow[None]:
    _name_opener(dealer)
    turn = _turn(dealer)
    if _actor(dealer).seat == turn.seat and turn.max_raise_to is not None:
        return bet_to(dealer, turn.max_raise_to)
    # The view has the range of the player to act alone. It carries over only where stacks are the limit.
    if turn.max_raise_to not in (None, _everything(dealer.player(turn.seat))):
        raise no("MAX is for the player to act. For another seat, type the amount and press BET.")
    return all_in(dealer)


def all_in(dealer: Dealer) -> Flow[None]:
    return _put_in(dealer, "allin", None, last_chip=True)


def silent_chips(dealer: Dealer, first: int) -> Flow[None]:
    """Asks for each chip that a player pushed without speaking, as the ruling depends on them (S12)."""
    player, chips = _actor(dealer), [first]
    endings = {
        Key.OK: "Another chip",
        Key.CALL: "That is all the chips",
        Key.BET: "They announced this total",
    }
    while True:
        text = f"So far: {' + '.join(map(say, chips))}. Type the next chip's value."
        chip, key = yield from ask_chips(dealer, f"{named(player)} pushed chips in silence", text, endings)
        chips += [chip] if chip else []
        if key is not Key.OK:
            return (yield from _push(dealer, tuple(chips)) if key is Key.CALL else bet_to(dealer, sum(chips)))


def _turn(dealer: Dealer) -> TurnView:
    dealer.check_unmoved()
    table = dealer.table
    if table.turn is not None and table.phase == "betting":
        return table.turn
    if table.tracking in ("clock", "button"):
        raise no(
            "This table is not tracking bets; MENU changes that. For a bust, press SEAT, its number, FOLD."
        )
    raise no(f"Nobody is to bet just now. {table.prompt}")


def _name_opener(dealer: Dealer) -> None:
    """Makes the picked seat the opener, if the box cannot tell who opens. Most moves need no help."""
    if dealer.table.opener_unknown and dealer.seat not in (None, _turn(dealer).seat):
        dealer.send(Open(_actor(dealer).seat))


def _actor(dealer: Dealer) -> SeatView:
    turn = _turn(dealer)
    player = dealer.player(dealer.seat or turn.seat)
    if player.status != "live":
        raise no(f"{named(player)} has no bet to make in this hand. Seat {turn.seat} is to act.")
    return player


def _everything(player: SeatView) -> int:
    return player.bet + player.stack


def _owed(dealer: Dealer, player: SeatView) -> int:
    turn = _turn(dealer)
    if player.seat == turn.seat:
        return turn.to_call
    # A short big blind leaves more to call than anyone has in front of them (S4).
    bets = [seat.bet for seat in dealer.table.seats]
    return max(*bets, dealer.player(turn.seat).bet + turn.to_call) - player.bet


def _reach(dealer: Dealer, seat: int, move: Move) -> Flow[None]:
    """A jump folds whoever faces a bet. Where the muck folds, those whom it has not seen may have called."""
    before = leading.passed_over(dealer.table, seat)
    unseen = [player for player in before if _owed(dealer, player) and not player.fold_held]
    called = bool(unseen) and (yield from leading.ask_if_called(unseen))
    # A jump would check for a hand in the muck, which cancels its fold, and the board would then call for it.
    gone = move != "check" and any(each.fold_held and not _owed(dealer, each) for each in before)
    if not (called or gone):
        return
    if short := [player for player in unseen if called and _owed(dealer, player) >= player.stack]:
        raise no(f"That call puts {named(short[0])} all in, so nothing was done. Key each player in turn.")
    street = dealer.table.street
    for number in (player.seat for player in before):
        if (turn := _turn(dealer)).seat == number:
            passive: Move = "call" if turn.to_call else "check"
            dealer.send(Act("fold" if dealer.player(number).fold_held else passive, seat=number))
        if dealer.table.street != street or dealer.table.phase != "betting":
            raise no(f"The betting ended before it reached seat {seat}. If that is wrong, press CLR, UNDO.")


def _act(dealer: Dealer, move: Move, amount: int | None = None) -> Flow[None]:
    seat = _actor(dealer).seat
    yield from _reach(dealer, seat, move)
    dealer.send(Act(move, amount, seat=seat, jump=seat != _turn(dealer).seat, trim=move in ("bet", "allin")))


def _act_and_hold(dealer: Dealer, key: Key, rest: Rest) -> Flow[None]:
    before = dealer.moment
    yield from _act(dealer, rest.move)
    after = dealer.moment
    if (after.hand, after.street) == (before.hand, before.street) and dealer.table.phase == "betting":
        dealer.on_hold = (key, rest)


def _confirm_all_in(dealer: Dealer, move: Move) -> Flow[Key]:
    player, turn, text = _actor(dealer), _turn(dealer), ""
    if player.seat == turn.seat and player.stack > turn.to_call:
        if turn.max_raise_to is None and move == "allin":
            counts_as = f"a call of {say(turn.to_call)}" if turn.to_call else "a check"
            text = f"No raise is open to them, so it counts as {counts_as}."
        elif turn.max_raise_to and turn.max_raise_to < _everything(player):
            text = f"That is over the limit, which is {say(turn.max_raise_to)}."
    return confirm(f"{named(player)} is all in for {say(_everything(player))}?", text)


def _put_in(dealer: Dealer, move: Move, amount: int | None, *, last_chip: bool) -> Flow[None]:
    if last_chip:
        yield from _confirm_all_in(dealer, move)
    yield from _act(dealer, move, amount)


def bet_to(dealer: Dealer, amount: int | None) -> Flow[None]:
    everything, least = _everything(_actor(dealer)), _turn(dealer).min_raise_to
    last_chip = amount == everything if amount is not None else least is not None and least >= everything
    return _put_in(dealer, "bet", amount, last_chip=last_chip)


def _push(dealer: Dealer, chips: tuple[int, ...]) -> Flow[None]:
    player = _actor(dealer)
    owed, least = _owed(dealer, player), _turn(dealer).min_raise_to
    # Too few chips are made up to the call, or to the least raise, and either may take the rest.
    could_raise = sum(chips) > owed and (len(chips) > 1 or not owed)
    if player.stack in (sum(chips), owed) or (could_raise and least == _everything(player)):
        yield from confirm(f"{named(player)} pushed {say(sum(chips))}?", "That may put them all in.")
    _name_opener(dealer)
    dealer.send(Push(chips, seat=player.seat))
