"""Whose turn it is, when a street ends, and when the betting is over."""

from tablectl.model.commands import Move
from tablectl.rules.context import RuleContext
from tablectl.rules.poker import betting, dealing, limits, opening, pots, showdown, stub
from tablectl.rules.poker.hand import Hand, Player


def take_turn(hand: Hand, player: Player, move: Move, amount: int | None, context: RuleContext) -> None:
    dealing.check_count(hand)
    betting.act(hand, player, move, amount, context)
    move_on(hand, context, hand.left_of(player.seat))


def open_betting(hand: Hand, context: RuleContext) -> None:
    hand.stage = "betting"
    move_on(hand, context, opening.first_to_act(hand))


def move_on(hand: Hand, context: RuleContext, first: int | None) -> None:
    """The turn goes to the next who owes an action, from seat `first` on. With none, the street ends."""
    hand.shot_clock_ends = None
    for player in hand.players:
        if player.early and player.early.facing != hand.bet and context.house.betting.out_of_turn == "binds":
            betting.return_early_chips(player)
    for next_up in hand.starting_at(first):
        if owes_action(hand, next_up):
            break
    else:
        _close_street(hand, context)
        return
    hand.to_act = next_up.seat
    if hand.bringing_in:
        # It was their turn after all, and the bring-in is paid from their stack.
        betting.return_early_chips(next_up)
    elif next_up.early:
        _hold_to_early_action(hand, next_up, context)


def resume(hand: Hand, context: RuleContext) -> None:
    """After any change but a turn being taken. The turn and its shot clock stay put if they still can."""
    if not hand.in_play:
        return
    if hand.stage == "showdown":
        showdown.settle(hand, context)
    elif len(hand.live) < 2:
        _close_street(hand, context)
    elif hand.stage in ("drawing", "declaring"):
        next_in_queue(hand, context)
    elif hand.stage == "betting" and hand.to_act is not None:
        if hand.game.is_stud and not hand.street_begun:
            # The up cards may have only now arrived.
            owing = (p.seat for p in hand.starting_at(opening.first_to_act(hand)) if owes_action(hand, p))
            if next(owing, None) != hand.to_act:
                open_betting(hand, context)
        elif not owes_action(hand, hand.player(hand.to_act)):
            move_on(hand, context, hand.to_act)


def next_in_queue(hand: Hand, context: RuleContext) -> None:
    """Players draw and declare in turn, all in or not."""
    hand.queue = [seat for seat in hand.queue if not hand.player(seat).folded]
    if hand.queue:
        hand.to_act = hand.queue[0]
        return
    if hand.stage == "declaring":
        hand.opener = opening.after_declaring(hand)
    open_betting(hand, context)


def owes_action(hand: Hand, player: Player) -> bool:
    if player.folded or player.all_in or not hand.game.streets[hand.street].betting:
        return False
    for other in hand.players:
        if not (other.folded or other.all_in or other is player):
            return player.reopens_at is None or player.bet < hand.bet
    return any(other.bet > player.bet for other in hand.live)  # S9


def _hold_to_early_action(hand: Hand, player: Player, context: RuleContext) -> None:
    """Binds a player to an action made out of turn: if the bet is unchanged (S13), or regardless (L9)."""
    assert player.early
    total = player.bet + player.early.chips
    raising = player.early.move in ("bet", "allin") and total > hand.bet
    overtaken = player.early.facing != hand.bet and total < min(hand.bet, total + player.stack)
    betting.return_early_chips(player)
    if overtaken:
        player.bet += betting.take(player, total - player.bet)
        return
    raise_to = limits.meaning_of_total(hand, player, total) if raising else None
    if raising and (allowed := limits.raise_range(hand, player)):
        if total == limits.all_in_to(player):
            raise_to = allowed[1]
        elif context.house.betting.out_of_turn == "chips-stay":
            raise_to = raise_to or allowed[0]
    echo = context.echo
    passive: Move = "call" if limits.to_call(hand, player) else "check"
    take_turn(hand, player, "bet" if raise_to else passive, raise_to, context)
    context.echo = f"{echo}. {context.echo}"


def _close_street(hand: Hand, context: RuleContext) -> None:
    _collect_bets(hand)
    to_come = hand.game.streets[hand.street + 1 :]
    # With nobody left to bet, hands must still be drawn to, passed and declared. Rolling is only for show.
    tasks_left = any(street.task in ("drawing", "passing", "declaring") for street in to_come)
    if len(hand.live) < 2 or not to_come or (sum(not p.all_in for p in hand.live) < 2 and not tasks_left):
        _end_betting(hand, context)
    else:
        _open_street(hand, context)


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
    hand.bet, hand.to_act, hand.shot_clock_ends, hand.bringing_in, hand.queue = 0, None, None, False, []


def _open_street(hand: Hand, context: RuleContext) -> None:
    hand.street += 1
    stub.make_ready(hand, hand.street)
    task = hand.game.streets[hand.street].task
    hand.opener = hand.aggressor if task == "declaring" else None
    hand.full_raise, hand.bets_made, hand.aggressor = limits.least_bet(hand), 0, None
    for player in hand.players:
        player.reopens_at = None
        player.last_action = ""
    dealing.place(hand)
    if not task:
        open_betting(hand, context)
        return
    hand.stage = task
    if task in ("drawing", "declaring"):
        hand.queue = [player.seat for player in hand.starting_at(hand.opener)]
        next_in_queue(hand, context)


def _end_betting(hand: Hand, context: RuleContext) -> None:
    hand.pots = pots.divide(hand)
    pots.take_rake(hand, context.house.cash)
    if len(hand.live) == 1:
        # The winner may yet show, so the scans must add up; and no waiting board is turned up.
        dealing.check_count(hand)
        showdown.pay_uncontested(hand, context)
        return
    hand.stage, hand.called = "showdown", True
    for street in range(hand.street + 1, len(hand.game.streets)):
        stub.make_ready(hand, street)
    dealing.place(hand)
    showdown.settle(hand, context)
