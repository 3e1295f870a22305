"""A player's own buttons. FOLD surrenders; CHECK/CALL bets the minimum, insures or stands."""

from tablectl.model.commands import Act, Command, Insure, Play
from tablectl.model.refusal import Refusal
from tablectl.model.views import TableView


def blackjack_button(table: TableView, seat: int, *, gives_up: bool) -> Command:
    if table.phase == "insurance" and not gives_up:
        return Insure(seat)
    if table.turn is None or table.turn.seat != seat:
        raise Refusal("not_your_turn", f"Seat {seat}'s button was pressed out of turn, and ignored.")
    if table.phase == "playing":
        return Play("surrender" if gives_up else "stand", seat=seat)
    if gives_up:
        raise Refusal("must_bet", f"Seat {seat} must bet. Their other button bets the minimum.")
    return Act("bet", seat=seat)
