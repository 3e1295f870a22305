"""A poker hand's part of the public view. Cards reach it only through `poker.seen`."""

from collections import Counter

from msgspec.structs import replace

from tablectl.model.card import UNKNOWN
from tablectl.model.houses.settings import House
from tablectl.model.records import ACTION_LABELS, Line
from tablectl.model.views import AwardView, MadeHandView, PotView, RaceView, SeatView, TableView, TurnView
from tablectl.rules import clock as clocks
from tablectl.rules.poker import (
    agreements,
    cross_checks,
    dealing,
    judging,
    limits,
    opening,
    pots,
    seen,
    showdown,
    start,
    supplying,
)
from tablectl.rules.poker.describing import how_to_play
from tablectl.rules.poker.hand import BOARD2, Award, Hand, Player


def with_hand(view: TableView, hand: Hand, awards: list[Award]) -> TableView:
    """Adds a hand that is in play, or has just ended, to the table's view."""
    game, due = hand.game, hand.streets_due - 1
    seats = {seat.seat: seat for seat in view.seats}
    supplied = supplying.last_supplied(hand)
    for player in hand.players:
        seat = seats.get(player.seat) or SeatView(
            seat=player.seat, name=player.name, stack=0, status="out", left=player.stack > 0
        )
        if seat.name == player.name:
            won = sum(award.amount for award in awards if award.seat == player.seat)
            seats[player.seat] = _with_player(seat, hand, player, won, supplied)
    return replace(
        view,
        seats=tuple(seats[number] for number in sorted(seats)),
        game=game.title,
        how="Run twice: each board takes half the pot." if hand.twice_from else how_to_play(game),
        joker=game.joker,
        limit=game.limit,
        halves=game.halves if game.halves[0] else (),
        street="Showdown" if hand.stage == "showdown" else game.streets[hand.street].name,
        board=tuple(seen.board(hand)),
        board2=tuple(seen.board(hand, BOARD2)),
        shared_cards=hand.shared_cards if hand.twice_from else None,
        board_size=game.board_size(),
        board_due=game.board_size(due) if hand.in_play else 0,
        hand_size=game.hand_size(due),
        live=tuple(player.seat for player in hand.live),
        supplied=supplying.in_words(hand, supplied),
        awards=tuple(_award(hand, award) for award in awards),
    )


def with_play(view: TableView, hand: Hand, house: House, now: int) -> TableView:
    divided = hand.pots or pots.divide(hand)
    scans_seen, scans_expected = _scan_count(hand)
    to_show = tuple(player.seat for player in showdown.order(hand))
    may_check_round = supplying.may_check_round(hand)
    return replace(
        view,
        tracking="cards" if hand.scanning else "bets",
        cards_lead=hand.leads,
        fold_waits=folding.seat if (folding := supplying.fold_waits(hand)) else None,
        muck_folds=hand.leads and hand.muck_antenna is not False and not hand.game.swaps_cards,
        shows_first=to_show[0] if to_show and may_check_round else None,
        blinds=clocks.blinds_view(hand.blinds),
        pot=hand.pot,
        pots=tuple(
            PotView(
                title=pots.title(divided, number),
                amount=pot.left,
                seats=tuple(sorted(player.seat for player in pots.contenders(hand, pot))),
                halves=tuple(half for half in view.halves if half not in pot.paid),
            )
            for number, pot in enumerate(divided)
            if pot.left
        ),
        turn=_turn(hand, hand.player(hand.to_act), house) if hand.to_act else None,
        opener_unknown=opening.is_unknown(hand),
        may_run_twice=house.features.ledger and not agreements.why_not_twice(hand),
        may_chop=house.features.ledger and not agreements.why_no_chop(hand),
        straddlers=tuple(start.straddlers(hand, house.betting)),
        race=_race(hand),
        to_show=to_show if hand.stage == "showdown" else (),
        scans_seen=scans_seen,
        scans_expected=scans_expected,
        in_doubt=hand.cards.in_doubt or dealing.has_surplus(hand) or cross_checks.board_disagrees(hand),
        short_deals=_short_deals(hand),
        proved=tuple(card for card in hand.cards.proved if card in seen.public_cards(hand)),
        shot_clock_seconds=None if hand.shot_clock_ends is None else -((now - hand.shot_clock_ends) // 1000),
    )


def _with_player(seat: SeatView, hand: Hand, player: Player, won: int, supplied: list[Line]) -> SeatView:
    status = seat.status
    if status != "out" and (hand.in_play or hand.stage == "paid"):
        status = "folded" if player.folded else "all-in" if player.all_in and hand.in_play else "live"
    face_up, holding = seen.face_up(hand, player), hand.in_play and not player.folded
    made = [
        MadeHandView(half=half, name=rank.name, five=rank.five)
        for half in hand.game.halves
        if player.shown and not player.folded and (rank := judging.ranked(hand, player, half))
    ]
    return replace(
        seat,
        status=status,
        bet=player.bet + (player.early.chips if player.early else 0),
        action="" if player.early else player.last_action,
        did=_action_label(hand, player),
        supplied=hand.leads and any(line.seat == player.seat for line in supplied),
        fold_held=holding and player.seat in hand.held_folds,
        supplied_chips=player.supplied if holding else 0,
        face_down=max(0, len(hand.dealt_so_far(player)) - len(face_up)) if holding else 0,
        face_up=tuple(face_up),
        up_places=tuple(index for _, index in seen.up_slots(hand, player)) if holding else (),
        declared=player.declared,
        hand_name=made[0].name if made else "",
        best_five=made[0].five if made else (),
        halves=tuple(made) if hand.game.halves[0] else (),
        won=won,
    )


def _action_label(hand: Hand, player: Player) -> str:
    if player.last_action != "draw":
        return "Out of turn" if player.early else ACTION_LABELS[player.last_action]
    count = next(
        line.amount for line in reversed(hand.log) if (line.seat, line.action) == (player.seat, "draw")
    )
    return f"Draws {count}" if count else "Stands pat"


def _award(hand: Hand, award: Award) -> AwardView:
    player = hand.player(award.seat)
    rank = None if player.folded else judging.ranked(hand, player, award.half)
    return AwardView(
        pot=pots.title(hand.pots, award.pot, award.half),
        seat=award.seat,
        name=player.name,
        amount=award.amount,
        odd=award.odd,
        hand_name=rank.name if rank else "",
        five=rank.five if rank else (),
        half=award.half,
    )


def _turn(hand: Hand, player: Player, house: House) -> TurnView:
    allowed = limits.raise_range(hand, player) if hand.stage == "betting" else None
    least, most = allowed or (None, None)
    return TurnView(
        seat=player.seat,
        to_call=limits.to_call(hand, player),
        min_raise_to=least,
        max_raise_to=most,
        raising=hand.bet > 0,
        bringing_in=hand.bringing_in,
        may_straddle=player.seat in start.straddlers(hand, house.betting),
    )


def _race(hand: Hand) -> RaceView | None:
    game = hand.game
    if hand.stage != "showdown" or game.swaps_cards or not all(p.shown and not p.declared for p in hand.live):
        return None
    hands = tuple((player.seat, tuple(seen.face_up(hand, player))) for player in hand.live)
    boards = tuple(tuple(seen.board(hand, pile)) for pile in hand.boards)
    known = [cards for _, cards in hands] + list(boards)
    # The felt has more of the board than the box does, so any figure would be wrong.
    out = [game.board_size(max(hand.street, hand.cards.dealt - 1))] * len(boards)
    if hand.twice_from:
        out[1] = game.board_size(hand.twice_from - 1 + max(0, hand.cards.dealt - game.deals))
    behind = any(len(board) < size for board, size in zip(boards, out, strict=True))
    if (
        behind
        or any(UNKNOWN in cards for cards in known)
        or all(judging.can_judge(hand, p) for p in hand.live)
    ):
        return None
    public = seen.public_cards(hand).union(*(seen.ever_face_up(hand, player) for player in hand.players))
    return RaceView(
        ranking=game.ranking,
        low=game.low,
        from_hole=game.from_hole,
        double_ace_flush=game.double_ace_flush,
        hands=hands,
        boards=boards,
        hand_size=game.hand_size(),
        board_size=game.board_size(),
        unseen=tuple(card for card in game.deck if card not in public),
    )


def _short_deals(hand: Hand) -> tuple[str, ...]:
    """A board that has since been keyed in needs no mark."""
    game, marks = hand.game, []
    for street, came, due in hand.cards.short:
        size = game.board_size(street)
        boards = [seen.board(hand, pile)[:size] for pile in hand.boards]
        keyed = game.streets[street].board and all(len(b) == size and UNKNOWN not in b for b in boards)
        if street < hand.cards.dealt and not keyed:
            marks.append(f"{game.streets[street].name.lower()} ({came} of {due})")
    return tuple(marks)


def _scan_count(hand: Hand) -> tuple[int, int]:
    cards = hand.cards
    if not hand.scanning or cards.in_doubt or (hand.game.swaps_cards and cards.checked):
        return 0, 0
    if cards.sensed and not cards.placed and not cards.waiting:
        # No shoe. A count of the cards at each seat says nothing of their faces.
        size = hand.game.hand_size(hand.streets_due - 1)
        at_seat = Counter(pile for pile, _ in cards.sensed)
        return sum(min(at_seat[player.seat], size) for player in hand.live), size * len(hand.live)
    if cards.dealt < hand.deals_due:
        return len(cards.waiting), len(dealing.slots(hand, cards.dealt))
    placed = len(cards.placed[-1].scans) if cards.placed and cards.placed[-1].street == cards.dealt - 1 else 0
    return placed + len(cards.waiting), placed
