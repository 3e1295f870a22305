"""Cards keyed in by position. They replace the scanned ones, without revealing what those were."""

from collections.abc import Sequence

from tablectl.model.card import UNKNOWN, Card
from tablectl.model.commands import Board, Hole, Muck, Show, UpCards
from tablectl.model.houses.settings import House
from tablectl.model.records import Line
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.poker import antennas, betting, dealing, flow, piles, seen
from tablectl.rules.poker.hand import BOARD, BOARD2, Hand, Player


def hole(hand: Hand, command: Hole, context: RuleContext) -> None:
    player = hand.player(command.who)
    dealing.check_surplus(hand)
    _key_hand(hand, player, command.cards)
    player.shown = player.shown and UNKNOWN not in command.cards
    context.echo = f"Seat {player.seat}'s cards are keyed in"
    flow.resume(hand, context)


def up_cards(hand: Hand, command: UpCards, context: RuleContext) -> None:
    player = hand.live_player(command.who)
    slots = seen.up_slots(hand, player)
    if not slots:
        raise Refusal("no_up_cards", f"Seat {player.seat} has no cards face up. Key the whole hand instead.")
    if not 0 < len(command.cards) <= len(slots):
        raise Refusal("wrong_card_count", f"Give that player's up cards so far, which are {len(slots)}.")
    dealing.check_surplus(hand)
    piles.key_checked(
        hand, slots[0][0], {slot[1]: card for slot, card in zip(slots, command.cards, strict=False)}
    )
    player.shown = player.shown and UNKNOWN not in command.cards
    context.echo = f"Seat {player.seat}'s up cards are keyed in"
    flow.resume(hand, context)


def board(hand: Hand, command: Board, context: RuleContext) -> None:
    pile, sizes = BOARD2 if command.second else BOARD, hand.game.board_sizes[: hand.streets_due]
    if pile not in hand.boards or not hand.game.board_size():
        raise Refusal("no_such_board", "This game has no such board. Key a player's cards instead.")
    if not sizes[-1]:
        raise Refusal("no_board_yet", "There is no board yet. Key the rest of the betting first.")
    if not command.cards or len(command.cards) not in sizes:
        raise Refusal("wrong_card_count", f"Give the whole board so far, which is {sizes[-1]} cards.")
    dealing.check_surplus(hand)
    faces, deals = dict(enumerate(command.cards)), sizes.index(len(command.cards)) + 1
    if command.second and hand.twice_from:
        piles.check_no_repeat(command.cards)
        shared = {index: faces.pop(index) for index in range(min(hand.shared_cards, len(faces)))}
        piles.key_checked(hand, BOARD, {n: card for n, card in shared.items() if card != UNKNOWN})
        deals += (hand.deals - hand.game.deals) * bool(faces)
    dealing.close_deals(hand, deals)
    piles.key_checked(hand, pile, faces)
    context.echo = f"The {'second ' if command.second else ''}board is keyed in"
    flow.resume(hand, context)


def show(hand: Hand, command: Show, context: RuleContext) -> None:
    if hand.stage in ("misdeal", "abandoned"):
        raise Refusal("no_hand", "That hand was called off, so there is nothing to show.")
    # L13.
    find = hand.player if context.house.dealing.folded_may_show and not hand.in_play else hand.live_player
    players = hand.live if command.who is None else [find(command.who)]
    if command.cards and len(players) > 1:
        raise Refusal("whose_cards", "Those cards can be only one player's. Say who shows them.")
    betting_on = hand.stage not in ("showdown", "paid")
    # D16.
    too_soon = betting_on and hand.game.streets[hand.street].task == "declaring" and not context.forced
    # L13: only an all-in hand can be turned up early and stay live. Anything else would be a peek.
    if len(players) > 1 if too_soon else betting_on and not all(player.all_in for player in players):
        context.disallow("betting_not_over", f"Hands are shown when the betting is over. {hand.waiting_for}")
    dealing.check_surplus(hand)
    for player in players:
        if command.cards:
            _key_hand(hand, player, command.cards)
        _turn_up(hand, player)
    context.echo = "The hands are shown" if command.who is None else f"Seat {players[0].seat} shows"
    if too_soon:
        betting.give_up(hand, players[0], "dead-hand")
        context.echo += " before the last betting round is over, so the hand is dead"
    flow.resume(hand, context)


def muck(hand: Hand, command: Muck, context: RuleContext) -> None:
    """A player gives up their hand at the showdown without showing it (S17)."""
    player = hand.live_player(command.who)
    if hand.stage != "showdown":
        raise Refusal("betting_not_over", "The betting is not over. Fold in turn, or kill the hand.")
    if player.shown:
        context.disallow("cards_speak", f"Seat {player.seat}'s hand is tabled, and cards speak. It stays in.")
    if must_show(hand, context.house):
        context.disallow("must_show", "A player is all in, so nobody may muck. Show every hand.")
    if hand.leads and not player.shown and any((e.seat, e.action) == (player.seat, "show") for e in hand.log):
        # A doubt turned their cards back, so they are next to show again, and FOLD may be meant for another.
        context.ask("showed_already", f"{player.name} has already shown. This would muck that hand.")
    dealing.check_surplus(hand)
    betting.give_up(hand, player, "muck")
    context.echo = f"Seat {player.seat} mucks"
    flow.resume(hand, context)


def must_show(hand: Hand, house: House) -> bool:
    all_in = any(player.all_in for player in hand.live)
    return all_in and house.features.plays_to_one and house.dealing.all_in_must_show


def _turn_up(hand: Hand, player: Player) -> None:
    held = antennas.believed(hand, player)
    if UNKNOWN in held or seen.public_elsewhere(hand, player).intersection(held):
        raise Refusal(
            "cards_unknown",
            f"The box does not know seat {player.seat}'s cards. Key them in, or name the winner.",
        )
    if held != hand.dealt_so_far(player):
        piles.key(hand, player.seat, dict(enumerate(held)))
    if not player.shown:
        hand.log.append(Line(hand.streets_due - 1, player.seat, "show"))
    player.shown = True


def _key_hand(hand: Hand, player: Player, cards: Sequence[Card]) -> None:
    size = len(hand.held(player))
    sizes = [hand.game.hand_size(street) for street in range(hand.game.deals)]
    if not (min(size, hand.game.hand_size(hand.street)) <= len(cards) <= size):
        raise Refusal("wrong_card_count", f"Give all of that hand, which is {size} cards.")
    if hand.game.is_stud and hand.stage == "showdown":
        dealing.close_deals(hand, sizes.index(len(cards)) + 1)
    piles.key_checked(hand, player.seat, dict(enumerate(cards)))
