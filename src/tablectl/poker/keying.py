"""Cards keyed in by place. They replace what the box believed, and reveal nothing of what it did."""

from collections.abc import Sequence

from tablectl.cards.card import UNKNOWN, Card
from tablectl.commands import Board, Hole, Muck, Show
from tablectl.poker import antennas, betting, dealing, piles, scanning, seen, showdown
from tablectl.poker.hand import BOARD, Hand, Player
from tablectl.referee import Referee
from tablectl.refusal import Refusal


def hole(hand: Hand, command: Hole, referee: Referee) -> None:
    player = hand.player(command.who)
    dealing.check_surplus(hand)
    _key_hand(hand, player, command.cards)
    player.shown = player.shown and UNKNOWN not in command.cards
    referee.echo = f"Seat {player.seat}'s cards are keyed in"
    showdown.settle(hand, referee)


def board(hand: Hand, command: Board, referee: Referee) -> None:
    sizes = seen.board_sizes(hand)[: hand.streets_due]
    if not sizes[-1]:
        raise Refusal("no_board_yet", "There is no board yet. Key the rest of the betting first.")
    if not command.cards or len(command.cards) not in sizes:
        raise Refusal("wrong_card_count", f"Give the whole board so far, which is {sizes[-1]} cards.")
    dealing.check_surplus(hand)
    dealing.close_deals(hand, sizes.index(len(command.cards)) + 1)
    _key(hand, BOARD, command.cards)
    referee.echo = "The board is keyed in"
    showdown.settle(hand, referee)


def show(hand: Hand, command: Show, referee: Referee) -> None:
    if hand.stage in ("misdeal", "abandoned"):
        raise Refusal("no_hand", "That hand was called off, so there is nothing to show.")
    players = hand.live if command.who is None else [hand.live_player(command.who)]
    if command.cards and len(players) > 1:
        raise Refusal("whose_cards", "Those cards can be only one player's. Say who shows them.")
    # L13: only an all-in hand can be turned up early and stay live. Anything else would be a peek.
    if hand.stage == "betting" and not all(player.all_in for player in players):
        referee.object(
            "betting_not_over", "Hands are shown when the betting is over. Key the rest of it first."
        )
    dealing.check_surplus(hand)
    for player in players:
        if command.cards:
            _key_hand(hand, player, command.cards)
        held = antennas.believed(hand, player)
        if UNKNOWN in held or seen.public_cards(hand, apart_from=player.seat).intersection(held):
            raise Refusal(
                "cards_unknown",
                f"The box does not know seat {player.seat}'s cards. Key them in, or name the winner.",
            )
        if held != hand.cards.piles[player.seat]:
            piles.key(hand, player.seat, held, len(held))
        player.shown = True
    referee.echo = "The hands are shown" if command.who is None else f"Seat {players[0].seat} shows"
    showdown.settle(hand, referee)


def muck(hand: Hand, command: Muck, referee: Referee) -> None:
    """S17."""
    player = hand.live_player(command.who)
    if hand.stage == "betting":
        raise Refusal("betting_not_over", "The betting is not over. Fold in turn, or kill the hand.")
    if player.shown:
        referee.object("cards_speak", f"Seat {player.seat}'s hand is tabled, and cards speak. It stays in.")
    if any(other.all_in for other in hand.live):
        referee.object("must_show", "A player is all in, so nobody may muck. Show every hand.")
    dealing.check_surplus(hand)
    betting.give_up(hand, player, "Muck")
    referee.echo = f"Seat {player.seat} mucks"
    showdown.settle(hand, referee)


def _key_hand(hand: Hand, player: Player, cards: Sequence[Card]) -> None:
    size = hand.game.hand_size(hand.streets_due - 1)
    if len(cards) != size:
        raise Refusal("wrong_card_count", f"Give all of that hand, which is {size} cards.")
    _key(hand, player.seat, cards)


def _key(hand: Hand, pile: int, keyed: Sequence[Card]) -> None:
    faces = [card for card in keyed if card != UNKNOWN]
    for card in faces:
        scanning.check_in_deck(card)
    if len(set(faces)) < len(faces):
        raise Refusal("card_repeated", "The same card was given twice. Key them again.")
    if clash := sorted(seen.public_cards(hand, apart_from=pile).intersection(faces)):
        raise Refusal(
            "card_already_out", f"{clash[0]} is already face up elsewhere. Correct whichever is wrong."
        )
    piles.key(hand, pile, keyed, len(keyed))
