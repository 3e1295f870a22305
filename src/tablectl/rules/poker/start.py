"""Starting a hand: who is dealt in, and what they must post."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from tablectl.model.amounts import say
from tablectl.model.blinds import Blinds
from tablectl.model.card import UNKNOWN
from tablectl.model.commands import Straddle
from tablectl.model.events import HandStarted
from tablectl.model.houses.settings import Betting
from tablectl.model.records import ActionCode
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.poker import betting, flow, limits
from tablectl.rules.poker.games import Game
from tablectl.rules.poker.hand import BOARD, BOARD2, BURNS, Cards, Hand, Player
from tablectl.rules.poker.positions import Positions, clockwise


class Post(NamedTuple):
    """A forced bet. A short `ante` wins only its share (S15).

    A `live` one counts toward the call. So does an `extra` one, but the action starts where it would have.
    """

    seat: int
    amount: int
    kind: Literal["ante", "dead", "live", "extra"]
    action: ActionCode = "post"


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
    if (needed := game.cards_needed(len(seats))) > len(game.deck):
        raise Refusal(
            "too_few_cards",
            f"{game.title} for {len(seats)} players needs {needed} cards, and the deck has {len(game.deck)}. "
            "Call another game, or deal it to fewer players.",
        )
    piles = {seat: [UNKNOWN] * len(game.dealt_face_up) for seat in seats}
    piles[BURNS] = [UNKNOWN] * game.deals
    piles |= {pile: [UNKNOWN] * game.board_size() for pile in (BOARD, BOARD2)[: game.boards]}
    cards = Cards(piles, stub=len(game.deck) - game.hand_size(0) * len(seats))
    return Hand(number, game, blinds, chip, positions, players, cards)


def usual_posts(hand: Hand, *, with_blinds: bool = True) -> list[Post]:
    blinds, positions = hand.blinds, hand.positions
    posts = []
    if with_blinds:
        if hand.find(positions.small):
            posts.append(Post(positions.small, blinds.small, "live", "small-blind"))
        posts.append(Post(positions.big, blinds.big, "live", "big-blind"))
    if blinds.big_blind_ante and with_blinds:
        return [*posts, Post(positions.big, blinds.ante, "dead", "ante")]
    return [*(Post(player.seat, blinds.ante, "ante", "ante") for player in hand.players), *posts]


def begin(hand: Hand, posts: Sequence[Post], context: RuleContext, away: Collection[int] = ()) -> None:
    """Take the posts in order. The action starts after the last of the largest live ones."""
    stacks = {player.seat: player.stack for player in hand.players}
    context.events.append(
        HandStarted(hand.number, hand.game.title, hand.positions.button, hand.blinds, stacks)
    )
    hand.full_raise = limits.least_bet(hand)
    for post in posts:
        _take(hand, post)
    if context.house.betting.short_big_blind == "sets-the-call":
        _lower_to_short_blind(hand)
    if hand.game.bring_in and hand.blinds.small:
        hand.bet, hand.bringing_in = hand.blinds.small, True
    for player in hand.players:
        if player.seat in away:
            betting.give_up(hand, player, "away")
            player.missed_deal = True
    flow.open_betting(hand, context)


def straddle(hand: Hand, command: Straddle, context: RuleContext) -> None:
    """Posts a voluntary blind raise before the action starts (K1, T13)."""
    player, rules = hand.live_player(command.who), context.house.betting
    if not rules.straddles:
        context.disallow("no_straddles", "This house allows no straddle. Raise in turn instead.")
    if not _another_may_straddle(hand, rules):
        again = f"with {rules.restraddles} more after it" if rules.restraddles else "once a hand"
        raise Refusal("cannot_straddle", f"A straddle follows the big blind, {again}. Raise in turn instead.")
    if not _before_the_cards(hand):
        context.disallow("too_late", "A straddle comes before any card or action. Raise in turn instead.")
    if hand.stage != "betting" or hand.actions or player.seat not in _next_to_straddle(hand, rules):
        who = "the player under the gun" + ", or the button," * rules.button_straddle
        raise Refusal("not_under_the_gun", f"Only {who} may straddle. {hand.waiting_for}")
    total = 2 * hand.bet if _straddled(hand) else (rules.straddle or 2) * hand.blinds.big
    if limits.all_in_to(player) < total:
        raise Refusal("over_stack", f"A straddle is {say(total)}, and seat {player.seat} has less.")
    _take(hand, Post(player.seat, total, "live", "straddle"))
    context.echo = f"Seat {player.seat} straddles for {say(total)}"
    flow.open_betting(hand, context)


def straddlers(hand: Hand, rules: Betting) -> list[int]:
    """The seats that may straddle now."""
    allowed = rules.straddles and _before_the_cards(hand) and _another_may_straddle(hand, rules)
    return _next_to_straddle(hand, rules) if allowed else []


def _straddled(hand: Hand) -> list[int]:
    return [line.seat for line in hand.log if line.action == "straddle"]


def _before_the_cards(hand: Hand) -> bool:
    cards = hand.cards
    return hand.stage == "betting" and not (
        hand.actions or cards.waiting or cards.dealt or cards.sensed or cards.keyed
    )


def _another_may_straddle(hand: Hand, rules: Betting) -> bool:
    return any(line.action == "big-blind" for line in hand.log) and len(_straddled(hand)) <= rules.restraddles


def _next_to_straddle(hand: Hand, rules: Betting) -> list[int]:
    """Nobody follows the button, who already acts last."""
    done, button = _straddled(hand), hand.positions.button
    seats = [] if button in done else [hand.to_act, button if rules.button_straddle and not done else None]
    able = {player.seat for player in hand.live if not player.early and player.seat not in done}
    return [seat for seat in dict.fromkeys(seats) if seat in able]


def _lower_to_short_blind(hand: Hand) -> None:
    """Lowers the bet to call when the big blind is all in for less (L3)."""
    if any(line.action == "big-blind" and line.amount < hand.blinds.big for line in hand.log):
        serves = max(hand.blinds.small, *(player.bet for player in hand.players))
        hand.bet = hand.full_raise = hand.short_blind = serves or hand.chip


def _take(hand: Hand, post: Post) -> None:
    if not post.amount:
        return
    player = hand.player(post.seat)
    live = post.kind in ("live", "extra")
    chips = betting.take(player, max(0, post.amount - player.bet) if live else post.amount)
    shown = player.last_action
    hand.note(player, post.action, chips)
    if live:
        player.bet += chips
        # S4: the others call the whole blind, however little of it was posted.
        if post.kind == "live" and post.amount >= hand.bet:
            hand.bet, hand.opener = post.amount, hand.left_of(post.seat)
            hand.bets_made = max(1, post.amount // limits.least_bet(hand))
            if hand.game.limit in ("no", "pot"):
                hand.full_raise = max(hand.full_raise, post.amount)
        return
    player.last_action = shown
    if post.kind == "ante":
        player.put_in += chips
    else:
        player.dead += chips
