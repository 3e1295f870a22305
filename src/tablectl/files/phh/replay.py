"""A recorded hand, keyed into the engine as a dealer would key it. Player `pN` sits in seat N."""

from msgspec.structs import replace

from tablectl.files.phh.dealt import Dealt
from tablectl.files.phh.history import Action, History, bad_action
from tablectl.model.amounts import LARGEST, UNIT, say
from tablectl.model.blinds import Blinds
from tablectl.model.card import UNKNOWN, Card
from tablectl.model.commands import Act, Board, Draw, Muck, Open, Show, UpCards
from tablectl.model.houses.settings import Cash, House, Level
from tablectl.model.refusal import Refusal, SetupError
from tablectl.rules.context import RuleContext
from tablectl.rules.poker import limits, opening
from tablectl.rules.poker.games import GAMES
from tablectl.rules.poker.hand import Award, Hand, Player
from tablectl.rules.poker.play import play
from tablectl.rules.poker.positions import from_button
from tablectl.rules.poker.start import Post, begin, new_hand

# The standard rules. A house must have a level, but each hand brings its own stakes.
_HOUSE = House(title="Replay", levels=(Level(minutes=1, small=0, big=100 * UNIT),))
# Stands in for a stack that is not known: more than the largest bet on every street.
_DEEP = 10 * LARGEST


def replay(history: History, *, result_known: bool = False) -> Hand:
    """The hand once it is paid. If its result is known anyway, a showdown may stay undecided."""
    dealer = Replay(history)
    for number, (text, action) in enumerate(history.actions, 1):
        if action:
            try:
                dealer.take(action)
            except (Refusal, SetupError) as error:
                raise bad_action(number, text, error) from None
    if history.paid:
        dealer.pay(history.paid)
    if not (result_known and dealer.hand.stage == "showdown"):
        dealer.check_finished()
    return dealer.hand


class Replay:
    """Hole cards stay here until they are shown, as at a table that tracks bets."""

    def __init__(self, history: History) -> None:
        seats = {seat: (f"p{seat}", stack or _DEEP) for seat, stack in enumerate(history.stacks, 1)}
        positions = from_button(seats, len(seats))
        game = GAMES[history.game]
        if history.big_bet:
            game = replace(game, big_bet=history.big_bet)
        # The engine reads the bring-in and the least bet from the blinds. What is posted is in `_posts`.
        blinds = Blinds(history.bring_in, history.min_bet)
        try:
            self.hand = new_hand(1, game, seats, positions, blinds, history.chip)
        except Refusal:
            raise SetupError(f"The deck is too small for {len(seats)} players. Check the variant.") from None
        if game.is_stud and not any(action and action.verb == "db" for _, action in history.actions):
            # Some rooms shuffle the muck back in where S23 deals a common card. The record says which.
            self.hand.cards.stub += len(game.deck)
        # The whole pot, up to a cap, is a rake of exactly that cap.
        raked = history.rake and replace(_HOUSE, cash=Cash(rake_percent=100, rake_cap=history.rake))
        self._context = RuleContext(raked or _HOUSE)
        self._dealt = Dealt(self.hand)
        self._board: tuple[Card, ...] = ()
        # Those who have turned their hand up, though it may have cards still to come.
        self._tabled: set[int] = set()
        self._spare_turn_on: int | None = None
        begin(self.hand, _posts(history, self.hand), self._context)

    def take(self, action: Action) -> None:
        if action.verb == "db":
            self._deal_board(action.cards)
            return
        if action.player not in self._dealt.holes:
            raise SetupError(f"There is no p{action.player}: this hand has {len(self.hand.players)} players.")
        player = self.hand.players[action.player - 1]
        if action.verb == "dh":
            self._deal_hole(player, action.cards)
        elif action.verb == "show":
            self._show(player, action.cards)
        elif action.verb == "muck":
            self._muck(player)
        elif action.verb == "sd":
            self._discard(player, action.cards)
        elif self.hand.stage != "betting":
            self._spare_turn(player, action)
        else:
            self._bet(player, action)

    def key_up_cards(self) -> None:
        """Keys in the up cards, which decide who opens a street of stud."""
        hand = self.hand
        if hand.game.is_stud and hand.stage == "betting" and not hand.street_begun:
            for player in hand.live:
                held = self._dealt.held(player)
                play(
                    hand, UpCards(player.seat, tuple(held[n] for n in hand.up_places(player))), self._context
                )

    def pay(self, amounts: tuple[int, ...]) -> None:
        """Shares the pots as the dealer did, once the betting is over."""
        hand = self.hand
        if hand.stage not in ("showdown", "paid"):
            return
        if sum(amounts) > (pot := sum(each.amount for each in hand.pots)):
            raise SetupError(f"_dealer_paid comes to more than the pot of {say(pot)}. Correct it.")
        for award in hand.awards:
            hand.player(award.seat).stack -= award.amount
        hand.awards = [Award(0, seat, amount) for seat, amount in enumerate(amounts, 1) if amount]
        for award in hand.awards:
            hand.player(award.seat).stack += award.amount
        hand.finish("paid")

    def check_finished(self) -> None:
        hand = self.hand
        if not hand.in_play:
            return
        if hand.to_act is not None:
            raise SetupError(f"The actions stop with p{hand.to_act} still to act. Add the rest of the hand.")
        if len(self._board) < hand.game.board_size() or UNKNOWN in self._board:
            raise SetupError("The showdown needs the whole board. Add the cards that are missing.")
        hidden = " and ".join(player.name for player in hand.live if not player.shown)
        raise SetupError(f"The showdown has no cards from {hidden}. Add a show of known cards, or a muck.")

    def _deal_hole(self, player: Player, cards: tuple[Card, ...]) -> None:
        self._dealt.give(player, cards)
        if player.seat in self._tabled:
            self._show(player, ())

    def _discard(self, player: Player, cards: tuple[Card, ...]) -> None:
        play(self.hand, Draw(len(cards), player.seat), self._context)
        self._dealt.discard(player, cards)
        self._tabled.discard(player.seat)

    def _deal_board(self, cards: tuple[Card, ...]) -> None:
        hand = self.hand
        self._board += cards
        # After a muck has settled an all-in, the rest of the board may still be run out.
        mucked = any(player.last_action == "muck" for player in hand.players)
        due = hand.game.board_size() if mucked else hand.game.board_size(hand.streets_due - 1)
        if len(self._board) > due:
            if not hand.in_play:
                raise SetupError("The hand is already over.")
            turn = f", with p{hand.to_act} to act" if hand.to_act else ""
            raise SetupError(f"That makes {len(self._board)} board cards when {due} are due{turn}.")
        self._dealt.deal(cards)
        if hand.in_play and len(self._board) == due:
            play(hand, Board(self._board), self._context)

    def _bet(self, player: Player, action: Action) -> None:
        hand = self.hand
        if len(self._board) < hand.game.board_size(hand.street):
            street = hand.game.streets[hand.street].name.lower()
            raise SetupError(f"The betting has reached the {street}, which has not been dealt in full.")
        if hand.game.is_stud and not hand.street_begun:
            self.key_up_cards()
            if opening.is_unknown(hand):
                play(hand, Open(player.seat), self._context)
        if action.verb == "pb" and not hand.bringing_in:
            raise SetupError("No bring-in is due.")
        if action.verb == "f":
            command = Act("fold", seat=player.seat)
        elif action.verb in ("cc", "pb"):
            command = Act("call" if limits.to_call(hand, player) else "check", seat=player.seat)
        else:
            command = Act("bet", action.amount, player.seat)
        try:
            play(hand, command, self._context)
        except Refusal as refusal:
            # Records often give a bet as only what the opponents can call, which changes nothing.
            most = max(limits.all_in_to(other) for other in hand.live if other is not player)
            if refusal.code != "under_minimum" or action.amount < most:
                raise
            play(hand, command, RuleContext(self._context.house, forced=True))

    def _spare_turn(self, player: Player, action: Action) -> None:
        """S9 does not ask the last player with chips to act, but other programs record their check."""
        hand = self.hand
        if not hand.in_play:
            raise SetupError("The hand is already over.")
        with_chips = [each for each in hand.live if not each.all_in]
        if action.verb != "cc" or with_chips != [player] or self._spare_turn_on == hand.street:
            raise SetupError(hand.waiting_for if hand.to_act else "The betting is already over.")
        self._spare_turn_on = hand.street

    def _show(self, player: Player, cards: tuple[Card, ...]) -> None:
        known = self._dealt.reveal(player, cards)
        if UNKNOWN in known:
            return
        self._tabled.add(player.seat)
        # A folded hand or part of a hand, turned up, decides nothing.
        if len(known) == self.hand.game.hand_size() and not player.folded:
            play(self.hand, Show(player.seat, known), self._context)

    def _muck(self, player: Player) -> None:
        if self.hand.in_play:
            # PHH does not say whether this was a tournament, the only place where S17 bars an all-in muck.
            play(self.hand, Muck(player.seat), RuleContext(_HOUSE, forced=True))


def _posts(history: History, hand: Hand) -> list[Post]:
    antes = history.antes
    if history.trim_antes:
        # As with a bet, the part of an ante that nobody matches goes back.
        matched = sorted(min(ante, p.stack) for ante, p in zip(antes, hand.players, strict=True))[-2]
        antes = tuple(min(ante, matched) for ante in antes)
    ante_posts = [
        Post(seat, ante, "ante" if history.trim_antes else "dead")
        for seat, ante in enumerate(antes, 1)
        if ante
    ]
    # The action starts after the last of the largest, so newcomers go first, and then the small blind.
    order = sorted(enumerate(history.blinds, 1), key=lambda b: (b[1] > 0, b[0] != hand.positions.small))
    blind_posts = [Post(seat, abs(blind), "live") for seat, blind in order if blind]
    if [post.seat for post in ante_posts] == [hand.positions.big]:
        return blind_posts + ante_posts  # S5
    return ante_posts + blind_posts
