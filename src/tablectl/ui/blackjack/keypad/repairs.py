"""FIX and CARD at a blackjack table."""

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.blackjack_views import SpotView
from tablectl.model.card import UNKNOWN, Card
from tablectl.model.keys import Key
from tablectl.model.views import Repair
from tablectl.ui.blackjack.keypad.playing import OUTCOMES, wants_results
from tablectl.ui.keypad.card_entry import ask_cards
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.display import Choice
from tablectl.ui.keypad.questions import (
    NUMBERED,
    Flow,
    Item,
    ask_amount,
    choose,
    choose_seat,
    menu,
    named,
    seat_choice,
    seat_of,
    which_player,
)
from tablectl.ui.keypad.repairs import REPAIRS as SHARED
from tablectl.ui.keypad.repairs import Fix, on_ok

# As many as the dealer's screen has room for. OK ends a shorter hand.
_MOST_CARDS = 12


def card(dealer: Dealer) -> Flow[None]:
    _check_reading(dealer)
    if dealer.seat is not None:
        return _players_cards(dealer)
    if dealer.table.phase in ("dealing", "playing") or dealer.blackjack.dealer_says == "Dealer draws":
        return _next_card(dealer)
    return _dealers_cards(dealer)


def _check_reading(dealer: Dealer) -> None:
    if not dealer.table.in_hand or dealer.table.phase == "wagering":
        raise no(f"No cards are out. {dealer.table.prompt}")
    if dealer.blackjack.blind:
        raise no(f"The box follows no cards in this hand. {dealer.table.prompt}")


def _next_card(dealer: Dealer) -> Flow[None]:
    acting = next((spot for spot in dealer.blackjack.spots if spot.acting), None)
    split_ace = acting is not None and len(acting.cards) == 1 and acting.cards[0][0] == "A"

    def take(cards: tuple[Card, ...]) -> None:
        dealer.check_unmoved()
        dealer.send(commands.KeyCard(cards[0]))

    hidden = split_ace or dealer.table.phase == "dealing"
    return ask_cards(dealer, "The card just dealt, which was not read", [UNKNOWN], take, hidden=hidden)


def _players_cards(dealer: Dealer) -> Flow[None]:
    if dealer.table.phase == "dealing":
        raise no("The deal is short of cards. If the reader missed one, press FIX, then Missed scan.")
    player = yield from which_player(dealer, "Whose cards?", dealer.in_hand())
    yield from ask_cards(
        dealer,
        f"Every card of the hand of {named(player)}, then OK",
        [UNKNOWN] * _MOST_CARDS,
        lambda cards: dealer.send(commands.Hole(player.seat, cards)),
        hidden=player.face_down > 0,
    )


def _dealers_cards(dealer: Dealer) -> Flow[None]:
    return ask_cards(
        dealer,
        "Every card of yours, up card first, then OK",
        [UNKNOWN] * _MOST_CARDS,
        lambda cards: dealer.send(commands.Board(cards)),
        hidden=dealer.blackjack.hole_face_down,
    )


def _missed(dealer: Dealer, ruling: str) -> Flow[None]:
    _check_reading(dealer)
    items = [Item("The card just dealt", _next_card)]
    if dealer.table.phase == "dealing":
        items.append(Item("An earlier card of the deal", _missed_in_deal))
    else:
        items += [Item("Key a player's hand", _players_cards), Item("Key your own hand", _dealers_cards)]
    aside = Item("Set the scans aside", lambda dealer: dealer.send(commands.MissedScan()), key=Key.D0)
    return menu(dealer, "Which card was not read?", [*items, aside], ruling)


def _missed_in_deal(dealer: Dealer) -> Flow[None]:
    choices = [seat_choice(player.seat, player.name) for player in dealer.in_hand()]
    key = yield from choose_seat("Whose card?", [*choices, Choice(key=Key.DEAL, label="The dealer's")])
    who = None if key is Key.DEAL else seat_of(key)
    choices = [Choice(key=Key.D1, label="The first"), Choice(key=Key.D2, label="The second")]
    nth = int((yield from choose("Which of the two?", choices)))

    def take(cards: tuple[Card, ...]) -> None:
        dealer.send(commands.MissedCard(who, nth, cards[0]))

    hole = (who, nth) == (None, 2)
    title = "The hole card: press 00, and leave it down" if hole else "The card that was not read"
    yield from ask_cards(dealer, title, [UNKNOWN], take, hidden=hole)


def _bet(dealer: Dealer, ruling: str) -> Flow[None]:
    betting = {spot.seat for spot in dealer.blackjack.spots}
    among = [player for player in dealer.in_hand() if player.seat in betting]
    if not among:
        raise no(f"No bet is in yet. {dealer.table.prompt}")
    player = yield from which_player(dealer, "Whose bet is wrong?", among, ruling)
    amount = yield from ask_amount(dealer, f"The first bet of {named(player)}", f"{ruling} Type it, then OK.")
    dealer.send(commands.FixBet(player.seat, amount))


def _payment(dealer: Dealer, ruling: str) -> Flow[None]:
    table, spots = dealer.table, dealer.blackjack.spots
    paid = not table.in_hand
    if not (spots and (paid or table.phase == "confirm" or wants_results(table))):
        return (yield from SHARED["stack"][1](dealer, "That hand is over, so count their chips."))
    among = [player for player in table.seats if any(spot.seat == player.seat for spot in spots)]
    player = yield from which_player(dealer, "Whose result is wrong?", among, ruling)
    own = [spot for spot in spots if spot.seat == player.seat]
    if not own or own[0].says in ("Surrender", "Even money"):
        raise no(f"{named(player)} has no result to change. Press UNDO, or FIX their stack.")
    nth = 1
    if own[1:]:
        choices = [Choice(key=key, label=_describe(spot)) for key, spot in zip(NUMBERED, own, strict=False)]
        nth = int((yield from choose("Which of their hands?", choices)))
    may_be_natural = not own[1:] and not own[0].doubled
    choices = [
        Choice(key=key, label=outcome.title())
        for key, outcome in OUTCOMES.items()
        if outcome != "blackjack" or may_be_natural
    ]
    key = yield from choose(f"The right result for {named(player)}", choices, _describe(own[nth - 1]))
    dealer.check_unmoved()
    if paid:
        dealer.send(commands.Undo(reopen=True))
    dealer.send(commands.Result(player.seat, OUTCOMES[key], nth))


def _describe(spot: SpotView) -> str:
    parts = (f"Bet {say(spot.bet)}", f"total {spot.total}" if spot.total else "", spot.says.lower())
    return ", ".join(filter(None, parts))


# Dealers learn these by number, so the order is fixed. Those that poker has too keep its numbers.
REPAIRS: dict[Repair, tuple[str, Fix]] = {
    "misdeal": SHARED["misdeal"],
    "forgot": ("Forgotten STAND", on_ok("Had that hand stood?", commands.ForgotStand())),
    "bet": ("Wrong bet", _bet),
    "missed": ("Missed scan", _missed),
    "unscan": SHARED["unscan"],
    "stack": SHARED["stack"],
    "payment": ("Wrong payment", _payment),
    "button": SHARED["button"],
    "abandon": SHARED["abandon"],
}
