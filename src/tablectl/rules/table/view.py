"""The public view of a table. Its hand is in `hand_view`."""

from functools import lru_cache

from msgspec.structs import replace

from tablectl.model.houses.settings import House
from tablectl.model.views import GameView, Phase, SeatView, SideGameView, TableView
from tablectl.rules import clock as clocks
from tablectl.rules.clock import Clock
from tablectl.rules.poker import showdown
from tablectl.rules.poker.calling import house_game
from tablectl.rules.poker.describing import how_to_play
from tablectl.rules.poker.games import Game
from tablectl.rules.table import hand_view, hands, leading, lineup, moving, new_hand, prompts, side_games
from tablectl.rules.table.state import Table, TableState
from tablectl.rules.table.step import history


def table_view(table: Table, house: House, now: int, *, finished: bool) -> TableView:
    """What every format shows. `prompt` is so far only what the floor is waiting for, if anything."""
    state, phase = table.state, _phase(table, house, now, finished)
    upcoming = None if state.in_play else lineup.next_lineup(state, house)
    button = upcoming.positions.button if upcoming else state.next_button
    waiting = phase in ("ready", "seating") and not lineup.misdealt(state)
    why = hands.why_no_hand(state, table.number, table.directives, house, now) if waiting else None
    held = why[1] if why else ""
    clock = clocks.read(table.directives.clock, house.levels, now)
    game = new_hand.usual_game(state, house)
    return TableView(
        number=table.number,
        seat_count=house.seats,
        tracking=state.tracking,
        phase=phase,
        cards_lead=leading.deal_starts_hand(state, house),
        lead=state.lead or "keys",
        scans_seen=table.scans_waiting,
        scans_expected=game.hand_size(0) * len(upcoming.seats) if upcoming and table.waiting else 0,
        prompt=_floor_prompt(table, held),
        held=held,
        early_chips_stay=house.betting.out_of_turn == "chips-stay",
        director_may_look=house.dealing.director_may_look,
        echo=table.echo,
        announcement=table.announcement or state.ruling,
        seats=tuple(
            _seat(table, number, house, clock, dealt_next=bool(upcoming and number in upcoming.seats))
            for number in sorted(state.seats)
        ),
        blinds=clocks.blinds_view(new_hand.next_blinds(state, table.directives, house, now)),
        games=_games(house),
        next_game=_game(game),
        dealer_calls=house.games.dealer_calls,
        joker_allowed=house.games.joker,
        may_keep_exposed=house.dealing.exposed_card == "players-choice",
        side_games=_side_games(state),
        news=tuple(state.news),
        history=history(table),
        showdowns={each.number: each.pots for each in state.showdowns},
        cashed_out={each.seat.name: each.seat.stack for each in state.gone.values() if house.features.ledger},
        hand_number=state.hand_number,
        button=state.button,
        small_blind_seat=state.small_blind,
        big_blind_seat=state.big_blind,
        next_button=button,
        button_unplaced=bool(upcoming) and not (state.hand_number or state.next_button),
        rulings=prompts.rulings(house),
    )


def with_poker(view: TableView, state: TableState, house: House, now: int) -> TableView:
    hand = state.hand
    verdict = showdown.verdict(hand) if hand else None
    phase: Phase = "confirm" if verdict is not None and state.in_play else view.phase
    upcoming = None if state.in_play else lineup.next_lineup(state, house)
    dealing = view.scans_seen > 1 and "Deal on. If every card is out, press DEAL."
    view = replace(
        view, phase=phase, prompt=view.prompt or dealing or prompts.prompt(state, house, phase, upcoming)
    )
    if hand is None:
        return view
    view = hand_view.with_hand(view, hand, [*hand.awards, *(verdict or ())])
    if state.ruling:
        # A corrected winner is out, though they ended this hand with chips.
        lost = {number for number, each in state.gone.items() if not each.took_chips}
        view = replace(view, seats=tuple(replace(s, left=False) if s.seat in lost else s for s in view.seats))
    return hand_view.with_play(view, hand, house, now) if hand.in_play else view


def _phase(table: Table, house: House, now: int, finished: bool) -> Phase:
    if hand := table.state.in_play:
        assert hand.stage not in ("", "paid", "misdeal", "abandoned")
        return hand.stage
    if finished:
        return "finished"
    if len(table.state.seats) < 2:
        return "seating"
    on_break = clocks.read(table.directives.clock, house.levels, now).on_break
    return "break" if on_break and not lineup.misdealt(table.state) else "ready"


def _floor_prompt(table: Table, held: str) -> str:
    """Between hands, what the floor is waiting for comes before the next deal."""
    state = table.state
    if state.in_hand or table.directives.finished:
        return ""
    for number, seat in sorted(state.seats.items()):
        if seat.deciding:
            return f"{seat.name} has no chips. SEAT {number % 10}, then BUY to re-buy or FOLD to go out."
    if coming := [move for move in moving.on_their_way(table) if move.source]:
        more = f", and {len(coming) - 1} more" if coming[1:] else ""
        name = table.directives.name_of(coming[0])
        return f"{name} is coming to seat {coming[0].seat}{more}. Press OK once they have sat down."
    return held


def _seat(table: Table, number: int, house: House, clock: Clock, *, dealt_next: bool) -> SeatView:
    state, seat, why = table.state, table.state.seats[number], ""
    may_post = False
    if seat.sits_out:
        why = "Sits out"
    elif table.directives.timed_out.get(seat.player, 0) > clock.at:
        why = "Time out"
    elif not seat.stack and state.tracks_bets and number not in state.playing:
        why = "No chips"
    elif seat.waits and not seat.away and not dealt_next:
        why, may_post = "Waits for the big blind", True
    return SeatView(
        seat=number,
        name=seat.name,
        stack=seat.stack,
        counted=seat.counted,
        away=seat.away,
        sitting_out=why,
        may_post=may_post,
        deciding=seat.deciding,
        last_bought=seat.purchases[-1].chips if seat.purchases else 0,
        rebuys=len(seat.bought("rebuy")),
        add_on=bool(seat.bought("addon")),
        reentered=bool(seat.reentries),
        reserved=seat.reserved,
        overdue=clocks.is_overdue(house, clock, seat.away_since, reserved=seat.reserved),
        must_move=bool((move := table.directives.moves.get(seat.player)) and not move.in_transit),
    )


@lru_cache(maxsize=8)
def _games(house: House) -> tuple[GameView, ...]:
    return tuple(_game(house_game(house, name)) for name in house.games.allowed)


def _game(game: Game) -> GameView:
    return GameView(name=game.name, title=game.title, how=how_to_play(game), joker=game.joker)


def _side_games(state: TableState) -> tuple[SideGameView, ...]:
    return tuple(
        SideGameView(
            name=name,
            title=side_games.TITLES[name],
            amount=game.amount,
            tokens=game.tokens,
            at_risk=tuple(side_games.at_risk(name, game)),
        )
        for name, game in state.side_games.items()
    )
