"""Whose turn it is, when a street ends, and when the betting is over."""

from tablectl.commands import Move
from tablectl.poker import betting, dealing, limits, pots, showdown
from tablectl.poker.hand import Hand, Player
from tablectl.referee import Referee


def take_turn(hand: Hand, player: Player, move: Move, amount: int | None, referee: Referee) -> None:
    dealing.check_count(hand)
    betting.act(hand, player, move, amount, referee)
    move_on(hand, referee, after=player.seat)


def move_on(hand: Hand, referee: Referee, after: int | None) -> None:
    """Give the turn to the next player who owes an action, closing streets until there is one."""
    hand.shot_clock_ends = None
    for player in hand.players:
        if player.early and player.early.facing != hand.bet:
            betting.return_early_chips(player)
    while (next_up := _next_to_act(hand, after)) is None:
        _collect_bets(hand)
        if hand.street + 1 == len(hand.game.streets) or sum(not p.all_in for p in hand.live) < 2:
            _end_betting(hand, referee)
            return
        _open_street(hand)
        after = None
    hand.to_act = next_up.seat
    if next_up.early:
        _hold_to_early_action(hand, next_up, referee)


def resume(hand: Hand, referee: Referee) -> None:
    """After a change made out of turn. The turn and its shot clock stay put if they still can."""
    if hand.stage == "showdown":
        showdown.settle(hand, referee)
    elif hand.to_act is not None and (len(hand.live) < 2 or not owes_action(hand, hand.player(hand.to_act))):
        move_on(hand, referee, after=hand.to_act)


def owes_action(hand: Hand, player: Player) -> bool:
    if player.folded or player.all_in:
        return False
    others = [other for other in hand.players if not other.folded and other is not player]
    if all(other.all_in for other in others):
        return any(other.bet > player.bet for other in others)  # S9
    return player.reopens_at is None or player.bet < hand.bet


def _next_to_act(hand: Hand, after: int | None) -> Player | None:
    return next((player for player in hand.after(after) if owes_action(hand, player)), None)


def _hold_to_early_action(hand: Hand, player: Player, referee: Referee) -> None:
    """S13. Had the bet changed, `move_on` would have let them off."""
    assert player.early
    total = player.bet + player.early.chips
    raising = player.early.move in ("bet", "allin") and total > hand.bet
    betting.return_early_chips(player)
    raise_to = limits.meaning_of_total(hand, player, total) if raising else None
    if raising and total == limits.all_in_to(player) and limits.raise_range(hand, player):
        raise_to = total
    echo = referee.echo
    passive: Move = "call" if limits.to_call(hand, player) else "check"
    take_turn(hand, player, "bet" if raise_to else passive, raise_to, referee)
    referee.echo = f"{echo}. {referee.echo}"


def _collect_bets(hand: Hand) -> None:
    *_, second, top = sorted(hand.players, key=lambda player: player.bet)
    # S9 returns what nobody called; but S21 leaves a dead hand's chips in the pot.
    if top.bet > second.bet and not top.folded:
        betting.give_back(top, top.bet - second.bet)
        top.bet = second.bet
    for player in hand.players:
        betting.return_early_chips(player)
        player.put_in += player.bet
        player.bet = 0
    hand.bet = 0


def _open_street(hand: Hand) -> None:
    hand.street += 1
    hand.full_raise = hand.blinds.big
    hand.aggressor = None
    for player in hand.players:
        player.reopens_at = None
        player.did = ""
    dealing.place(hand)


def _end_betting(hand: Hand, referee: Referee) -> None:
    hand.to_act = None
    hand.pots = pots.divide(hand)
    if len(hand.live) == 1:
        # The winner may yet show, so the scans must add up; and no waiting board is turned up.
        dealing.check_count(hand)
        showdown.pay_uncontested(hand, referee)
    else:
        hand.stage = "showdown"
        dealing.place(hand)
        showdown.settle(hand, referee)
