"""Putting a hand right when the deal, or the box's idea of the table, has gone wrong (S18, S20, S25)."""

from typing import Literal

from tablectl.model.card import UNKNOWN
from tablectl.model.commands import Abandon, LookAtFolded, Misdeal, Premature
from tablectl.model.events import HandEnded
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.poker import betting, dealing, flow
from tablectl.rules.poker.hand import BURNS, Hand, Player


def misdeal(hand: Hand, command: Misdeal, context: RuleContext) -> None:
    """Calls the deal off, unless there has been substantial action (S18)."""
    if substantial_action(hand):
        context.disallow(
            "substantial_action", "There has been substantial action, so the hand must be played out."
        )
    call_off(hand, "misdeal", context)
    context.echo = "Misdeal. Blinds and antes go back"


def abandon(hand: Hand, command: Abandon, context: RuleContext) -> None:
    call_off(hand, "abandoned", context)
    context.echo = "This hand is no longer tracked. Count the stacks when it ends"


def premature(hand: Hand, command: Premature, context: RuleContext) -> None:
    """Takes back a board that was dealt before the betting was over (S20)."""
    cards, street = hand.cards, hand.street + 1
    if hand.stage != "betting" or street >= hand.game.deals:
        raise Refusal(
            "no_board_to_come", "No board is waiting on the betting. Undo any key pressed too soon."
        )
    if cards.placed and not cards.waiting:
        raise Refusal("no_scan", "No scans are waiting. If the board is showing, undo the last key first.")
    dealing.close_deals(hand, street)
    if context.house.dealing.early_board == "burn-goes-back":
        _return_burn(hand, street)
        context.echo = "Shuffle the board and its burn back in, and deal it later with a new burn"
        return
    if street not in cards.burnt:
        cards.burnt.append(street)
        if cards.waiting:
            cards.piles[BURNS][street] = cards.waiting[0].card
    cards.waiting.clear()
    cards.sent_back = street
    context.echo = "The burn stays. Shuffle the board back in, and deal it later with no new burn"


def _return_burn(hand: Hand, street: int) -> None:
    """Sends the burn card back to the stub along with a board dealt too early (L7)."""
    cards = hand.cards
    cards.waiting.clear()
    cards.sent_back = street
    if street in cards.burnt:
        # It was an exposed card (L6), and goes back like any other burn.
        cards.burnt.remove(street)
        cards.piles[BURNS][hand.game.deals :] = [UNKNOWN] * len(cards.exposed)


def look_at_folded(hand: Hand, command: LookAtFolded, context: RuleContext) -> None:
    """Lets the director see the folded cards to rebuild a mixed hand, as a ruling (L14)."""
    if not context.house.dealing.director_may_look:
        raise Refusal("no_looking", "In this house nobody may see folded cards. A mixed hand is dead.")
    context.disallow("director_only", "Only the director may look, and the look is recorded as a ruling.")
    context.echo = "The director looked at the folded cards, to rebuild a hand"


def leave(hand: Hand, player: Player, context: RuleContext) -> None:
    """Folds a player who leaves their seat, unless they are all in or the betting is over (S25)."""
    if hand.stage != "showdown" and not player.folded and not player.all_in:
        player.missed_deal = _still_dealing(hand) and not player.early
        betting.give_up(hand, player, "away")
        flow.resume(hand, context)


def come_back(hand: Hand, player: Player, context: RuleContext) -> None:
    if player.missed_deal and _still_dealing(hand):
        player.folded, player.missed_deal, player.last_action, player.left_on = 0, False, "", None
        hand.log = [line for line in hand.log if (line.seat, line.action) != (player.seat, "away")]
        flow.open_betting(hand, context)


def restack(hand: Hand, stacks: dict[int, int], context: RuleContext) -> None:
    """Corrects the hand for a recounted stack. A side pot closed on an earlier street stays closed."""
    for seat, chips in stacks.items():
        player = hand.player(seat)
        # S26: they began the hand with that much more or less, too.
        player.started_with += chips - player.stack
        player.stack = chips
        if hand.stage != "showdown" and (player.bet or not player.all_in):
            player.all_in = chips == 0 and not player.early
    flow.resume(hand, context)


def _still_dealing(hand: Hand) -> bool:
    return hand.stage == "betting" and not hand.actions and not hand.cards.dealt


def substantial_action(hand: Hand) -> bool:
    early = [player.early for player in hand.players if player.early]
    chips_moved = hand.chips_moved or any(action.chips for action in early)
    return hand.actions + len(early) >= (2 if chips_moved else 3)


def call_off(hand: Hand, ending: Literal["misdeal", "abandoned"], context: RuleContext) -> None:
    if hand.awards:
        raise Refusal(
            "partly_paid", "Part of the pot has been paid. Name the other winners, or undo that first."
        )
    for player in hand.players:
        player.stack += player.chips_out
        player.bet = player.put_in = player.dead = 0
        player.early, player.all_in, player.last_action = None, False, ""
    dealing.check_surplus(hand)
    hand.finish(ending)
    hand.pots, hand.removed = [], 0
    context.events.append(HandEnded(ending))
