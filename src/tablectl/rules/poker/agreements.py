"""What the players of a cash game may agree between them: to run it twice, or to chop the blinds."""

from msgspec.structs import replace

from tablectl.model.card import UNKNOWN
from tablectl.model.commands import Chop, RunTwice
from tablectl.model.events import HandEnded
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.poker import betting, dealing, flow, seen
from tablectl.rules.poker.hand import BOARD2, BURNS, Hand


def why_not_twice(hand: Hand) -> str:
    game = hand.game
    if game.boards != 1 or game.is_stud or not game.board_size():
        return "Only a game with one board can be run twice, and only once."
    if hand.stage != "showdown":
        return f"It is run twice once the betting is over. {hand.waiting_for}"
    if hand.awards or (first := _first_street_to_come(hand)) >= game.deals:
        return "The whole board is out, so nothing is left to run twice."
    again = game.deals - first + game.board_size() - game.board_size(first - 1)
    if game.cards_needed(len(hand.players)) + again > len(game.deck):
        return "The deck has too few cards left for a second board. Run it once."
    return ""


def run_twice(hand: Hand, command: RunTwice, context: RuleContext) -> None:
    """T10."""
    if why := why_not_twice(hand):
        raise Refusal("cannot_run_twice", why)
    _check_cash(context, "run it twice")
    first, piles = _first_street_to_come(hand), hand.cards.piles
    # Or the first scans of the run would be taken for a street that is already out.
    dealing.close_deals(hand, first)
    hand.game, hand.twice_from = replace(hand.game, boards=2), first
    piles[BOARD2] = [UNKNOWN] * hand.game.board_size()
    piles[BURNS] += [UNKNOWN] * (hand.game.deals - first)
    context.echo = "It is run twice. Deal the rest of the first board, and then of the second"
    flow.resume(hand, context)


def why_no_chop(hand: Hand) -> str:
    blinds = {line.seat for line in hand.log if line.action in ("small-blind", "big-blind")}
    waiting = hand.stage == "betting" and not hand.street and len(blinds) == 2
    if not waiting or {player.seat for player in hand.live} != blinds:
        return "The blinds chop only when everyone else has folded before the flop."
    if any(player.reopens_at is not None or player.early for player in hand.live):
        return "A blind has already acted, so the hand is played."
    if any(line.action == "straddle" for line in hand.log) or any(
        p.chips_out for p in hand.players if p.folded
    ):
        return "Chips other than the blinds are in the pot, so the hand is played."
    return ""


def chop(hand: Hand, command: Chop, context: RuleContext) -> None:
    """T11."""
    if why := why_no_chop(hand):
        raise Refusal("cannot_chop", why)
    _check_cash(context, "chop")
    for player in hand.live:
        betting.give_back(player, player.chips_out)
        player.bet = player.put_in = player.dead = 0
        hand.note(player, "chop")
    dealing.check_count(hand)
    hand.finish("paid")
    context.events.append(HandEnded("paid"))
    context.echo = "The blinds chop, and both go back"


def _check_cash(context: RuleContext, what: str) -> None:
    if not context.house.features.ledger:
        context.disallow("cash_only", f"Players may {what} only in a cash game.")


def _first_street_to_come(hand: Hand) -> int:
    out = len(seen.board(hand))
    return max(hand.street + 1, hand.cards.dealt, sum(size <= out for size in hand.game.board_sizes))
