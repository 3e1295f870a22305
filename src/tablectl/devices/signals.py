"""What each seat's light has to say, whatever kind of light it is. No I/O."""

from enum import StrEnum

from tablectl.model.views import SeatView, TableView


class Signal(StrEnum):
    NONE = "none"
    IN_HAND = "in the hand"
    FOLDED = "folded"
    TO_ACT = "to act"
    BUTTON = "button"
    SMALL_BLIND = "small blind"
    BIG_BLIND = "big blind"
    ALL_IN = "all in"
    AWAY = "away"
    WINNER = "winner"
    MUST_MOVE = "must move"
    OUT = "out"


# The table, or each seat's signal outright while the lights are tested, or None for dark.
Shown = TableView | dict[int, Signal] | None


def seat_signals(table: Shown) -> dict[int, Signal]:
    """By seat number, for every seat of the table. A light says one thing: the most pressing."""
    if not isinstance(table, TableView):
        return table or {}
    players = {player.seat: player for player in table.seats}
    signals = {}
    for seat in range(1, table.seat_count + 1):
        player = players.get(seat)
        if table.in_hand:
            signals[seat] = _in_hand(table, seat, player)
        else:
            signals[seat] = _between_hands(table, seat, player)
    return signals


def _in_hand(table: TableView, seat: int, player: SeatView | None) -> Signal:
    if table.points_at(seat):
        return Signal.TO_ACT
    if player and player.won:
        return Signal.WINNER
    if player and player.status == "all-in":
        return Signal.ALL_IN
    # The seat is empty as soon as the hand ends, so this is the only time to tell them.
    if player and player.must_move:
        return Signal.MUST_MOVE
    # The button stays lit over a folded hand or an empty seat, as the one on the felt stays put.
    if seat == table.button:
        return Signal.BUTTON
    if player is None:
        return Signal.NONE
    if player.away:
        return Signal.AWAY
    if player.status == "folded" or player.fold_held:
        return Signal.FOLDED
    if player.status != "live":
        return Signal.NONE
    if seat == table.big_blind_seat:
        return Signal.BIG_BLIND
    return Signal.SMALL_BLIND if seat == table.small_blind_seat else Signal.IN_HAND


def _between_hands(table: TableView, seat: int, player: SeatView | None) -> Signal:
    if player and player.must_move:
        return Signal.MUST_MOVE
    # At blackjack a player can go out with chips in front of them, and so has to be told.
    if player and player.status == "out" and table.blackjack:
        return Signal.OUT
    # The button comes before the winner: the pot has been pushed, and the next hand needs it.
    if seat == table.next_button and table.phase != "finished":
        return Signal.BUTTON
    if player and player.won:
        return Signal.WINNER
    return Signal.AWAY if player and player.away else Signal.NONE
