"""Passes each command for a poker hand in play to the rule that handles it."""

from collections.abc import Callable
from typing import Any

from tablectl.model import commands
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.poker import (
    agreements,
    antennas,
    cross_checks,
    dealing,
    exposure,
    keying,
    repairs,
    scanning,
    showdown,
    start,
    supplying,
    tasks,
    turns,
)
from tablectl.rules.poker.hand import Hand


def _sense(hand: Hand, command: commands.Sense, context: RuleContext) -> None:
    if hand.leads and command.place == "muck" and not command.gone and not context.repeating:
        supplying.hold_fold(hand, command.scan.card)
    antennas.sense(hand, command, context)


def _pay(hand: Hand, command: commands.Pay, context: RuleContext) -> None:
    if player := supplying.fold_waits(hand):
        supplying.confirm_fold(hand, player, context)
    else:
        showdown.pay(hand, command, context)


_RULES: dict[type, Callable[[Hand, Any, RuleContext], None]] = {
    commands.Act: turns.act,
    commands.Rest: turns.rest,
    commands.Push: turns.push,
    commands.OutOfTurn: turns.out_of_turn,
    commands.Kill: turns.kill,
    commands.ShotClock: turns.start_shot_clock,
    commands.Scans: scanning.scan,
    commands.Sense: _sense,
    commands.Unscan: scanning.unscan,
    commands.MissedScan: scanning.missed_scan,
    commands.Hole: keying.hole,
    commands.UpCards: keying.up_cards,
    commands.Board: keying.board,
    commands.Straddle: start.straddle,
    commands.Chop: agreements.chop,
    commands.RunTwice: agreements.run_twice,
    commands.Open: tasks.open_street,
    commands.Draw: tasks.draw,
    commands.Pass: tasks.pass_cards,
    commands.Roll: tasks.roll,
    commands.Declare: tasks.declare,
    commands.Show: keying.show,
    commands.Muck: keying.muck,
    commands.Winner: showdown.name_winner,
    commands.Pay: _pay,
    commands.Folded: supplying.folded,
    commands.Misdeal: repairs.misdeal,
    commands.Abandon: repairs.abandon,
    commands.Exposed: exposure.exposed,
    commands.LookAtFolded: repairs.look_at_folded,
    commands.Premature: repairs.premature,
}


def no_hand() -> Refusal:
    return Refusal("no_hand", "No hand is in play. Start one first.")


def wrong_game() -> Refusal:
    return Refusal("wrong_game", "That is for blackjack, and this is poker. To show a hand, say whose.")


def play(hand: Hand, command: commands.HandCommand, context: RuleContext) -> None:
    """Changes `hand` in place, and may leave it half changed if it raises: give it a copy to keep."""
    if type(command) not in _RULES:
        raise wrong_game()
    if not hand.in_play and not isinstance(command, commands.Show):
        raise no_hand()
    logged, unseen = len(hand.log), supplying.unseen_at_the_muck(hand)
    if isinstance(command, commands.Show | commands.Winner):
        supplying.check_round(hand, context)
    _RULES[type(command)](hand, command, context)
    if hand.stage == "paid" and not isinstance(command, commands.Pay):
        supplying.check_last_standing(hand, unseen, context)
    if hand.leads and hand.in_play:
        supplying.note_keys(hand, logged)
        if cross_checks.muck_disagrees(hand):
            dealing.distrust(hand)
        antennas.fill_board(hand, context)
    hand.overruled |= bool(context.overruled)
