"""The public view of a blackjack table. A face-down card reaches it only once it is turned."""

from msgspec.structs import replace

from tablectl.model.blackjack_views import (
    BlackjackView,
    Chips,
    DangerView,
    DealerSays,
    InsuranceView,
    SpotView,
)
from tablectl.model.card import UNKNOWN, Card
from tablectl.model.commands import PlayMove
from tablectl.model.houses.settings import Blackjack, House
from tablectl.model.views import SeatView, TableView, TurnView
from tablectl.rules.blackjack import contest as contests
from tablectl.rules.blackjack import flow, paying, seen
from tablectl.rules.blackjack.contest import Contest
from tablectl.rules.blackjack.hand import Hand, Player, Spot
from tablectl.rules.blackjack.totals import VALUES, is_soft, total
from tablectl.rules.formats.blackjack import prompts
from tablectl.rules.table.state import TableState

_SAYS = {
    "win": "Wins", "lose": "Loses", "push": "Push", "blackjack": "Blackjack", "surrender": "Surrender",
    "even money": "Even money",
}  # fmt: skip


def with_blackjack(view: TableView, state: TableState, house: House, now: int) -> TableView:
    floor_prompt = view.prompt
    contest, rules = state.contest or Contest(), house.blackjack
    hand, playing = contest.hand, state.blackjack_in_play
    own = _contest(state, contest, rules)
    upcoming = state.next_button or (contests.next_button(contest, state.seats) if state.seats else None)
    view = replace(view, game="Blackjack", games=(), next_game=None, rulings=prompts.RULINGS, board_size=0)
    view = replace(view, next_button=None if playing else contest.button if contest.playoff else upcoming)
    if hand:
        view, own = _with_hand(view, hand, rules), _with_spots(own, hand, house)
    if playing:
        assert playing.step not in ("paid", "misdeal", "abandoned")
        view = replace(view, phase=playing.step, tracking="cards" if playing.scanning else "bets")
    elif state.leads and view.phase == "ready" and not floor_prompt:
        own = replace(own, first_bettor=_first_bettor(view, state, own))
    return replace(view, blackjack=own, prompt=floor_prompt or prompts.prompt(view, own))


def _first_bettor(view: TableView, state: TableState, own: BlackjackView) -> int | None:
    """None where something must come before the betting: a shuffle, or an announcement (B10)."""
    shuffle = own.cards_left is None or own.shuffle_due or own.burn_due
    announcement = own.playoff or own.hands_to_elimination == 1 or own.next_minimum != own.minimum
    if own.over or shuffle or announcement or view.next_button is None:
        return None
    order = contests.from_button(list(state.seats), view.next_button)
    return next((seat for seat in order if not state.seats[seat].away), None)


def _contest(state: TableState, contest: Contest, rules: Blackjack) -> BlackjackView:
    hand, playing, shoe = contest.hand, state.blackjack_in_play, contest.shoe
    after = _as_if_played(contest, playing, rules) if playing and not playing.in_playoff else contest
    coming = contests.next_minimum(after, rules)
    rises = ((contests.minimum_at(after, rules, n), n) for n in range(1, rules.minimums[-1].from_hand + 1))
    now = playing.minimum if playing else coming
    left = 52 * rules.decks - shoe.dealt
    seats = list(state.seats)
    away = contests.hands_to_elimination(after, rules, seats) if seats and not after.over else None
    due = away == 1 and not contest.playoff
    return BlackjackView(
        stage=contest.stage,
        grand=rules.grand_final or contest.stage == "grand",
        hands=None if contest.stage == "qualifier" else rules.final_hands,
        minimum=hand.minimum if hand else coming,
        elimination_hand=bool(hand and hand.eliminates),
        number=playing.number if playing else contest.hands + (not contest.playoff and not contest.over),
        puts_out=playing.eliminates if playing else due * contests.may_eliminate(contest, rules, len(seats)),
        next_number=after.hands + 1,
        next_minimum=coming,
        rise=next((rise for rise in rises if rise[0] > now), None),
        hands_to_elimination=away,
        danger=_danger(state, contest, rules),
        playoff=tuple(sorted(contest.playoff.stacks)) if contest.playoff else (),
        playoff_hand=contest.playoff.hands + 1 if contest.playoff else 0,
        waiting=contest.names_waiting,
        over=contest.over,
        advance=rules.advance,
        host_prize=rules.host_prize,
        cards_left=max(0, left) if shoe.dealt else None,
        shuffle_due=left <= rules.cards_behind_cut,
        burn_due=shoe.burn_due,
    )


def _as_if_played(contest: Contest, hand: Hand, rules: Blackjack) -> Contest:
    had = (
        [hand.button] * rules.elimination_hand_counts
        if hand.eliminates
        else [*contest.had_button, hand.button]
    )
    unqueued = contest.hands_unqueued + (not contest.waiting)
    return replace(contest, hands=hand.number, hands_unqueued=unqueued, button=hand.button, had_button=had)


def _danger(state: TableState, contest: Contest, rules: Blackjack) -> tuple[DangerView, ...]:
    hand = state.blackjack_in_play
    seats = contest.playoff.stacks if contest.playoff else state.seats
    out = {player.seat: player.chips_out for player in hand.players} if hand else {}
    chips = {seat: state.seats[seat].stack + out.get(seat, 0) for seat in seats}
    due = (hand and hand.eliminates) or contests.hands_to_elimination(contest, rules, chips or [0])
    count = 1 if contest.playoff else contests.may_eliminate(contest, rules, len(chips)) * bool(due)
    if contest.over or not 0 < count < len(chips) or (len(set(chips.values())) == 1 and not contest.playoff):
        return ()
    line, safe = sorted(chips.values())[count - 1 : count + 1]
    return tuple(
        DangerView(seat=seat, behind=safe - held) for seat, held in sorted(chips.items()) if held <= line
    )


def _with_hand(view: TableView, hand: Hand, rules: Blackjack) -> TableView:
    seats = {seat.seat: seat for seat in view.seats}
    for player in hand.players:
        seat = seats.get(player.seat, SeatView(seat=player.seat, name=player.name, stack=0, status="out"))
        if seat.name == player.name:
            seats[player.seat] = _with_player(seat, hand, player)
    turn = None
    if hand.to_act:
        player, betting = hand.player(hand.to_act), hand.step == "wagering"
        least, most = (flow.least_bet(hand, player), player.stack) if betting else (None, None)
        turn = TurnView(seat=player.seat, to_call=0, min_raise_to=least, max_raise_to=most, raising=False)
    dealing = hand.step == "dealing"
    return replace(
        view,
        seats=tuple(seats[number] for number in sorted(seats)),
        pot=hand.pot,
        board=tuple(_dealer_showing(hand)) if set(hand.dealer[: 1 + 9 * hand.turned]) - {UNKNOWN} else (),
        turn=turn,
        live=tuple(player.seat for player in hand.players),
        scans_seen=len(hand.waiting) if dealing else 0,
        scans_expected=hand.cards_in_deal if dealing else 0,
        in_doubt=hand.in_play
        and ((hand.blind and hand.scanning) or (hand.step == "confirm" and bool(hand.waiting))),
    )


def _with_player(seat: SeatView, hand: Hand, player: Player) -> SeatView:
    showing = [card for card, down in player.dealt if not down or seen.aces_are_up(hand)]
    net = sum(_net(hand, spot) or 0 for spot in player.spots) + (_insurance_net(hand, player) or 0)
    status = "all-in" if hand.in_play and player.spots and not player.stack else "live"
    return replace(
        seat,
        status=seat.status if seat.status == "out" else status,
        sitting_out="",
        bet=player.chips_out if hand.in_play else 0,
        face_up=tuple(showing) if set(showing) - {UNKNOWN} else (),
        face_down=len(player.dealt) - len(showing),
        won=max(0, net) if hand.step in ("confirm", "paid") else 0,
    )


def _with_spots(view: BlackjackView, hand: Hand, house: House) -> BlackjackView:
    if hand.step in ("misdeal", "abandoned"):
        return view
    rules, values = house.blackjack, [chip.value for chip in house.chips.set if chip.value >= hand.chip]
    acting = flow.spot_to_act(hand, rules) if hand.step == "playing" else None
    offers = hand.step == "insurance" or (
        hand.dealer[:1] == [UNKNOWN] and not hand.offers_closed and hand.in_play
    )
    return replace(
        view,
        spots=tuple(
            _spot(hand, p, spot, values, acting=bool(acting and acting[1] is spot)) for p, spot in hand.spots
        ),
        insurance=tuple(_insurance(hand, p, values) for p in hand.players if p.insurance),
        hole_face_down=bool(hand.dealer) and not hand.turned,
        dealer_total=total(_dealer_showing(hand)) or None,
        dealer_says=_dealer_says(hand, rules),
        may=_may(*acting, rules) if acting else (),
        most_double=min(acting[1].bet, acting[0].stack) if acting else 0,
        may_insure=tuple(
            p.seat for p in hand.players if offers and not p.insurance and not p.spots[0].result
        ),
        blind=hand.blind and hand.in_play,
    )


def _spot(hand: Hand, player: Player, spot: Spot, values: list[int], *, acting: bool) -> SpotView:
    cards = _cards_showing(hand, spot)
    points = total(cards) if cards and len(cards) == len(spot.cards) else None
    outcome = _outcome(hand, spot)
    says = "Bust" if spot.bust and not spot.result else _SAYS.get(outcome or "", "")
    return SpotView(
        seat=player.seat,
        name=player.name,
        bet=spot.bet,
        cards=tuple(cards),
        face_down=len(spot.cards) - len(cards),
        total=points,
        soft=points is not None and is_soft(cards),
        doubled=spot.doubled,
        acting=acting,
        says=says or ("Blackjack" if spot.natural else "Stands" if spot.stood else ""),
        open=outcome is None,
        net=_net(hand, spot),
        paid_in=_in_chips(_net(hand, spot), values),
    )


def _insurance(hand: Hand, player: Player, values: list[int]) -> InsuranceView:
    net = _insurance_net(hand, player)
    return InsuranceView(
        seat=player.seat, name=player.name, bet=player.insurance, net=net, paid_in=_in_chips(net, values)
    )


def _in_chips(won: int | None, values: list[int]) -> Chips:
    left, chips = max(0, won or 0), []
    for value in reversed(values):
        count, left = divmod(left, value)
        if count:
            chips.append((count, value))
    return () if left else tuple(chips)


def _all_turned(hand: Hand) -> bool:
    return hand.turned and not flow.dealer_must_draw(hand)


def _cards_showing(hand: Hand, spot: Spot) -> list[Card]:
    return spot.cards[:1] if spot.split_aces and not seen.aces_are_up(hand) else spot.cards


def _dealer_showing(hand: Hand) -> list[Card]:
    return hand.dealer if hand.turned else hand.dealer[:1]


def _dealer_says(hand: Hand, rules: Blackjack) -> DealerSays:
    if paying.dealer_has_blackjack(hand):
        return "Blackjack"
    if not hand.turned:
        checked = hand.offers_closed and rules.dealer_checks and UNKNOWN not in hand.dealer
        return "Play on" if checked and hand.in_play and VALUES[hand.dealer[0]] in (1, 10) else ""
    if (points := total(hand.dealer)) is None:
        return ""
    return (
        "Dealer draws" if flow.dealer_must_draw(hand) else "Dealer busts" if points > 21 else "Dealer stands"
    )


def _outcome(hand: Hand, spot: Spot) -> str | None:
    return paying.outcome(hand, spot) if _all_turned(hand) or spot.result or spot.bust else None


def _net(hand: Hand, spot: Spot) -> int | None:
    return paying.returns(hand, spot) - spot.bet if _outcome(hand, spot) else None


def _insurance_net(hand: Hand, player: Player) -> int | None:
    settled = player.insurance_returned is not None or _all_turned(hand)
    return paying.insurance_returns(hand, player) - player.insurance if settled else None


def _may(player: Player, spot: Spot, rules: Blackjack) -> tuple[PlayMove, ...]:
    if spot.owed_a_card:
        return ()
    two = len(spot.cards) == 2
    pair = two and (UNKNOWN in spot.cards or VALUES[spot.cards[0]] == VALUES[spot.cards[1]])
    pair &= rules.split_by == "value" or UNKNOWN in spot.cards or spot.cards[0][0] == spot.cards[1][0]
    can_pay = player.stack >= (1 if rules.split_for_less else spot.bet)
    allowed: dict[PlayMove, bool] = {
        "stand": True,
        "double": two and player.stack > 0 and (rules.double_after_split or not spot.split),
        "split": pair and can_pay and len(player.spots) < rules.most_hands,
        "surrender": two and not spot.split,
    }
    return tuple(move for move, may in allowed.items() if may)
