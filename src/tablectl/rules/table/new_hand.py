"""Starting a poker hand at a table: the game that is called, and what each player posts."""

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.blinds import Blinds
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal
from tablectl.rules import clock as clocks
from tablectl.rules.link.directives import FloorDirectives
from tablectl.rules.poker import start
from tablectl.rules.poker.calling import house_game
from tablectl.rules.poker.games import GAMES, Game
from tablectl.rules.poker.hand import Hand
from tablectl.rules.poker.start import Post
from tablectl.rules.table import busts, counting, hands, lineup
from tablectl.rules.table.lineup import Lineup, misdealt
from tablectl.rules.table.state import Change, TableState


def set_game(change: Change, command: commands.SetGame) -> None:
    game = _called_game(change, command.game, command.joker)
    if _is_bomb(game):
        raise Refusal("needs_amount", "A bomb pot is called for one hand at a time, with its amount.")
    change.state.game = command
    change.context.echo = f"The game is {game.title}"


def usual_game(state: TableState, house: House) -> Game:
    """What DEAL would start."""
    if hand := misdealt(state):
        return house_game(house, hand.game.name, hand.game.joker)
    chosen = state.game or commands.SetGame(house.games.allowed[0])
    return house_game(house, chosen.game, chosen.joker)


def next_blinds(state: TableState, directives: FloorDirectives, house: House, now: int) -> Blinds:
    if (hand := misdealt(state)) and not _is_bomb(hand.game):
        return hand.blinds
    return clocks.blinds(clocks.read(directives.clock, house.levels, now), house)


def new_hand(change: Change, command: commands.NewHand) -> None:
    state, context, house = change.state, change.context, change.context.house
    hands.check_ready(change)
    busts.let_lapse(change, every_one=house.rebuys.lapses_at_next_hand)
    redeal, game = misdealt(state), usual_game(state, house)
    if command.game or command.joker:
        game = _called_game(change, command.game or game.name, command.joker)
    dealt = lineup.next_lineup(state, house)
    if dealt is None:
        raise Refusal(
            "too_few_players", "A hand needs two players who are here, have chips, and are not sitting out."
        )
    blinds = next_blinds(state, change.directives, house, context.now)
    if _is_bomb(game):
        dealt, blinds = _bomb_pot(change, command, dealt, blinds)
    elif command.amount is not None or command.who:
        raise Refusal("extra_words", "Only a bomb pot has an amount and its own players.")
    seats = {number: state.seats[number] for number in dealt.seats}
    absent = [
        n
        for n, seat in seats.items()
        if seat.away or change.directives.timed_out.get(seat.player, 0) > context.now
    ]
    if len(absent) == len(seats):
        raise Refusal("all_away", "Every player is away. Mark someone as back first.")

    state.hand_number += not redeal
    context.echo = f"Hand {state.hand_number}"
    if game.name != house.games.allowed[0] or game.joker or house.games.dealer_calls:
        context.echo += f": {game.title}"
    stacks = {number: (seat.name, seat.stack) for number, seat in seats.items()}
    hand = start.new_hand(state.hand_number, game, stacks, dealt.positions, blinds, change.directives.chip)
    for player in hand.players:
        player.id = seats[player.seat].player
    with_blinds = game.has_blinds and house.betting.blinds
    posts = start.usual_posts(hand, with_blinds=with_blinds)
    if with_blinds:
        posts += _missed_blinds(state, hand, redeal)
    _move_button(state, house, dealt, game, with_blinds=with_blinds, small=blinds.small)
    state.hand, state.counted_shown, state.booked, state.news = None, [], 0, []
    state.ruling = ""
    state.shared_hand, state.hand_was_shared = change.directives.shared_hand, change.directives.hand_for_hand
    for seat in state.seats.values():
        seat.sits_out = False
    for seat in seats.values():
        seat.dealt_in, seat.just_moved, seat.known_at = True, False, None
    if not state.tracks_bets:
        counting.lose_track(state)
        return
    state.hand, hand.scanning, hand.confirm = hand, state.tracking == "cards", state.confirm
    hand.leads, hand.muck_antenna = state.leads, state.muck_antenna
    start.begin(hand, posts, context, absent)
    hands.follow(change, hand)


def _called_game(change: Change, name: str, joker: bool) -> Game:
    context, rules = change.context, change.context.house.games
    games = f"The games here are: {', '.join(rules.allowed)}."
    if name not in GAMES:
        raise Refusal("no_such_game", f"That is not a game. {games}")
    if name not in rules.allowed:
        context.disallow("game_not_played", f"This house does not play that game. {games}")
    if joker and not rules.joker:
        context.disallow("no_joker", "This house does not play with the joker. Call the game without it.")
    return house_game(context.house, name, joker)


def _is_bomb(game: Game) -> bool:
    return not game.streets[0].betting


def _bomb_pot(
    change: Change, command: commands.NewHand, dealt: Lineup, blinds: Blinds
) -> tuple[Lineup, Blinds]:
    """K9. With no blinds to miss, those who are waiting for the big blind may take part too."""
    state, house, redeal = change.state, change.context.house, misdealt(change.state)
    again = redeal if redeal and _is_bomb(redeal.game) else None
    amount = again.blinds.ante if again and command.amount is None else command.amount
    if not amount:
        raise Refusal("needs_amount", "Say what each player posts for the bomb pot, such as 5.")
    if amount % change.directives.chip:
        change.context.disallow(
            "not_whole_chips", f"{say(amount)} cannot be made with chips of {say(change.directives.chip)}."
        )
    able = lineup.able_to_play(state, house)
    seats = sorted({state.seat_of(who) for who in command.who}) or (dealt.seats if again else able)
    if len(seats) < 2 or not set(seats) <= set(able):
        raise Refusal("too_few_players", "A bomb pot needs two players or more, each here and with chips.")
    return Lineup(seats, dealt.positions), replace(blinds, ante=amount, big_blind_ante=False)


def _missed_blinds(state: TableState, hand: Hand, redeal: Hand | None) -> list[Post]:
    """The missed blinds that players must post (S6). What a misdeal gave back is posted again."""
    posts, blinds = [], hand.blinds
    posted = {(line.seat, line.action) for line in redeal.log} if redeal else set()
    for player in hand.players:
        seat = state.seats[player.seat]
        paying = seat.posts and player.seat != hand.positions.big
        if (paying and seat.owes_big) or (player.seat, "post") in posted:
            posts.append(Post(player.seat, blinds.big, "extra", "post"))
        if (paying and seat.owes_small) or (player.seat, "dead-money") in posted:
            posts.append(Post(player.seat, blinds.small, "dead", "dead-money"))
        seat.owes_big, seat.owes_small, seat.posts, seat.joins_at = False, False, False, 0
    return posts


def _move_button(
    state: TableState, house: House, dealt: Lineup, game: Game, *, with_blinds: bool, small: int
) -> None:
    at = dealt.positions
    state.button = at.button
    state.small_blind = at.small if with_blinds and small and at.small in dealt.seats else None
    state.big_blind = at.big if with_blinds else None
    if _is_bomb(game) and not house.games.bomb_moves_button:
        return
    if house.features.ledger and with_blinds:
        lineup.note_missed_blinds(state, dealt)
    state.orbit, state.next_button = at, None
