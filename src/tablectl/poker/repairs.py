"""Putting a hand right when the deal, or the box's idea of the table, has gone wrong (S18-S20, S25)."""

from typing import Literal

from tablectl.commands import Abandon, Exposed, Misdeal, Premature
from tablectl.events import HandEnded
from tablectl.poker import betting, dealing, flow
from tablectl.poker.hand import BURNS, Hand, Player
from tablectl.referee import Referee
from tablectl.refusal import Refusal


def misdeal(hand: Hand, command: Misdeal, referee: Referee) -> None:
    """S18."""
    if _substantial_action(hand):
        referee.object(
            "substantial_action", "There has been substantial action, so the hand must be played out."
        )
    _call_off(hand, "misdeal", referee)
    referee.echo = "Misdeal. Blinds and antes go back"


def abandon(hand: Hand, command: Abandon, referee: Referee) -> None:
    _call_off(hand, "abandoned", referee)
    referee.echo = "This hand is no longer tracked. Count the stacks when it ends"


def exposed(hand: Hand, command: Exposed, referee: Referee) -> None:
    """S19."""
    player, cards = hand.player(command.who), hand.cards
    if hand.street or cards.dealt > 1 or _substantial_action(hand):
        raise Refusal("deal_is_over", "The deal is over, so a card turned up now stays in its hand. Play on.")
    slot = (player.seat, _exposed_index(hand, player, command.nth))
    if cards.exposed or dealing.slots(hand, 0).index(slot) < 2:
        why = "a second card was exposed" if cards.exposed else "one of the first two cards was exposed"
        _call_off(hand, "misdeal", referee)
        referee.echo = f"Misdeal: {why}"
        return
    if not dealing.lift(hand) and hand.stage == "betting":
        # A deal given up as unknown opens again, or the replacement would be shown as a board card.
        cards.dealt = cards.checked = 0
    cards.exposed = slot
    cards.burnt.append(1)
    if cards.keyed.pop(player.seat, None):
        dealing.forget(hand, [(player.seat, index) for index in range(len(cards.piles[player.seat]))])
    dealing.place(hand)
    referee.echo = f"Seat {player.seat} gets one more card at the end. The exposed card is the next burn"


def premature(hand: Hand, command: Premature, referee: Referee) -> None:
    """S20."""
    cards, street = hand.cards, hand.street + 1
    if hand.stage != "betting" or street == len(hand.game.streets):
        raise Refusal(
            "no_board_to_come", "No board is waiting on the betting. Undo any key pressed too soon."
        )
    if cards.placed and not cards.waiting:
        raise Refusal("no_scan", "No scans are waiting. If the board is showing, undo the last key first.")
    dealing.close_deals(hand, street)
    if street not in cards.burnt:
        cards.burnt.append(street)
        if cards.waiting:
            cards.piles[BURNS][street] = cards.waiting[0].card
    cards.waiting.clear()
    referee.echo = "The burn stays. Shuffle the board back in, and deal it later with no new burn"


def leave(hand: Hand, player: Player, referee: Referee) -> None:
    """S25. An all-in player has no action to miss, and nor has anyone once the betting is over."""
    if hand.stage == "betting" and not player.folded and not player.all_in:
        player.missed_deal = _still_dealing(hand) and not player.early
        betting.give_up(hand, player, "Away")
        flow.resume(hand, referee)


def come_back(hand: Hand, player: Player, referee: Referee) -> None:
    if player.missed_deal and _still_dealing(hand):
        player.folded, player.missed_deal, player.did = 0, False, ""
        flow.move_on(hand, referee, after=hand.last_blind)


def restack(hand: Hand, stacks: dict[int, int], referee: Referee) -> None:
    """The real count wins. A side pot that an earlier street has closed stays closed."""
    for seat, chips in stacks.items():
        player = hand.player(seat)
        # S26: they began the hand with that much more or less, too.
        player.started_with += chips - player.stack
        player.stack = chips
        if hand.stage == "betting" and (player.bet or not player.all_in):
            player.all_in = chips == 0 and not player.early
    flow.resume(hand, referee)


def _still_dealing(hand: Hand) -> bool:
    return hand.stage == "betting" and not hand.actions and not hand.cards.dealt


def _substantial_action(hand: Hand) -> bool:
    early = [player.early for player in hand.players if player.early]
    chips_moved = hand.chips_moved or any(action.chips for action in early)
    return hand.actions + len(early) >= (2 if chips_moved else 3)


def _exposed_index(hand: Hand, player: Player, nth: int | None) -> int:
    size = hand.game.hand_size(0)
    if nth is not None:
        if not 1 <= nth <= size:
            raise Refusal("no_such_card", f"Say which of that player's cards it was: 1 to {size}.")
        return nth - 1
    if hand.cards.dealt or not hand.cards.waiting or hand.cards.exposed:
        return size - 1
    dealt = [
        index for pile, index in dealing.slots(hand, 0)[: len(hand.cards.waiting)] if pile == player.seat
    ]
    if not dealt:
        raise Refusal(
            "no_such_card", f"No card has been scanned for seat {player.seat}. Say which card it was."
        )
    return dealt[-1]


def _call_off(hand: Hand, ending: Literal["misdeal", "abandoned"], referee: Referee) -> None:
    if hand.awards:
        raise Refusal(
            "partly_paid", "Part of the pot has been paid. Name the other winners, or undo that first."
        )
    for player in hand.players:
        player.stack += player.chips_out
        player.bet = player.put_in = player.dead = 0
        player.early, player.all_in, player.did = None, False, ""
    dealing.check_surplus(hand)
    hand.stage, hand.to_act, hand.shot_clock_ends, hand.pots = ending, None, None, []
    referee.events.append(HandEnded(ending))
