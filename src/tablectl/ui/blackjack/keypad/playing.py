"""The keys of a blackjack hand, from DEAL to the last result."""

from functools import partial

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.blackjack_views import SpotView
from tablectl.model.commands import Outcome, PlayMove
from tablectl.model.keys import Key
from tablectl.model.refusal import Refusal
from tablectl.model.views import SeatView, TableView
from tablectl.ui.keypad.betting import confirm_minimum
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.display import Choice
from tablectl.ui.keypad.questions import Flow, Item, choose, confirm, menu, named, which_player

OUTCOMES: dict[Key, Outcome] = {Key.WIN: "win", Key.FOLD: "lose", Key.CHECK: "push", Key.MAX: "blackjack"}


def wants_results(table: TableView) -> bool:
    return bool(table.blackjack and table.blackjack.blind and table.phase == "dealer")


def deal(dealer: Dealer) -> Flow[None]:
    table, own = dealer.table, dealer.blackjack
    unused = own.cards_left is None and not own.burn_due
    if table.phase == "ready" and table.tracking == "cards" and not own.over and (unused or own.shuffle_due):
        choices = [
            Choice(key=Key.OK, label="It is shuffled", detail="Then burn one card, over the reader."),
            Choice(key=Key.D0, label="Deal on", detail="With no shuffle, and no burn."),
        ]
        if (yield from choose("Shuffle the shoe" if unused else "The cut card is out", choices)) is Key.OK:
            dealer.send(commands.Shuffle())
    _new_hand(dealer)


def _new_hand(dealer: Dealer) -> None:
    try:
        dealer.send(commands.NewHand())
    except Refusal as refusal:
        if refusal.code != "not_counted":
            raise
        raise no(f"{refusal.message} MENU 2 counts every stack.") from None


def shuffle(dealer: Dealer) -> Flow[None]:
    yield from confirm("Has the whole shoe been shuffled?", "The box starts its count of the cards again.")
    dealer.send(commands.Shuffle())


def bet(dealer: Dealer) -> Flow[None]:
    player = _bettor(dealer)
    if not dealer.digits and dealer.just_restarted:
        yield from confirm_minimum(player)
    if not dealer.everyone:
        return (yield from _bet(dealer, player, dealer.amount))
    amount, betting = dealer.amount or None, {spot.seat for spot in dealer.blackjack.spots}
    rest = [each for each in dealer.in_hand() if each.seat not in betting and not each.away]
    if short := [each.name for each in rest if dealer.blackjack.minimum < each.stack <= (amount or 0)]:
        yield from confirm(f"The rest bet {say(amount or 0)}?", f"That is all in for {', '.join(short)}.")
    dealer.send(commands.BetAll(amount))


def all_in(dealer: Dealer) -> Flow[None]:
    player = _bettor(dealer)
    return _bet(dealer, player, player.stack)


def most(dealer: Dealer) -> Flow[None]:
    if dealer.table.phase == "wagering" and not dealer.digits:
        return all_in(dealer)
    return decide(dealer, Key.MAX, "double")


def split(dealer: Dealer) -> Flow[None]:
    if not dealer.table.in_hand and dealer.table.tracking == "cards":
        return shuffle(dealer)
    return decide(dealer, Key.DRAW, "split")


def decide(dealer: Dealer, key: Key, move: PlayMove) -> Flow[None]:
    table = dealer.table
    if key in OUTCOMES and wants_results(table):
        return (yield from result(dealer, key))
    # A move during the deal is let through: it is how play goes on when the reader has failed.
    if table.phase not in ("dealing", "playing"):
        raise no(f"Nobody can {move} just now. {table.prompt}")
    if dealer.everyone or (dealer.digits and move != "double"):
        raise no(
            f"{key} takes no number here, so nothing was done. To pick a seat, press SEAT and its number."
        )
    acting = table.turn.seat if table.turn else None
    seat = dealer.seat or acting
    dealer.send(commands.Play(move, dealer.amount, seat, jump=seat != acting))


def hit(dealer: Dealer) -> None:
    """The card itself is the hit, so this only says what to do."""
    table = dealer.table
    if table.phase != "playing" or not table.turn:
        raise no(f"Nobody can hit just now. {table.prompt}")
    if dealer.blackjack.blind:
        dealer.tell("A hit needs no key in this hand. Deal the card.")
    elif dealer.seat not in (None, table.turn.seat):
        raise no(f"The next card is seat {table.turn.seat}'s. If they stand, press CHECK first.")
    else:
        dealer.tell(f"{named(dealer.player(table.turn.seat))} hits. Deal one card, over the reader.")


def insure(dealer: Dealer) -> Flow[None]:
    own = dealer.blackjack
    if not own.may_insure:
        raise no(f"Nobody can insure just now. {dealer.table.prompt}")
    among = [player for player in dealer.players() if player.seat in own.may_insure]
    player = yield from which_player(dealer, "Who insures, or takes even money?", among)

    def take(dealer: Dealer, *, even_money: bool) -> None:
        dealer.send(commands.Insure(player.seat, even_money))

    # Where the box has not seen their cards, they may hold a blackjack too.
    if not any(spot.seat == player.seat and spot.total in (21, None) for spot in own.spots):
        return take(dealer, even_money=False)
    items = [
        Item("Insurance", partial(take, even_money=False), "Half the bet, which pays 2 to 1.", Key.BUY),
        Item("Even money", partial(take, even_money=True), "For a blackjack: paid 1 to 1, now.", Key.WIN),
    ]
    yield from menu(dealer, f"What does {named(player)} take?", items)


def show(dealer: Dealer) -> None:
    table, own = dealer.table, dealer.blackjack
    if table.phase == "dealing":
        raise no("The deal is short of cards. If the reader missed one, press FIX, then Missed scan.")
    if not own.hole_face_down or not (table.phase == "dealer" or own.blind):
        raise no(f"SHOW turns the hole card, once every hand has played. {table.prompt}")
    dealer.send(commands.TurnHole(jump=own.blind))


def result(dealer: Dealer, key: Key) -> Flow[None]:
    table, own = dealer.table, dealer.blackjack
    if not wants_results(table):
        raise no(f"No result is to be keyed just now. {table.prompt}")
    if dealer.amount:
        raise no(
            f"{key} takes no number here, so nothing was done. To pick a seat, press SEAT and its number."
        )
    first = not any(_has_keyed_result(spot) for spot in own.spots)
    if own.insurance and first and own.dealer_says != "Blackjack":
        # The box has not seen the hole card, and must not guess who wins the insurance.
        choices = [
            Choice(key=Key.D0, label="No", detail="The insurance is lost, and this result is taken."),
            Choice(key=Key.D1, label="Yes", detail="The insurance pays. Then key the results."),
        ]
        if (yield from choose("Do you have blackjack?", choices)) is Key.D1:
            return dealer.send(commands.Peek(blackjack=True))
    due = next((spot.seat for spot in own.spots if spot.open), None)
    dealer.check_unmoved()
    dealer.send(commands.Result(None if dealer.everyone else dealer.seat or due, OUTCOMES[key]))


def _has_keyed_result(spot: SpotView) -> bool:
    return not spot.open and spot.says not in ("Surrender", "Even money")


def _bettor(dealer: Dealer) -> SeatView:
    if first := dealer.blackjack.first_bettor:
        if dealer.seat not in (None, first):
            raise no(f"Bets go in turn, and {named(dealer.player(first))} is first.")
        _new_hand(dealer)
    table = dealer.table
    if table.phase != "wagering" or not table.turn:
        raise no(f"Nobody is to bet just now. {table.prompt}")
    player = dealer.player(table.turn.seat)
    if dealer.seat not in (None, player.seat):
        raise no(f"Bets go in turn, and {named(player)} is next. FIX changes a bet that is in.")
    return player


def _bet(dealer: Dealer, player: SeatView, amount: int | None) -> Flow[None]:
    # A stack that only covers the minimum has no choice to confirm.
    if amount == player.stack > dealer.blackjack.minimum:
        yield from confirm(f"{named(player)} is all in for {say(player.stack)}?")
    dealer.send(commands.Act("bet", amount, seat=player.seat))
