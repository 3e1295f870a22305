"""The actions that the box supplies from what its readers saw, and taking one back (A2-A6)."""

from collections.abc import Callable
from dataclasses import replace as changed

from msgspec.structs import replace

from tablectl.model.amounts import say
from tablectl.model.card import UNKNOWN, Card
from tablectl.model.commands import Folded, Move
from tablectl.model.copying import private_copy
from tablectl.model.events import Supplied
from tablectl.model.records import Line
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.poker import antennas, betting, cross_checks, dealing, flow, limits, opening, pots
from tablectl.rules.poker.hand import Hand, Player, list_seats

Supply = Callable[[Hand, RuleContext], None]
_DID = {"call": "called", "bring-in": "brought it in", "check": "checked", "fold": "folded"}


def hold_fold(hand: Hand, card: Card) -> None:
    """A2. Call it before the reading is recorded, while the card still counts as its owner's."""
    cards = hand.cards
    if hand.stage != "betting" or hand.game.swaps_cards or cards.in_doubt:
        return
    if not cards.dealt and any(each.card == card for each in cards.waiting):
        # The deal is short, so the next burn will complete it, and put every card in the wrong hand.
        cards.out_of_step = True
        return
    owner = next((player for player in hand.live if card in antennas.believed(hand, player)), None)
    if owner is None or owner.all_in or UNKNOWN in antennas.believed(hand, owner):
        return
    if not cards.checked:
        # The deal is over, and one scan too many would make this some other player's card.
        dealing.check_count(hand)
    if not cards.in_doubt and owner.seat not in hand.held_folds:
        hand.held_folds.append(owner.seat)


def note_keys(hand: Hand, logged: int) -> None:
    """A keyed action cancels a held fold, and vouches for the calls that were supplied before it."""
    for line in hand.log[logged:]:
        if not line.supplied and line.action != "show":
            hand.player(line.seat).supplied = 0
            hand.held_folds = [seat for seat in hand.held_folds if seat != line.seat]


def due(hand: Hand, context: RuleContext, *, dealt_to: bool) -> Supply | None:
    """What the box can supply now. With `dealt_to`, a card has just left the shoe or reached the board."""
    if not hand.leads or hand.stage != "betting" or hand.cards.out_of_step:
        return None
    if dealt_to and _street_is_out(hand):
        return _close_street if _can_close(hand, context) else None
    player = _next_to_fold(hand)
    return _fold_those_held if player and not _waits_for_ok(hand) else None


def fold_waits(hand: Hand) -> Player | None:
    """The player whose fold at the muck would end the hand, and waits for OK."""
    player = _next_to_fold(hand)
    return player if player and _waits_for_ok(hand) else None


def confirm_fold(hand: Hand, player: Player, context: RuleContext) -> None:
    _take_turn(hand, player, "fold", context)
    _tell(hand, len(hand.log) - 1, context)


def unseen_at_the_muck(hand: Hand) -> set[int]:
    """At a live table, once the muck has folded anyone: the seats whose hands it has not plainly read."""
    if not hand.in_play or hand.muck_antenna is None or not _muck_folded(hand):
        return set()
    return {player.seat for player in hand.players if not cross_checks.is_mucked(hand, player)}


def check_last_standing(hand: Hand, unseen: set[int], context: RuleContext) -> None:
    """A key has ended the hand. A hand that the muck has not read may be one that it put down to another."""
    if len(hand.live) == 1 and unseen - {hand.live[0].seat}:
        name, seats = hand.live[0].name, list_seats(_muck_folded(hand))
        context.ask(
            "not_all_mucked",
            f"Is {name} the only one with cards? The muck folded {seats}, but has not read every hand.",
        )


def _muck_folded(hand: Hand) -> list[int]:
    return [line.seat for line in hand.log if line.supplied and line.action == "fold"]


def may_check_round(hand: Hand) -> bool:
    last = hand.street == len(hand.game.streets) - 1
    return hand.leads and hand.stage == "betting" and last and not hand.bet


def check_round(hand: Hand, context: RuleContext) -> None:
    """A4. A hand in the muck is checked too, since it may be the winner's."""
    if may_check_round(hand):
        logged = len(hand.log)
        while hand.stage == "betting" and not hand.bet:
            _take_turn(hand, hand.whose_turn(), "check", context)
        _tell(hand, logged, context)


def folded(hand: Hand, command: Folded, context: RuleContext) -> None:
    """A6."""
    player = hand.live_player(command.who)
    if player.all_in:
        raise Refusal(
            "all_in", f"Seat {player.seat} is all in, and cannot have folded. Kill the hand if it is dead."
        )
    if hand.awards:
        raise Refusal("partly_paid", "Part of the pot has been paid. Undo that first.")
    own = [n for n, line in enumerate(hand.log) if line.seat == player.seat and line.action != "show"]
    keyed = max((n for n in own if not hand.log[n].supplied), default=-1)
    first = next((n for n in own if n > keyed and hand.log[n].action == "call"), None)
    chips, player.supplied, player.shown = player.supplied, 0, False
    player.put_in -= chips
    player.stack += chips
    betting.give_up(hand, player, "fold")
    if first is not None:
        # The record has the fold where it really came.
        hand.log[first] = replace(hand.log.pop(), street=hand.log[first].street)
        hand.log = [line for n, line in enumerate(hand.log) if n <= first or line.seat != player.seat]
    if hand.stage == "showdown":
        hand.pots, hand.removed = pots.divide(hand), 0
        pots.take_rake(hand, context.house.cash)
    context.echo = f"Seat {player.seat} had folded" + f", and gets {say(chips)} back" * bool(chips)
    flow.resume(hand, context)


def last_supplied(hand: Hand) -> list[Line]:
    """What the box has supplied since the last key, on one street."""
    lines: list[Line] = []
    for line in reversed(hand.log):
        if not line.supplied or (lines and line.street != lines[0].street):
            break
        lines.insert(0, line)
    return lines


def in_words(hand: Hand, lines: list[Line]) -> str:
    """Such as `Flop: 4 and 7 called, 5 folded`."""
    if not lines:
        return ""
    parts = []
    for action, did in _DID.items():
        if seats := [str(line.seat) for line in lines if line.action == action]:
            parts.append(f"{' and '.join(filter(None, [', '.join(seats[:-1]), seats[-1]]))} {did}")
    cause = hand.game.streets[hand.street].name if hand.street > lines[0].street else "Showdown"
    return f"{'Muck' if all(line.action == 'fold' for line in lines) else cause}: {', '.join(parts)}"


def _next_to_fold(hand: Hand) -> Player | None:
    cards = hand.cards
    if hand.stage != "betting" or hand.to_act not in hand.held_folds or hand.bringing_in:
        return None
    # With a street half dealt, an action would put the scans in doubt. That street will close this one.
    if not dealing.count_is_whole(hand) or cross_checks.board_disagrees(hand) or cards.out_of_step:
        return None
    if cards.waiting and len(hand.live) == 2:
        # Nobody deals a street to one player, so this is no fold.
        return None
    player = hand.whose_turn()
    return player if limits.to_call(hand, player) and not opening.is_unknown(hand) else None


def _waits_for_ok(hand: Hand) -> bool:
    if len(hand.live) > 2 or not hand.confirm:
        return False
    if hand.street == len(hand.game.streets) - 1:
        # The loser may have called, and then thrown the hand away.
        return True
    if hand.muck_antenna is None:
        return False
    # If the shoe's order has slipped, one real hand folds two seats. Its other card then fails to arrive.
    # Or a whole hand moves along, and the seat that really folded is never seen to.
    out = [player for player in hand.players if player.folded or player.seat == hand.to_act]
    if not all(cross_checks.is_mucked(hand, player) for player in out):
        return True
    # With every hand in the muck, one may have been swept in before its bet was keyed.
    return all(player.seat in hand.held_folds for player in hand.live)


def _fold_those_held(hand: Hand, context: RuleContext) -> None:
    logged = len(hand.log)
    while (player := _next_to_fold(hand)) and not _waits_for_ok(hand):
        _take_turn(hand, player, "fold", context)
    _tell(hand, logged, context)


def _street_is_out(hand: Hand) -> bool:
    cards, street = hand.cards, hand.street + 1
    if street >= hand.game.deals:
        return False
    staying = [player.seat for player in hand.live if player.seat not in hand.held_folds]
    if cards.dealt == street and len(cards.waiting) == len(dealing.slots(hand, street, staying)):
        return True
    return _lies_on_board(hand)


def _lies_on_board(hand: Hand) -> bool:
    """For a table with no shoe, or a street of which the shoe missed a card."""
    cards, size = hand.cards, hand.game.streets[hand.street + 1].board
    if cards.placed and not (cards.waiting and cards.checked > hand.street):
        return False
    if len(cards.waiting) >= len(dealing.slots(hand, hand.street + 1)):
        return False
    known = {card for _, card in cards.sensed}.union(*cards.piles.values())
    fresh = [pile for pile, card in cards.lying if card not in known]
    earlier = hand.game.board_size(hand.street)
    placed = all(UNKNOWN not in cards.piles[pile][:earlier] for pile in hand.boards)
    return bool(size) and placed and all(fresh.count(pile) == size for pile in hand.boards)


def _can_close(hand: Hand, context: RuleContext) -> bool:
    """A3 supplies all or nothing, and the sure way to know which is to try it."""
    if opening.is_unknown(hand) or cross_checks.board_disagrees(hand):
        return False
    if sum(player.seat not in hand.held_folds for player in hand.live) < 2:
        return False
    after = private_copy(hand)
    _close_street(after, changed(context, events=[], warnings=[], overruled=[]))
    if after.cards.in_doubt > hand.cards.in_doubt or cross_checks.muck_disagrees(after):
        return False
    callers = [after.player(line.seat) for line in after.log[len(hand.log) :] if line.action == "call"]
    if not callers:
        return True
    # In stud, a fold that the muck missed would move every later card along. Only two cannot hide one.
    if hand.muck_antenna is False or (hand.game.is_stud and len(after.live) > 2):
        return False
    known = all(UNKNOWN not in antennas.believed(hand, hand.player(each.seat)) for each in callers)
    return known and not hand.cards.in_doubt and not any(each.all_in for each in callers)


def _close_street(hand: Hand, context: RuleContext) -> None:
    street, logged = hand.street, len(hand.log)
    if _lies_on_board(hand):
        hand.cards.waiting.clear()
    while hand.stage == "betting" and hand.street == street:
        player = hand.whose_turn()
        if player.seat in hand.held_folds and not hand.bringing_in:
            _take_turn(hand, player, "fold", context)
        else:
            _take_turn(hand, player, "call" if limits.to_call(hand, player) else "check", context)
    antennas.fill_board(hand, context)
    _tell(hand, logged, context)


def _take_turn(hand: Hand, player: Player, move: Move, context: RuleContext) -> None:
    logged, chips = len(hand.log), limits.to_call(hand, player) * (move == "call")
    flow.take_turn(hand, player, move, None, context)
    hand.log[logged] = replace(hand.log[logged], supplied=True)
    player.supplied += chips * (hand.log[logged].action == "call")
    if move == "fold":
        hand.held_folds = [seat for seat in hand.held_folds if seat != player.seat]


def _tell(hand: Hand, logged: int, context: RuleContext) -> None:
    lines = [line for line in hand.log[logged:] if line.supplied]
    context.events.append(Supplied(hand.number, tuple(lines)))
    context.echo = in_words(hand, lines)
