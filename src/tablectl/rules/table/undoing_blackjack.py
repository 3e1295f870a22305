"""An undo feeds the later scans in again. None of them may come back face up that was dealt face down."""

from tablectl.model.commands import Scans
from tablectl.model.refusal import Refusal
from tablectl.rules.blackjack.hand import Action, Hand
from tablectl.rules.table.state import Step, TableState


def prepare(restored: TableState, now: TableState, undone: Step) -> None:
    """Changes `restored`, a private copy of the table's state before that key."""
    scans = sum(len(each.scans) for each in undone.scans if isinstance(each, Scans))
    if not (scans and restored.contest and now.contest):
        return
    was, hand = restored.blackjack_in_play, now.contest.hand
    if not was or not hand:
        return
    shoe, shoe_now = restored.contest.shoe, now.contest.shoe
    burnt = scans - (_cards(hand) - _cards(was))
    if shoe.dealt + scans != shoe_now.dealt or burnt != shoe.burn_due:
        raise Refusal(
            "cards_are_out", "The cards scanned since that key would change places. Take them back with FIX."
        )
    if hand.holding and not was.holding:
        raise Refusal(
            "cards_are_out", "Cards lie face down from that split. Split again, or take them back with FIX."
        )
    if _split_aces(hand) > _split_aces(was):
        was.holding = True
        was.log.append(Action("hold"))


def _cards(hand: Hand) -> int:
    return sum(action.what == "card" for action in hand.log)


def _split_aces(hand: Hand) -> int:
    return sum(spot.split_aces for _, spot in hand.spots)
