"""Cards and winners: the CARD, SHOW and WIN keys, and FOLD as a muck."""

from contextlib import suppress

from tablectl.model.amounts import say
from tablectl.model.card import UNKNOWN, Card
from tablectl.model.commands import Board, Hole, Muck, Show, UpCards, Winner
from tablectl.model.keys import Key
from tablectl.model.records import Half
from tablectl.model.refusal import Refusal
from tablectl.model.views import SeatView
from tablectl.ui.keypad import tasks
from tablectl.ui.keypad.card_entry import ask_cards
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.display import Choice
from tablectl.ui.keypad.questions import (
    Flow,
    GoBack,
    choose,
    choose_seat,
    confirm,
    named,
    seat_choice,
    seat_of,
    send_checked,
)

# The refusal of a `Show` for which the box has no cards.
CARDS_UNKNOWN = "cards_unknown"
HALVES: dict[Half, str] = {
    "high": "the high half",
    "low": "the low half",
    "board": "the first board",
    "board2": "the second board",
}


def card(dealer: Dealer) -> Flow[None]:
    """Keys whatever is face up and missing; or, with nothing missing, corrects the board."""
    dealer.in_hand()
    table = dealer.table
    if dealer.seat is not None:
        return (yield from _key_hand(dealer, dealer.player(dealer.seat)))
    if table.phase == "rolling":
        return (yield from tasks.key_roll(dealer))
    boards = {False: table.board} | ({True: table.board2} if "board2" in table.halves else {})
    short = [second for second, cards in boards.items() if len(cards) < table.board_due or UNKNOWN in cards]
    unseen = [seat for seat in table.live if UNKNOWN in _up_cards(dealer.player(seat))]
    if not short and not unseen:
        if not table.board_due:
            raise no("No board is due yet. To key a player's cards, press SEAT, its number, CARD.")
        short = [False]
        if len(boards) > 1:
            choices = [Choice(key=Key.D1, label="The first"), Choice(key=Key.D2, label="The second")]
            short = [(yield from choose("Which board is wrong?", choices)) is Key.D2]
    for seat in unseen:
        yield from _key_up_cards(dealer, dealer.player(seat))
    for second in short:
        yield from _key_board(dealer, second=second)


def show(dealer: Dealer) -> Flow[None]:
    if dealer.digits not in ("", Key.D00):
        raise no("SHOW takes no amount. SEAT, its number, SHOW turns up one hand; 00 SHOW turns up all.")
    if dealer.digits:
        yield from _show_all(dealer)
        return
    yield from _show_one(dealer, dealer.seat or dealer.table.shows_first or _next_to_show(dealer))
    if dealer.table.cards_lead and dealer.table.to_show:
        dealer.on_hold = (Key.SHOW, Show())


def muck(dealer: Dealer) -> None:
    dealer.send(Muck(dealer.seat or _next_to_show(dealer)))


def win(dealer: Dealer) -> Flow[None]:
    players = dealer.in_hand()
    if dealer.table.phase == "betting" and not dealer.table.shows_first:
        raise no(f"Finish the betting before naming a winner. {dealer.table.prompt}")
    picked = {dealer.player(dealer.seat).seat} if dealer.seat else set()
    if dealer.table.phase not in ("betting", "showdown", "confirm"):
        raise no(f"The hand is not over. {dealer.table.prompt}")
    if not dealer.table.halves:
        left = dealer.table.pots
        if dealer.table.phase == "showdown" and dealer.table.awards and left:
            among = [player for player in players if any(player.seat in pot.seats for pot in left)]
            what = left[0].title.lower() if len(left) == 1 else "what is left"
            return (yield from _pay(dealer, among, picked, what=what))
        return (yield from _pay(dealer, players, picked))
    while True:
        table = dealer.table
        half, pot = next((half, pot) for half in table.halves for pot in table.pots if half in pot.halves)
        among = [player for player in players if player.seat in pot.seats]
        what = f"{HALVES[half]} of {pot.title.lower()}" if len(table.pots) > 1 else HALVES[half]
        whole = f"Pay all {say(pot.amount)}" if len(pot.halves) > 1 else ""
        yield from _pay(dealer, among, picked, half, what, whole)
        if dealer.table.phase != "showdown":
            return None
        picked = set()


def _pay(
    dealer: Dealer, among: list[SeatView], picked: set[int], half: Half = "", what: str = "", whole: str = ""
) -> Flow[None]:
    text = "Press the winner's seat number, or each of them for a tie. A second press takes one off."
    if half == "low":
        text += " If nobody has a low, name the high hand again."
    endings = [Choice(key=Key.OK, label=f"Pay {what}".strip())]
    if whole:
        endings.append(Choice(key=Key.WIN, label=whole, detail="They win both halves, or there is only one."))
    while True:
        names = " and ".join(named(dealer.player(seat)) for seat in sorted(picked))
        question = f"Who wins {what}?" if what else "Who has the best hand?"
        choices = [seat_choice(p.seat, _candidate(p) + ": WINS" * (p.seat in picked)) for p in among]
        key = yield from choose_seat(
            f"Pay {names}?" if picked else question, choices + (endings if picked else []), text
        )
        if key not in (Key.OK, Key.WIN):
            picked = picked ^ {seat_of(key)}
            continue
        with suppress(GoBack):
            winner = Winner(tuple(sorted(picked)), half if key is Key.OK else "")
            return (yield from send_checked(dealer, winner))
        picked = set()


def _candidate(player: SeatView) -> str:
    return f"{player.name}, declared {player.declared}" if player.declared else player.name


def _next_to_show(dealer: Dealer) -> int:
    table = dealer.table
    if table.to_show:
        return table.to_show[0]
    winners = {award.seat for award in table.awards}
    if (
        len(winners) == 1
        and table.phase != "confirm"
        and len(dealer.player(*winners).face_up) < table.hand_size
    ):
        return winners.pop()
    raise no(f"No hand is waiting to be shown. {table.prompt}")


def _show_one(dealer: Dealer, seat: int) -> Flow[None]:
    table, player = dealer.table, dealer.player(seat)
    if table.phase == "declaring" or (table.phase == "betting" and any(p.declared for p in table.seats)):
        # Showing before the last bet of a declare game kills the hand (D16).
        text = "Cards stay down until the bet after the declarations is over."
        yield from confirm(f"{named(player)} showed too soon, and has a dead hand?", text)
    if player.status == "folded" and not table.in_hand:
        # A wrong key must not turn up a folded hand that the shoe has read (L13).
        yield from confirm(
            f"Show everyone the hand that {named(player)} folded?", "Only if one player has seen it."
        )
    if not _shown(dealer, Show(seat)):
        up = dict(zip(player.up_places, _up_cards(player), strict=True))
        known = [up.get(place, UNKNOWN) for place in range(table.hand_size)]
        title = f"{named(player)} shows" + ": the cards not yet seen" * (set(known) != {UNKNOWN})
        yield from ask_cards(dealer, title, known, lambda cards: dealer.send(Show(seat, cards)))


def _show_all(dealer: Dealer) -> Flow[None]:
    if not _shown(dealer, Show()):
        # A refused command did not check the street round, so there is no order yet.
        for seat in dealer.table.to_show or dealer.table.live:
            yield from _show_one(dealer, seat)


def _shown(dealer: Dealer, command: Show) -> bool:
    try:
        dealer.send(command)
    except Refusal as refusal:
        if refusal.code != CARDS_UNKNOWN:
            raise
        return False
    return True


def _is_tabled(player: SeatView) -> bool:
    return bool(player.face_up) and not player.face_down


def _up_cards(player: SeatView) -> list[Card]:
    """One for each of `up_places`, with `??` where the box does not know it."""
    cards = dict(enumerate(player.face_up))
    tabled = _is_tabled(player)
    return [cards.get(place if tabled else nth, UNKNOWN) for nth, place in enumerate(player.up_places)]


def _key_up_cards(dealer: Dealer, player: SeatView) -> Flow[None]:
    title, known = f"The up cards of {named(player)}", _up_cards(player)
    return ask_cards(dealer, title, known, lambda cards: dealer.send(UpCards(player.seat, cards)))


def _key_board(dealer: Dealer, *, second: bool) -> Flow[None]:
    table = dealer.table
    board = table.board2 if second else table.board
    title = "The second board" if second else "The first board" if "board2" in table.halves else "The board"
    known = [*board, *[UNKNOWN] * (table.board_due - len(board))]
    return ask_cards(dealer, title, known, lambda cards: dealer.send(Board(cards, second)))


def _key_hand(dealer: Dealer, player: SeatView) -> Flow[None]:
    if player.status not in ("live", "all-in"):
        raise no(f"{named(player)} has no cards in this hand.")
    hidden = not _is_tabled(player)
    if hidden and player.up_places and dealer.table.phase not in ("showdown", "confirm"):
        return _key_up_cards(dealer, player)
    return ask_cards(
        dealer,
        f"Hidden cards of {named(player)}" if hidden else f"Correct the hand that {named(player)} shows",
        [UNKNOWN] * dealer.table.hand_size,
        lambda cards: dealer.send(Hole(player.seat, cards)),
        hidden=hidden,
    )
