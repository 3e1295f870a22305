"""What players do between betting rounds: draw, pass, roll and declare; and who opens in stud."""

from tablectl.model.card import UNKNOWN
from tablectl.model.commands import Declare, Draw, Open, Pass, Roll
from tablectl.model.records import ActionCode
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.poker import dealing, flow, opening, piles, stub
from tablectl.rules.poker.games import Task
from tablectl.rules.poker.hand import ROLLED, Hand, Player, list_seats


def draw(hand: Hand, command: Draw, context: RuleContext) -> None:
    player, size = _player_to(hand, "drawing", command.seat), hand.game.hand_size()
    if not 0 <= command.count <= size:
        raise Refusal("wrong_card_count", f"A player draws from 0 to {size} cards.")
    dealing.check_count(hand)
    if command.count:
        piles.lose_track(hand, player)
    player.drew += command.count
    _done(hand, player, "draw", command.count)
    context.echo = f"Seat {player.seat} {f'draws {command.count}' if command.count else 'stands pat'}"
    if stub.draw(hand, command.count):
        context.echo += ". The stub is out: shuffle the discards, but not this player's, into a new one"
    flow.next_in_queue(hand, context)


def declare(hand: Hand, command: Declare, context: RuleContext) -> None:
    """A player declares for high, low or both (D15)."""
    player = _player_to(hand, "declaring", command.seat)
    dealing.check_count(hand)
    player.declared = command.way
    _done(hand, player, command.way)
    context.echo = f"Seat {player.seat} declares {command.way}"
    flow.next_in_queue(hand, context)


def pass_cards(hand: Hand, command: Pass, context: RuleContext) -> None:
    """Every live player passes cards, so the box no longer knows their hands (D14)."""
    _check_stage(hand, "passing")
    dealing.check_count(hand)
    for player in hand.live:
        piles.lose_track(hand, player)
    context.echo = "The pass is done"
    flow.open_betting(hand, context)


def roll(hand: Hand, command: Roll, context: RuleContext) -> None:
    """Players turn a card face up (D14). It is optional once the betting is over."""
    rolls = sum(street.task == "rolling" for street in hand.game.streets)
    if hand.stage != "showdown" or hand.rolled == rolls:
        _check_stage(hand, "rolling")
    if command.cards and len(command.cards) != len(hand.live):
        seats = list_seats([player.seat for player in hand.live])
        raise Refusal("wrong_card_count", f"Give one card for each of {seats}, in that order, or none.")
    piles.check_no_repeat(command.cards)
    hand.rolled += 1
    for player, card in zip(hand.live, command.cards or [UNKNOWN] * len(hand.live), strict=True):
        hand.cards.piles.setdefault(ROLLED + player.seat, []).append(UNKNOWN)
        if not player.shown:
            piles.key_checked(hand, ROLLED + player.seat, {hand.rolled - 1: card})
    context.echo = f"Card {hand.rolled} is turned up"
    if hand.stage == "rolling":
        flow.open_betting(hand, context)


def open_street(hand: Hand, command: Open, context: RuleContext) -> None:
    player = hand.live_player(command.who)
    if hand.stage != "betting" or not opening.goes_by_up_cards(hand):
        raise Refusal("opener_is_fixed", "Up cards do not decide who opens here, so the turn stays as it is.")
    if hand.street_begun:
        raise Refusal("street_begun", "Someone has acted on this street. Undo that first.")
    hand.opener = player.seat
    context.echo = f"Seat {player.seat} {'brings it in' if hand.bringing_in else 'opens'}"
    flow.open_betting(hand, context)


def _player_to(hand: Hand, task: Task, seat: int | None) -> Player:
    _check_stage(hand, task)
    return hand.whose_turn(seat)


def _check_stage(hand: Hand, task: Task) -> None:
    if hand.stage != task:
        raise Refusal(f"not_{task}", f"Nobody is {task} just now. {hand.waiting_for}")


def _done(hand: Hand, player: Player, action: ActionCode, amount: int = 0) -> None:
    hand.queue.remove(player.seat)
    hand.actions += 1
    hand.note(player, action, amount)
