"""The betting commands, in and out of turn."""

from tablectl.model.amounts import say
from tablectl.model.commands import Act, Kill, Move, OutOfTurn, Push, Rest, ShotClock
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.poker import betting, flow, limits, opening
from tablectl.rules.poker.hand import Early, Hand, Player


def act(hand: Hand, command: Act, context: RuleContext) -> None:
    if command.move == "fold" and hand.stage in ("drawing", "declaring"):
        player = hand.whose_turn(command.seat)
        betting.give_up(hand, player, "fold")
        context.echo = f"Seat {player.seat} folds"
        flow.resume(hand, context)
        return
    if command.jump and command.seat is not None:
        _jump_to(hand, command.seat, context)
    player = _player_to_act(hand, command.seat)
    move, amount = (
        _trimmed(hand, player, command, context) if command.trim else (command.move, command.amount)
    )
    flow.take_turn(hand, player, move, amount, context)


def _trimmed(hand: Hand, player: Player, command: Act, context: RuleContext) -> tuple[Move, int | None]:
    """What an all-in or an overbet comes to where that much may not be bet."""
    everything, all_in = limits.all_in_to(player), command.move == "allin"
    total = everything if all_in else command.amount or 0
    if command.move not in ("bet", "allin") or everything <= hand.bet:
        return command.move, command.amount
    most = limits.most_raise(hand, player)
    if barred := limits.barred_from_raising(hand, player):
        if all_in or (barred[0] == "nobody_to_raise" and hand.bet <= total <= everything):
            context.warnings.append(barred[1].removesuffix(" Call or fold."))
            return "call" if limits.to_call(hand, player) else "check", None
    # Over a fixed or spread limit, a typed amount is more likely a slip of the finger.
    elif (all_in or hand.game.limit == "pot") and most < min(total, everything):
        context.warnings.append(
            f"That is the {'pot' if hand.game.limit == 'pot' else 'limit'}: give the rest back"
        )
        return "bet", most
    return command.move, command.amount


def rest(hand: Hand, command: Rest, context: RuleContext) -> None:
    street, first = hand.street, _player_to_act(hand)
    if _passive_move(hand, first) != command.move:
        if command.held:
            return
        if command.move == "fold":
            raise Refusal(
                "nothing_to_call", f"Seat {first.seat} faces no bet. Check, or fold that seat alone."
            )
        raise Refusal("cannot_check", f"It cannot be checked round: seat {first.seat} faces a bet.")
    while hand.to_act is not None and hand.street == street:
        player = hand.player(hand.to_act)
        if _passive_move(hand, player) != command.move:
            break
        flow.take_turn(hand, player, command.move, None, context)
    context.echo = "The rest fold" if command.move == "fold" else "Checked round"


def push(hand: Hand, command: Push, context: RuleContext) -> None:
    player = _player_to_act(hand, command.seat)
    if not command.chips or min(command.chips) <= 0:
        raise Refusal("bad_amount", "Give the value of each chip that was pushed, such as 500 100 100.")
    _check_stack_covers(player, sum(command.chips))
    raise_to = limits.meaning_of_chips(hand, player, command.chips, context.house.betting.silent_chips)
    flow.take_turn(hand, player, "bet" if raise_to else "call", raise_to, context)


def out_of_turn(hand: Hand, command: OutOfTurn, context: RuleContext) -> None:
    """Records an action made before the player's turn (S13)."""
    player, to_act = hand.live_player(command.who), _player_to_act(hand)
    if player is to_act:
        raise Refusal("in_turn", f"It is seat {player.seat}'s turn, so key the action as usual.")
    if player.all_in:
        raise Refusal("all_in", f"Seat {player.seat} is all in, and has no action left to take.")
    if command.move == "fold":
        betting.give_up(hand, player, "fold")
        hand.actions += 1
        context.echo = f"Seat {player.seat} folds out of turn"
        flow.resume(hand, context)
        return
    if not flow.owes_action(hand, player) or player.early:
        raise Refusal(
            "already_acted", f"Seat {player.seat} has already acted on this bet. Undo to change it."
        )
    chips = _early_chips(hand, player, command, context)
    player.stack -= chips
    player.early = Early(command.move, chips, hand.bet)
    context.echo = f"Seat {player.seat} acted out of turn. It binds unless a bet or raise comes first"


def kill(hand: Hand, command: Kill, context: RuleContext) -> None:
    """Declares a player's hand dead (S21)."""
    player = hand.live_player(command.who)
    betting.give_up(hand, player, "dead-hand")
    context.echo = f"Seat {player.seat}'s hand is dead"
    flow.resume(hand, context)


def start_shot_clock(hand: Hand, command: ShotClock, context: RuleContext) -> None:
    """Gives the player to act the house's number of seconds (S14)."""
    player, seconds = _player_to_act(hand), context.house.betting.shot_clock_seconds
    hand.shot_clock_ends = context.now + 1000 * seconds
    context.echo = f"Seat {player.seat} has {seconds} seconds"


def timed_out(hand: Hand, now: int) -> Act | None:
    """The action that the shot clock takes, once it has run out."""
    if hand.shot_clock_ends is None or now < hand.shot_clock_ends:
        return None
    player = _player_to_act(hand)
    return Act(_passive_move(hand, player), seat=player.seat)


def _player_to_act(hand: Hand, seat: int | None = None) -> Player:
    if hand.stage in ("drawing", "declaring"):
        raise Refusal("not_betting", f"There is no betting yet. {hand.waiting_for}")
    return hand.whose_turn(seat)


def _passive_move(hand: Hand, player: Player) -> Move:
    if hand.bringing_in:
        return "call"
    return "fold" if limits.to_call(hand, player) else "check"


def _jump_to(hand: Hand, seat: int, context: RuleContext) -> None:
    street, first = hand.street, _player_to_act(hand).seat
    hand.live_player(seat)
    if opening.is_unknown(hand):
        # The box cannot see the up cards, so whoever acts first must have been the one to open.
        hand.opener = seat
        flow.open_betting(hand, context)
    while hand.to_act != seat:
        player = _player_to_act(hand)
        flow.take_turn(hand, player, _passive_move(hand, player), None, context)
        if hand.to_act is None or hand.street != street:
            raise Refusal(
                "cannot_jump",
                f"The betting would end before it reached seat {seat}. It is seat {first}'s turn.",
            )


def _early_chips(hand: Hand, player: Player, command: OutOfTurn, context: RuleContext) -> int:
    owed = limits.to_call(hand, player)
    if command.move == "check" and owed:
        raise Refusal("cannot_check", f"Seat {player.seat} faces a bet, so a check means nothing. Play on.")
    if command.move in ("check", "call"):
        return owed
    if command.move == "allin":
        return player.stack
    total = (
        min(limits.least_raise(hand), limits.all_in_to(player)) if command.amount is None else command.amount
    )
    if total <= player.bet:
        raise Refusal(
            "bad_amount",
            f"Give the total for the street: seat {player.seat} had {say(player.bet)} in already.",
        )
    _check_stack_covers(player, total - player.bet)
    betting.check_whole_chips(hand, player, total, context)
    return total - player.bet


def _check_stack_covers(player: Player, chips: int) -> None:
    if chips > player.stack:
        raise Refusal(
            "over_stack", f"Seat {player.seat} has only {say(player.stack)}. If the stack is wrong, count it."
        )
