"""Starting a hand: who is dealt in, and what they must post."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from tablectl.blinds import Blinds
from tablectl.cards.card import UNKNOWN
from tablectl.events import HandStarted
from tablectl.poker import betting, flow
from tablectl.poker.games import Game
from tablectl.poker.hand import BOARD, BURNS, Cards, Hand, Player
from tablectl.poker.positions import Positions, clockwise
from tablectl.referee import Referee


class Post(NamedTuple):
    """A forced bet. A `live` one counts toward the call, and a short `ante` wins only its share (S15)."""

    seat: int
    amount: int
    kind: Literal["ante", "dead", "live"]
    name: str = ""


def new_hand(
    number: int,
    game: Game,
    seats: Mapping[int, tuple[str, int]],
    positions: Positions,
    blinds: Blinds,
    chip: int,
) -> Hand:
    """`seats` gives each player's name and stack. Nothing is posted until `begin`."""
    players = [
        Player(seat, seats[seat][0], started_with=seats[seat][1], stack=seats[seat][1])
        for seat in clockwise(seats, positions.button)
    ]
    piles = {seat: [UNKNOWN] * game.hand_size() for seat in seats}
    piles[BURNS] = [UNKNOWN] * len(game.streets)
    piles[BOARD] = [UNKNOWN] * game.board_size()
    return Hand(number, game, blinds, chip, positions, players, Cards(piles))


def usual_posts(hand: Hand) -> list[Post]:
    blinds, positions = hand.blinds, hand.positions
    posts = [Post(positions.big, blinds.big, "live", "Big blind")]
    if hand.find(positions.small):
        posts.insert(0, Post(positions.small, blinds.small, "live", "Small blind"))
    if blinds.big_blind_ante:
        return [*posts, Post(positions.big, blinds.ante, "dead")]
    return [*(Post(player.seat, blinds.ante, "ante") for player in hand.players), *posts]


def begin(hand: Hand, posts: Sequence[Post], referee: Referee, away: Collection[int] = ()) -> None:
    """Take the posts in order. The action starts after the last of the largest live ones."""
    stacks = {player.seat: player.stack for player in hand.players}
    referee.events.append(
        HandStarted(hand.number, hand.game.title, hand.positions.button, hand.blinds, stacks)
    )
    hand.last_blind = hand.players[-1].seat
    for post in posts:
        _take(hand, post)
    hand.full_raise = max(hand.bet, hand.blinds.big)
    for player in hand.players:
        if player.seat in away:
            betting.give_up(hand, player, "Away")
            player.missed_deal = True
    flow.move_on(hand, referee, after=hand.last_blind)


def _take(hand: Hand, post: Post) -> None:
    if not post.amount:
        return
    player = hand.player(post.seat)
    chips = betting.take(player, post.amount)
    if post.kind == "ante":
        player.put_in += chips
    elif post.kind == "dead":
        player.dead += chips
    else:
        player.bet += chips
        player.did = post.name
        # S4: the others call the whole blind, however little of it was posted.
        if post.amount >= hand.bet:
            hand.bet, hand.last_blind = post.amount, post.seat
