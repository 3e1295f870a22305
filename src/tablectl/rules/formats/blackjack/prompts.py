"""What a blackjack dealer is told to do next. The prompts are made from the public view alone."""

from tablectl.model.amounts import say
from tablectl.model.blackjack_views import BlackjackView
from tablectl.model.views import Repair, TableView

RULINGS: dict[Repair, str] = {
    "forgot": "The hand that took the last card had stood. That card goes to the next hand.",
    "unscan": "The last scan is forgotten, as if that card had never passed the reader.",
    "missed": "Key the card that was not read; or set the scans aside, and key each result.",
    "bet": "The bet is changed, and the hand carries on from where it is.",
    "payment": "The hand is opened again, to key the right result. Once the next has begun, count the stack.",
    "stack": "Your count replaces the box's. The difference is recorded.",
    "button": "The next hand's button goes where you say.",
    "misdeal": "Every bet goes back, and the same hand is dealt again.",
    "abandon": "Play on without the box. Every bet goes back, and the stacks need counting.",
}


def prompt(view: TableView, own: BlackjackView) -> str:
    names, turn = {seat.seat: seat.name for seat in view.seats}, view.turn
    if own.burn_due:
        return "Burn one card, over the reader."
    if view.phase == "wagering" and turn and turn.min_raise_to:
        least = say(turn.min_raise_to)
        return f"{names[turn.seat]} bets: the amount, then BET. BET alone is {least}. For all, start with 00."
    if view.phase == "dealing":
        return f"Deal from seat {min(view.live)}: one each, yours face up, a second each, yours face down."
    if view.phase == "insurance":
        return "Offer insurance: SEAT, their number, then BUY. OK closes the offers."
    if view.phase == "playing" and own.blind:
        return "Play the hand. Key only a double, split, surrender or insurance, after SEAT. Then SHOW."
    if view.phase == "dealer" and own.blind and (due := next((s for s in own.spots if s.open), None)):
        return f"{names[due.seat]}, for {say(due.bet)}: WIN, FOLD loses, CHECK pushes, MAX is a blackjack."
    if view.phase == "playing" and turn:
        spot = next(spot for spot in own.spots if spot.acting)
        if not own.may:
            down = ", face down" if spot.cards[0][0] == "A" and not spot.doubled else ""
            return f"Deal {names[turn.seat]} one card{down}."
        holds = f" has {'soft ' * spot.soft}{spot.total}" if spot.total else " to play"
        return f"{names[turn.seat]}{holds}. A card is a hit, and CHECK stands."
    if view.phase == "dealer":
        if own.hole_face_down:
            return "Turn the hole card, and press SHOW."
        draws = own.dealer_says == "Dealer draws"
        return (
            f"Dealer has {own.dealer_total}, and draws."
            if draws
            else "A card was not read. FIX, then Missed scan."
        )
    if view.phase == "confirm":
        extra = "One scan too many: FIX takes it back. " * view.in_doubt
        return f"{extra}Do these cards match the felt? Pay as listed, and press OK."
    return _between_hands(view, own, names)


def _between_hands(view: TableView, own: BlackjackView, names: dict[int, str]) -> str:
    if view.phase == "finished" or (own.over and own.stage != "qualifier"):
        return "The game is over."
    if own.over:
        return "This qualifier is over. The director draws the final table."
    if view.phase == "seating":
        return "Seat the players: SEAT, its number, then OK."
    if view.tracking not in ("bets", "cards"):
        return "Hands are not keyed at this table. To key them, track bets or cards, under MENU."
    shuffle = "The cut card is out: shuffle first. " * own.shuffle_due
    if own.playoff:
        return f"{shuffle}Playoff between {' and '.join(names[seat] for seat in own.playoff)}. Press DEAL."
    if own.hands_to_elimination == 1:
        return f"{shuffle}Announce an ELIMINATION HAND, and press DEAL."
    if own.first_bettor:
        least = say(own.next_minimum)
        return f"{names[own.first_bettor]}'s bet starts the next hand: the amount, then BET. Minimum {least}."
    return f"{shuffle}Press DEAL to start the next hand."
