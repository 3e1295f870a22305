"""The public view of a table. Cards reach it only through `poker.seen`."""

from collections import Counter
from typing import Literal

from msgspec.structs import replace

from tablectl import clock as clocks
from tablectl.houses.settings import House
from tablectl.poker import dealing, limits, pots, seen, showdown
from tablectl.poker.hand import Award, Hand, Player
from tablectl.table import hands, prompts
from tablectl.table.state import Felt, Table
from tablectl.views import AwardView, Phase, PotView, SeatView, TableView, TurnView


def table_view(table: Table, house: House, now: int, *, finished: bool) -> TableView:
    felt, hand = table.felt, table.felt.hand
    verdict = showdown.verdict(hand) if hand else None
    phase = _phase(table, house, now, finished, confirming=verdict is not None)
    upcoming = None if felt.in_play else hands.next_positions(felt)
    view = TableView(
        number=table.number,
        seat_count=house.seats,
        tracking=felt.tracking,
        phase=phase,
        prompt=prompts.prompt(felt, phase),
        echo=table.echo,
        announcement=table.announcement,
        seats=_seats(felt, [*hand.awards, *(verdict or ())] if hand else []),
        blinds=clocks.blinds_view(hands.next_blinds(felt, table.terms, house, now)),
        hand_number=felt.hand_number,
        next_button=upcoming.button if upcoming else felt.next_button,
        rulings=prompts.RULINGS,
    )
    if at := felt.positions:
        small = None if felt.no_small_blind else at.small
        view = replace(view, button=at.button, small_blind_seat=small, big_blind_seat=at.big)
    if hand:
        view = _with_hand(view, hand, [*hand.awards, *(verdict or ())])
    return _with_play(view, hand, now) if hand and hand.in_play else view


def _phase(table: Table, house: House, now: int, finished: bool, *, confirming: bool) -> Phase:
    if hand := table.felt.in_play:
        return "betting" if hand.stage == "betting" else "confirm" if confirming else "showdown"
    if finished:
        return "finished"
    if len(table.felt.seats) < 2:
        return "seating"
    on_break = clocks.read(table.terms.clock, house.levels, now).on_break
    return "break" if on_break and not hands.misdealt(table.felt) else "ready"


def _seats(felt: Felt, awards: list[Award]) -> tuple[SeatView, ...]:
    views = {
        number: SeatView(seat=number, name=seat.name, stack=seat.stack, counted=seat.counted, away=seat.away)
        for number, seat in felt.seats.items()
    }
    if hand := felt.hand:
        for player in hand.players:
            seat = views.get(player.seat, SeatView(seat=player.seat, name=player.name, stack=0, status="out"))
            if seat.name == player.name:
                won = sum(award.amount for award in awards if award.seat == player.seat)
                views[player.seat] = _with_player(seat, hand, player, won)
    return tuple(views[number] for number in sorted(views))


def _with_player(seat: SeatView, hand: Hand, player: Player, won: int) -> SeatView:
    status: Literal["waiting", "live", "all-in", "folded", "out"] = seat.status
    if status != "out" and (hand.in_play or hand.stage == "paid"):
        status = "folded" if player.folded else "all-in" if player.all_in and hand.in_play else "live"
    face_up, rank = seen.face_up(hand, player), showdown.ranked(hand, player)
    holding = hand.in_play and not player.folded
    return replace(
        seat,
        status=status,
        bet=player.bet + (player.early.chips if player.early else 0),
        did="Out of turn" if player.early else player.did,
        face_down=hand.game.hand_size(hand.streets_due - 1) - len(face_up) if holding else 0,
        face_up=tuple(face_up),
        hand_name=rank.name if rank and not player.folded else "",
        best_five=rank.five if rank and not player.folded else (),
        won=won,
    )


def _with_hand(view: TableView, hand: Hand, awards: list[Award]) -> TableView:
    names = {seat.seat: seat.hand_name for seat in view.seats}
    due = hand.streets_due - 1
    return replace(
        view,
        game=hand.game.title,
        street="Showdown" if hand.stage == "showdown" else hand.game.streets[hand.street].name,
        board=tuple(seen.board(hand)),
        board_due=hand.game.board_size(due) if hand.in_play else 0,
        hand_size=hand.game.hand_size(due),
        awards=tuple(
            AwardView(
                pot=_pot_title(award.pot, len(hand.pots)),
                seat=award.seat,
                name=hand.player(award.seat).name,
                amount=award.amount,
                odd=award.odd,
                hand_name=names.get(award.seat, ""),
            )
            for award in awards
        ),
    )


def _with_play(view: TableView, hand: Hand, now: int) -> TableView:
    divided = hand.pots or pots.divide(hand)
    scans_seen, scans_expected = _scan_count(hand)
    return replace(
        view,
        tracking="cards" if hand.scanning else "bets",
        blinds=clocks.blinds_view(hand.blinds),
        pot=hand.pot,
        pots=tuple(
            PotView(
                title=_pot_title(number, len(divided)),
                amount=pot.amount,
                seats=tuple(sorted(player.seat for player in pots.contenders(hand, pot))),
            )
            for number, pot in enumerate(divided)
            if not pot.paid
        ),
        turn=_turn(hand, hand.player(hand.to_act)) if hand.to_act else None,
        to_show=tuple(player.seat for player in showdown.order(hand)) if hand.stage == "showdown" else (),
        scans_seen=scans_seen,
        scans_expected=scans_expected,
        in_doubt=hand.cards.in_doubt or dealing.has_surplus(hand),
        proved=tuple(card for card in hand.cards.proved if card in seen.public_cards(hand)),
        shot_clock_seconds=None if hand.shot_clock_ends is None else -((now - hand.shot_clock_ends) // 1000),
    )


def _turn(hand: Hand, player: Player) -> TurnView:
    least, most = limits.raise_range(hand, player) or (None, None)
    return TurnView(
        seat=player.seat,
        to_call=limits.to_call(hand, player),
        min_raise_to=least,
        max_raise_to=most,
        raising=hand.bet > 0,
    )


def _scan_count(hand: Hand) -> tuple[int, int]:
    cards = hand.cards
    if not hand.scanning or cards.in_doubt:
        return 0, 0
    if cards.sensed and not cards.placed and not cards.waiting:
        # No shoe. A count of the cards at each seat says nothing of their faces.
        size = hand.game.hand_size(hand.streets_due - 1)
        at_seat = Counter(pile for pile, _ in cards.sensed)
        return sum(min(at_seat[player.seat], size) for player in hand.live), size * len(hand.live)
    if cards.dealt < hand.streets_due:
        return len(cards.waiting), len(dealing.slots(hand, cards.dealt))
    placed = len(cards.placed[-1].scans) if cards.placed and cards.placed[-1].street == cards.dealt - 1 else 0
    return placed + len(cards.waiting), placed


def _pot_title(number: int, count: int) -> str:
    return "Pot" if count == 1 else f"Side pot {number}" if number else "Main pot"
