"""Turns each command for a blackjack hand into an action or a repair."""

from collections.abc import Callable, Iterable
from typing import Any

from tablectl.model import commands as c
from tablectl.model.amounts import say
from tablectl.model.card import DECK, UNKNOWN, Card
from tablectl.model.refusal import Refusal
from tablectl.rules.blackjack import actions, flow, repairs
from tablectl.rules.blackjack.hand import Action, Hand
from tablectl.rules.context import RuleContext

_FACES = frozenset((*DECK, UNKNOWN))
_REPAIRS: dict[type, Callable[[Hand, Any, RuleContext], None]] = {
    c.Unscan: repairs.unscan,
    c.ForgotStand: repairs.forgot_stand,
    c.MissedCard: repairs.missed_card,
    c.FixBet: repairs.fix_bet,
    c.Misdeal: repairs.call_off,
    c.Abandon: repairs.call_off,
}


def begin(hand: Hand, away: Iterable[int], context: RuleContext) -> None:
    hand.blind = not hand.scanning
    flow.move_on(hand, context.house.blackjack)
    for seat in away:
        actions.do(hand, Action("away", seat), context)


def play(hand: Hand, command: c.HandCommand, context: RuleContext) -> None:
    """Changes `hand` in place, and may leave it half changed if it raises: give it a copy to keep."""
    if isinstance(command, c.MissedCard):
        _checked([command.card])
    if repair := _REPAIRS.get(type(command)):
        repair(hand, command, context)
    elif isinstance(command, c.Scans):
        if not hand.scanning:
            raise Refusal(
                "not_tracked", "This hand does not track scans. Set the tracking to cards for the next."
            )
        for card in _checked(scan.card for scan in command.scans):
            if not hand.in_play:
                raise Refusal(
                    "too_many_cards", "That is more cards than the hand takes. Give them one by one."
                )
            actions.do(hand, Action("card", cards=(card,)), context)
    elif isinstance(command, c.BetAll):
        _bet_all(hand, command.amount, context)
    else:
        while isinstance(command, c.TurnHole) and command.jump and hand.step == "playing":
            actions.do(hand, Action("stand"), context)
        if isinstance(command, c.Play) and command.jump and command.seat:
            _jump_to(hand, command.seat, context)
        actions.do(hand, _action(hand, command), context)


def _action(hand: Hand, command: c.HandCommand) -> Action:
    match command:
        case c.Act("bet" | "allin" as move, amount, seat):
            if move == "allin" and hand.to_act:
                amount = hand.player(hand.to_act).stack
            return Action("bet", seat or hand.to_act or 0, amount)
        case c.Play(move, amount, seat):
            return Action(move, seat or 0, amount)
        case c.Insure(who, even_money):
            return Action("even" if even_money else "insure", hand.player(who).seat)
        case c.Peek(blackjack):
            return Action("peek", amount=int(blackjack))
        case c.TurnHole() | c.Show(None):
            return Action("turn")
        case c.Result(who, outcome, nth):
            return Action("result", 0 if who is None else hand.player(who).seat, nth, outcome=outcome)
        case c.Hole(who, cards):
            return Action("own-cards", hand.player(who).seat, cards=_checked(cards))
        case c.Board(cards, False):
            return Action("dealer-cards", cards=_checked(cards))
        case c.MissedScan():
            return Action("blind")
        case c.Pay():
            return Action("pay")
    raise Refusal("wrong_game", f"That is for poker, and this is blackjack. {hand.waiting_for}")


def _bet_all(hand: Hand, amount: int | None, context: RuleContext) -> None:
    if hand.step != "wagering":
        raise Refusal("bets_are_in", f"The bets are in. {hand.waiting_for}")
    each = hand.minimum if amount is None else amount
    while hand.step == "wagering" and hand.to_act:
        actions.do(hand, Action("bet", hand.to_act, min(each, hand.player(hand.to_act).stack)), context)
    context.echo = f"The rest bet {say(each)} each"


def _jump_to(hand: Hand, seat: int, context: RuleContext) -> None:
    first = hand.to_act
    hand.player(seat)
    if hand.step == "dealing":
        actions.do(hand, Action("blind"), context)
    while hand.step == "playing" and hand.to_act != seat:
        actions.do(hand, Action("stand"), context)
        if hand.step != "playing":
            raise Refusal("cannot_jump", f"Seat {seat} has no hand left to play. It is seat {first}'s turn.")


def _checked(cards: Iterable[Card]) -> tuple[Card, ...]:
    found = tuple(cards)
    if not _FACES.issuperset(found):
        raise Refusal("not_in_deck", "That card is no part of a blackjack shoe. Take it out.")
    return found
