"""Cards and winners: the CARD, SHOW and WIN keys, and FOLD as a muck."""

from tablectl.cards.card import UNKNOWN
from tablectl.commands import Board, Hole, Muck, Show, Winner
from tablectl.keypad.card_entry import ask_cards
from tablectl.keypad.dealer import Dealer, no
from tablectl.keypad.display import Choice
from tablectl.keypad.keys import Key
from tablectl.keypad.questions import Flow, choose_seat, named, seat_choice, seat_of
from tablectl.refusal import Refusal
from tablectl.views import SeatView

# The refusal of a `Show` for which the box has no cards.
CARDS_UNKNOWN = "cards_unknown"


def card(dealer: Dealer) -> Flow[None]:
    dealer.in_hand()
    return _key_board(dealer) if dealer.seat is None else _key_hand(dealer, dealer.player(dealer.seat))


def show(dealer: Dealer) -> Flow[None]:
    if dealer.digits not in ("", Key.D00):
        raise no("SHOW takes no amount. SEAT, its number, SHOW turns up one hand; 00 SHOW turns up all.")
    if dealer.digits:
        yield from _show_all(dealer)
    else:
        yield from _show_one(dealer, dealer.seat or _next_to_show(dealer))


def muck(dealer: Dealer) -> None:
    dealer.send(Muck(dealer.seat or _next_to_show(dealer)))


def win(dealer: Dealer) -> Flow[None]:
    players = dealer.in_hand()
    if dealer.table.phase == "betting":
        raise no(f"Finish the betting before naming a winner. {dealer.table.prompt}")
    picked = {dealer.player(dealer.seat).seat} if dealer.seat else set()
    while True:
        names = " and ".join(named(dealer.player(seat)) for seat in sorted(picked))
        title = f"Pay {names}?" if picked else "Who has the best hand?"
        choices = [seat_choice(p.seat, f"{p.name}: WINS" if p.seat in picked else p.name) for p in players]
        choices += [Choice(key=Key.OK, label="Pay")] if picked else []
        text = "Press the winner's seat number, or each of them for a tie. A second press takes one off."
        key = yield from choose_seat(title, choices, text)
        if key is Key.OK:
            return dealer.send(Winner(tuple(sorted(picked))))
        picked ^= {seat_of(key)}


def _next_to_show(dealer: Dealer) -> int:
    table = dealer.table
    if table.to_show:
        return table.to_show[0]
    winners = {award.seat for award in table.awards}
    if len(winners) == 1 and table.phase != "confirm" and not dealer.player(*winners).face_up:
        return winners.pop()
    raise no(f"No hand is waiting to be shown. {table.prompt}")


def _show_one(dealer: Dealer, seat: int) -> Flow[None]:
    if not _shown(dealer, Show(seat)):
        unknown = [UNKNOWN] * dealer.table.hand_size
        title = f"{named(dealer.player(seat))} shows"
        yield from ask_cards(title, unknown, lambda cards: dealer.send(Show(seat, cards)))


def _show_all(dealer: Dealer) -> Flow[None]:
    if not _shown(dealer, Show()):
        for seat in dealer.table.to_show:
            yield from _show_one(dealer, seat)


def _shown(dealer: Dealer, command: Show) -> bool:
    try:
        dealer.send(command)
    except Refusal as refusal:
        if refusal.code != CARDS_UNKNOWN:
            raise
        return False
    return True


def _key_board(dealer: Dealer) -> Flow[None]:
    table = dealer.table
    if not table.board_due:
        raise no("No board is due yet. To key a player's cards, press SEAT, its number, CARD.")
    missing = [UNKNOWN] * (table.board_due - len(table.board))
    return ask_cards("The board", [*table.board, *missing], lambda cards: dealer.send(Board(cards)))


def _key_hand(dealer: Dealer, player: SeatView) -> Flow[None]:
    if player.status not in ("live", "all-in"):
        raise no(f"{named(player)} has no cards in this hand.")
    hidden = not player.face_up
    return ask_cards(
        f"Hidden cards of {named(player)}" if hidden else f"Correct the hand that {named(player)} shows",
        [UNKNOWN] * dealer.table.hand_size,
        lambda cards: dealer.send(Hole(player.seat, cards)),
        hidden=hidden,
    )
