"""A poker player's own buttons: FOLD, and CHECK/CALL."""

from tablectl.model.commands import Act, Command
from tablectl.model.refusal import Refusal
from tablectl.model.views import TableView


def poker_button(table: TableView, seat: int, *, gives_up: bool) -> Command:
    turn = table.turn
    if table.phase in ("drawing", "declaring"):
        raise Refusal("not_betting", f"Seat {seat}'s button is for betting, and was ignored.")
    if turn is None or turn.seat != seat:
        # Most often the dealer has keyed the same action a moment before.
        raise Refusal("not_your_turn", f"Seat {seat}'s button was pressed out of turn, and ignored.")
    if gives_up:
        return Act("fold", seat=seat)
    if any(each.seat == seat and each.stack == turn.to_call for each in table.seats):
        raise Refusal("needs_ok", f"Seat {seat} calls all in. To take it, press CALL and then OK.")
    return Act("call" if turn.to_call else "check", seat=seat)
