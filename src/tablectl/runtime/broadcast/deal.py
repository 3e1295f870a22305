"""The hidden cards of one broadcast hand. They are in memory alone, and no frame holds a copy."""

from msgspec.structs import replace

from tablectl.model.card import UNKNOWN, Card
from tablectl.model.views import PublicView, RaceView, TableView
from tablectl.rules.blackjack.hand import Hand as BlackjackHand
from tablectl.rules.poker import cross_checks, dealing
from tablectl.rules.poker.games import Game
from tablectl.rules.poker.hand import Hand, Player
from tablectl.rules.table.state import TableState

# Seat: the place in its hand of each card that lies face down, or None for one that has yet to be read.
Places = dict[int, tuple[int | None, ...]]
Hole = dict[int, tuple[Card, ...]]
_DEALER = 0


class Deal:
    """Every frame shows what the box believed at the end, so a scan that was put right is never seen."""

    def __init__(self, number: int) -> None:
        self.number, self.closed = number, False
        self._cards: Hole = {}
        self._game: Game | None = None
        self._trusted = self._forgotten = False

    def note(self, state: TableState) -> None:
        hand = state.hand or (state.contest and state.contest.hand)
        if not hand or hand.number != self.number or self._forgotten:
            return
        if isinstance(hand, BlackjackHand):
            # A card that is never turned would tell a counter about the rest of the shoe.
            self._cards = {_DEALER: tuple(hand.dealer[:2])}
            self._trusted = hand.step == "paid" and hand.turned and not hand.blind
            return
        self._game = hand.game
        self._cards |= {p.seat: tuple(hand.held(p)) for p in hand.players if not _has_swapped(hand, p)}
        # A misdeal's cards may be anywhere, and an abandoned hand is still being played on the felt.
        self._trusted = hand.stage == "paid" and not _in_doubt(hand)

    def close(self) -> None:
        """No undo can now put the hand back in play."""
        self.closed = True
        if not self._trusted:
            self.forget()

    def forget(self) -> None:
        self._cards, self._forgotten = {}, True

    def added_to(self, view: PublicView, places: Places) -> tuple[PublicView, Hole, RaceView | None]:
        """The view, each seat's face-down cards, and what the odds follow from. Public until it is closed."""
        table = view.table
        if not (self.closed and self._cards):
            return view, {}, table.race
        if game := table.blackjack:
            if game.hole_face_down and table.board == self._cards[_DEALER][:1]:
                turned = replace(game, hole_face_down=False, dealer_total=None)
                view = replace(view, table=replace(table, board=self._cards[_DEALER], blackjack=turned))
            return view, {}, None
        hole = {seat: tuple(self._card(seat, place) for place in down) for seat, down in places.items()}
        return view, hole, table.race or self._race(table, hole)

    def _card(self, seat: int, place: int | None) -> Card:
        held = self._cards.get(seat, ())
        return UNKNOWN if place is None or place >= len(held) else held[place]

    def _race(self, table: TableView, hole: Hole) -> RaceView | None:
        game = self._game
        if not game or game.swaps_cards or table.short_deals or table.shared_cards is not None:
            return None
        live = [seat for seat in table.seats if seat.seat in table.live]
        hands = {seat.seat: hole.get(seat.seat, ()) + seat.face_up for seat in live}
        boards = (table.board, table.board2)[: game.boards]
        out = [card for cards in (*hands.values(), *boards) for card in cards]
        whole = all(len(hands[s.seat]) == s.face_down + len(s.face_up) > 0 for s in live)
        # A card may be there twice in a frame from before a scan was put right.
        if not whole or UNKNOWN in out or len(set(out)) < len(out) or any(s.declared for s in live):
            return None
        folded = [card for seat, cards in self._cards.items() if seat not in hands for card in cards]
        return RaceView(
            ranking=game.ranking,
            low=game.low,
            from_hole=game.from_hole,
            double_ace_flush=game.double_ace_flush,
            hands=tuple(hands.items()),
            boards=boards,
            hand_size=game.hand_size(),
            board_size=game.board_size(),
            unseen=tuple(card for card in game.deck if card not in out and card not in folded),
        )


def face_down(state: TableState) -> Places:
    hand, places = state.in_play, Places()
    for player in hand.live if hand else ():
        assert hand
        if not (player.shown or _has_swapped(hand, player)):
            up, held = hand.up_places(player), enumerate(hand.dealt_so_far(player))
            places[player.seat] = tuple(None if card == UNKNOWN else n for n, card in held if n not in up)
    return places


def _has_swapped(hand: Hand, player: Player) -> bool:
    """After a draw or a pass, what they show at the end is not what they were dealt."""
    done = hand.game.streets[: hand.street + (hand.stage != "passing")]
    return bool(player.drew) or any(street.task == "passing" for street in done)


def _in_doubt(hand: Hand) -> bool:
    cards = hand.cards
    swapped = {player.seat for player in hand.players if _has_swapped(hand, player)}
    # One card that was keyed over its scan may mean that every other is one place out.
    keyed_over = any(
        pile not in swapped and cards.piles[pile][place] != scan.card != UNKNOWN
        for deal in cards.placed
        for (pile, place), scan in zip(deal.slots, deal.scans, strict=True)
        if (pile, place) in cards.keyed
    )
    return (
        cards.in_doubt
        or cards.disproved
        or cards.out_of_step
        or hand.overruled
        or keyed_over
        or dealing.has_surplus(hand)
        or cross_checks.board_disagrees(hand)
        or any(player.shown and player.seat in hand.mucked_early for player in hand.players)
    )
