"""What the dealer is told to do next, and what each repair means in this house."""

from tablectl.amounts import say
from tablectl.poker import dealing, limits, seen, showdown
from tablectl.poker.hand import Hand
from tablectl.table import hands
from tablectl.table.state import Felt
from tablectl.views import Phase, Repair

RULINGS: dict[Repair, str] = {
    "misdeal": "Blinds and antes go back, and the same hand is dealt again. Not after substantial action.",
    "exposed": "It becomes the burn and that player gets the last card. First two cards, or twice: misdeal.",
    "premature": "The burn stays. The board goes back, the stub is shuffled, and no new card is burnt.",
    "missed": "The scans are set aside for this hand. Key in the board and the hands that are shown.",
    "unscan": "The last scan is forgotten, as if that card had never passed the reader.",
    "stack": "The real count wins, and the difference goes in the ledger.",
    "adjust": "Chips move from one player to another, to put an earlier hand right.",
    "button": "The next hand's button goes where you say, and the next two players post.",
    "kill": "The hand is folded, in or out of turn. Its chips stay in the pot.",
    "outofturn": "The action binds unless a bet or raise comes first. A fold always binds.",
    "abandon": "Play on without the box. All that was put in goes back, and the stacks need counting.",
}


def prompt(felt: Felt, phase: Phase) -> str:
    if hand := felt.in_play:
        return _while_betting(hand) if phase == "betting" else _at_showdown(hand, phase)
    if phase == "finished":
        return "The game is over. MENU starts a new night."
    if phase == "seating":
        return "Seat the players: SEAT, its number, then OK."
    if phase == "break":
        return "Break. No hand starts until it ends."
    if felt.tracking == "clock":
        return "When a player is out: SEAT, their number, then FOLD."
    if hands.misdealt(felt):
        return "Misdeal. Gather the cards, shuffle, and press DEAL."
    if felt.tracks_bets and not all(seat.counted for seat in felt.seats.values()):
        return "Some stacks need counting (MENU). DEAL starts the next hand."
    return "Press DEAL to start the next hand."


def _while_betting(hand: Hand) -> str:
    assert hand.to_act
    player = hand.player(hand.to_act)
    owed = limits.to_call(hand, player)
    turn = f"{player.name} to act: {say(owed)} to call." if owed else f"{player.name} to act."
    if hand.cards.checked <= hand.street and (hand.cards.dealt <= hand.street or not hand.scanning):
        return f"{_deal(hand, hand.street)} Then {turn}"
    return turn


def _at_showdown(hand: Hand, phase: Phase) -> str:
    if phase == "confirm":
        return "Do these cards match the felt? OK pays. If not, key the real ones with CARD."
    if dealing.has_surplus(hand):
        return "One scan too many. Take it back with FIX, or key the cards with CARD."
    if hand.awards:
        return "Who wins the next pot? WIN names them."
    to_show = showdown.order(hand)
    board_to_come = hand.street + 1 < len(hand.game.streets) and not seen.whole_board(hand)
    reading = hand.scanning and bool(hand.cards.placed or hand.cards.sensed)
    if not reading and not any(player.shown for player in hand.live):
        return f"{'Deal the rest of the board. ' if board_to_come else ''}WIN names the winner."
    if to_show:
        may_muck = not any(player.all_in for player in hand.live)
        return f"{to_show[0].name} shows: press SHOW{', or FOLD to muck' if may_muck else ''}."
    if reading and not hand.cards.in_doubt and hand.cards.dealt < len(hand.game.streets):
        return _deal(hand, hand.cards.dealt)
    return "Key the board with CARD, or name the winner with WIN."


def _deal(hand: Hand, number: int) -> str:
    street = hand.game.streets[number]
    if not number:
        last = f", and one more to seat {hand.cards.exposed[0]}" if hand.cards.exposed else ""
        return f"Deal {street.down} cards each, from seat {hand.players[0].seat}{last}."
    burn = "With no burn," if number in hand.cards.burnt else "Burn one and"
    return f"{burn} deal the {street.name.lower()}."
