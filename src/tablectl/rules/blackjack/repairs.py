"""Putting a hand right: its log is edited, and the same rules play it again."""

from dataclasses import replace as with_fields

from msgspec.structs import replace

from tablectl.model.amounts import say
from tablectl.model.commands import Abandon, FixBet, ForgotStand, Misdeal, MissedCard, Unscan
from tablectl.model.refusal import Refusal
from tablectl.rules.blackjack import actions, flow
from tablectl.rules.blackjack.hand import Action, Hand, Player
from tablectl.rules.context import RuleContext


def unscan(hand: Hand, command: Unscan, context: RuleContext) -> None:
    _last_card(hand)
    log = hand.log[:-1]
    _replay(hand, log[:-1] if log and log[-1].what == "hold" else log, context)
    context.echo = "The last scan is forgotten"


def forgot_stand(hand: Hand, command: ForgotStand, context: RuleContext) -> None:
    card, log = _last_card(hand), list(hand.log)
    _replay(hand, log[:-1], context)
    acting = flow.spot_to_act(hand, context.house.blackjack) if hand.step == "playing" else None
    if acting is None or acting[1].owed_a_card or hand.holding:
        raise Refusal("not_a_hit", "The last card was not taken as a hit, so there is no STAND to add.")
    _replay(hand, [*log[:-1], Action("stand"), card], context)
    context.echo = f"Seat {acting[0].seat} stood, and that card goes to the next hand"


def missed_card(hand: Hand, command: MissedCard, context: RuleContext) -> None:
    if hand.step != "dealing":
        raise Refusal("deal_is_over", "The deal is not short of a card. Key that hand's cards instead.")
    seats = [player.seat for player in hand.from_first_base]
    within = len(seats) if command.who is None else seats.index(hand.player(command.who).seat)
    place = (command.nth - 1) * (len(seats) + 1) + within
    if command.nth not in (1, 2) or place > len(hand.waiting):
        raise Refusal(
            "no_such_card", "Say whether it was the first card or the second, of those dealt so far."
        )
    scans = [index for index, action in enumerate(hand.log) if action.what == "card"] + [len(hand.log)]
    _replay(
        hand,
        [*hand.log[: scans[place]], Action("card", cards=(command.card,)), *hand.log[scans[place] :]],
        context,
    )
    context.echo = "The missed card is put in its place"


def fix_bet(hand: Hand, command: FixBet, context: RuleContext) -> None:
    player = hand.player(command.who)
    bets = [
        index for index, action in enumerate(hand.log) if (action.what, action.seat) == ("bet", player.seat)
    ]
    if not bets:
        raise Refusal("no_bet", f"No bet has been keyed for seat {player.seat}. {hand.waiting_for}")
    log = list(hand.log)
    log[bets[0]] = replace(log[bets[0]], amount=command.amount)
    _replay(hand, log, context, checked=bets[0])
    context.echo = f"Seat {player.seat}'s bet was {say(command.amount)}"


def call_off(hand: Hand, command: Misdeal | Abandon, context: RuleContext) -> None:
    for player in hand.players:
        player.stack, player.spots, player.insurance, player.dealt = player.started_with, [], 0, []
    hand.step, hand.to_act, hand.dealer = "misdeal" if isinstance(command, Misdeal) else "abandoned", None, []
    context.echo = "The hand is void, and every bet goes back"
    if hand.step == "abandoned":
        context.echo = "This hand is no longer tracked. Count the stacks when it ends"


def restack(hand: Hand, stacks: dict[int, int], context: RuleContext) -> None:
    """Corrects the hand for a stack that has been recounted."""
    for seat, chips in stacks.items():
        player = hand.player(seat)
        if not chips and not player.spots:
            raise Refusal(
                "hand_in_play", f"Seat {seat} has yet to bet. To put them out, call a misdeal first."
            )
        if player.started_with + chips <= player.stack:
            raise Refusal(
                "hand_in_play", f"Seat {seat} has won more than that in this hand. Count again once it ends."
            )
        player.started_with += chips - player.stack
        player.stack = chips


def _last_card(hand: Hand) -> Action:
    if not hand.log or hand.log[-1].what != "card":
        raise Refusal("no_scan", "The last thing in this hand was not a card. Undo the key first.")
    return hand.log[-1]


def _replay(hand: Hand, log: list[Action], context: RuleContext, checked: int | None = None) -> None:
    """Plays the log again. House policy is checked only on the changed action, so past rulings stand."""
    if hand.log_has_gaps:
        raise Refusal(
            "restored", "This hand came from a backup, without its scans. Key its cards or its results."
        )
    hand.players = [Player(p.seat, p.name, p.started_with, p.started_with) for p in hand.players]
    hand.step, hand.dealer, hand.waiting, hand.log = "wagering", [], [], []
    hand.turned = hand.dealer_blackjack = hand.offers_closed = hand.holding = False
    hand.blind = not hand.scanning
    lenient = with_fields(context, forced=True, overruled=[], events=[])
    flow.move_on(hand, context.house.blackjack)
    for index, action in enumerate(log):
        actions.do(hand, action, context if index == checked else lenient)
