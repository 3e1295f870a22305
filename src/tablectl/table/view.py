"""The public view of a table. Its hand is in `hand_view`."""

from functools import lru_cache

from tablectl import clock as clocks
from tablectl.clock import Clock
from tablectl.houses.settings import House
from tablectl.poker import showdown
from tablectl.poker.calling import house_game
from tablectl.poker.describing import how_to_play
from tablectl.poker.games import Game
from tablectl.table import hand_view, hands, lineup, moving, new_hand, prompts, side_games
from tablectl.table.blackjack.view import with_blackjack
from tablectl.table.state import Felt, Table
from tablectl.table.step import history
from tablectl.views import GameView, Phase, SeatView, SideGameView, TableView


def table_view(table: Table, house: House, now: int, *, finished: bool) -> TableView:
    felt, hand = table.felt, table.felt.hand
    verdict = showdown.verdict(hand) if hand else None
    phase = _phase(table, house, now, finished, confirming=verdict is not None)
    upcoming = None if felt.in_play else lineup.next_lineup(felt, house)
    button = upcoming.positions.button if upcoming else felt.next_button
    waiting = phase in ("ready", "seating") and not lineup.misdealt(felt)
    why = hands.why_no_hand(felt, table.number, table.terms, house, now) if waiting else None
    held = why[1] if why else ""
    clock = clocks.read(table.terms.clock, house.levels, now)
    view = TableView(
        number=table.number,
        seat_count=house.seats,
        tracking=felt.tracking,
        phase=phase,
        prompt=_floor_prompt(table, held) or prompts.prompt(felt, house, phase, upcoming),
        held=held,
        early_chips_stay=house.betting.out_of_turn == "chips-stay",
        director_may_look=house.dealing.director_may_look,
        echo=table.echo,
        announcement=table.announcement,
        seats=tuple(
            _seat(table, number, house, clock, dealt_next=bool(upcoming and number in upcoming.seats))
            for number in sorted(felt.seats)
        ),
        blinds=clocks.blinds_view(new_hand.next_blinds(felt, table.terms, house, now)),
        games=_games(house),
        next_game=_game(new_hand.usual_game(felt, house)),
        dealer_calls=house.games.dealer_calls,
        joker_allowed=house.games.joker,
        may_keep_exposed=house.dealing.exposed_card == "players-choice",
        side_games=_side_games(felt),
        news=tuple(felt.news),
        history=history(table),
        hand_number=felt.hand_number,
        button=felt.button,
        small_blind_seat=felt.small_blind,
        big_blind_seat=felt.big_blind,
        next_button=button,
        button_unplaced=bool(upcoming) and not (felt.hand_number or felt.next_button),
        rulings=prompts.rulings(house),
    )
    if house.format == "blackjack":
        return with_blackjack(view, felt, house, _floor_prompt(table, held))
    if hand is None:
        return view
    view = hand_view.with_hand(view, hand, [*hand.awards, *(verdict or ())])
    return hand_view.with_play(view, hand, house, now) if hand.in_play else view


def _phase(table: Table, house: House, now: int, finished: bool, *, confirming: bool) -> Phase:
    if hand := table.felt.in_play:
        assert hand.stage not in ("", "paid", "misdeal", "abandoned")
        return "confirm" if confirming else hand.stage
    if finished:
        return "finished"
    if len(table.felt.seats) < 2:
        return "seating"
    on_break = clocks.read(table.terms.clock, house.levels, now).on_break
    return "break" if on_break and not lineup.misdealt(table.felt) else "ready"


def _floor_prompt(table: Table, held: str) -> str:
    """Between hands, what the floor is waiting for comes before the next deal."""
    felt = table.felt
    if felt.playing or table.terms.finished:
        return ""
    for number, seat in sorted(felt.seats.items()):
        if seat.deciding:
            return f"{seat.name} has no chips. SEAT {number % 10}, then BUY to re-buy or FOLD to go out."
    if coming := [move for move in moving.on_their_way(table) if move.source]:
        more = f", and {len(coming) - 1} more" if coming[1:] else ""
        name = table.terms.name_of(coming[0])
        return f"{name} is coming to seat {coming[0].seat}{more}. Press OK once they have sat down."
    return held


def _seat(table: Table, number: int, house: House, clock: Clock, *, dealt_next: bool) -> SeatView:
    felt, seat, why = table.felt, table.felt.seats[number], ""
    if seat.sits_out:
        why = "Sits out"
    elif table.terms.timed_out.get(seat.player, 0) > clock.at:
        why = "Time out"
    elif not seat.stack and felt.tracks_bets and number not in felt.playing:
        why = "No chips"
    elif seat.waits and not seat.away and not dealt_next:
        why = "Waits for the big blind"
    return SeatView(
        seat=number,
        name=seat.name,
        stack=seat.stack,
        counted=seat.counted,
        away=seat.away,
        sitting_out=why,
        may_post=why.startswith("Waits"),
        deciding=seat.deciding,
        reserved=seat.reserved,
        overdue=clocks.is_overdue(house, clock, seat.away_since, reserved=seat.reserved),
        must_move=bool((move := table.terms.moves.get(seat.player)) and not move.traveller),
    )


@lru_cache(maxsize=8)
def _games(house: House) -> tuple[GameView, ...]:
    return tuple(_game(house_game(house, name)) for name in house.games.allowed)


def _game(game: Game) -> GameView:
    return GameView(name=game.name, title=game.title, how=how_to_play(game), joker=game.joker)


def _side_games(felt: Felt) -> tuple[SideGameView, ...]:
    return tuple(
        SideGameView(
            name=name,
            title=side_games.TITLES[name],
            amount=game.amount,
            tokens=game.tokens,
            at_risk=tuple(side_games.at_risk(name, game)),
        )
        for name, game in felt.side_games.items()
    )
