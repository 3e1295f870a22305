"""The likely bet sizes, each on keys that have no other meaning just then."""

from tablectl.model.keys import Key
from tablectl.model.views import SeatView, TableView
from tablectl.ui.keypad.display import Size


def likely(table: TableView, player: SeatView, chip: int) -> tuple[Size, ...]:
    """Only those that are legal and leave a chip behind, so that none needs an OK."""
    turn = table.turn
    # In stud and draw these keys are busy, and in a fixed limit BET is the only size.
    if table.phase != "betting" or not table.board_size or table.limit == "fixed" or player.status != "live":
        return ()
    if turn is None or turn.min_raise_to is None or turn.max_raise_to is None:
        return ()
    to_act = next(seat for seat in table.seats if seat.seat == turn.seat)
    top = max(to_act.bet + turn.to_call, *(seat.bet for seat in table.seats))
    pot = table.pot + top - player.bet
    sizes = []
    if table.board_due:
        sizes.append((Key.DRAW, "Half pot", top + pot // 2))
    elif all(seat.action not in ("bet", "raise") for seat in table.seats):
        sizes.append((Key.CARD, "Last open", _last_open(table)))
    sizes.append((Key.D0, "then BET: pot", top + pot))
    most = player.bet + player.stack - 1
    if table.limit == "spread" or player.seat == turn.seat:
        most = min(most, turn.max_raise_to)
    whole = (Size(key=key, label=label, amount=amount - amount % chip) for key, label, amount in sizes)
    return tuple(size for size in whole if turn.min_raise_to <= size.amount <= most)


def _last_open(table: TableView) -> int:
    """As many big blinds as the last first raise that was not all in, or 0."""
    for hand in reversed(table.history):
        opened = next((line for line in hand.lines if not line.street and line.action == "raise"), None)
        if opened and hand.blinds.big:
            stack = next(player.started_with for player in hand.players if player.seat == opened.seat)
            if opened.amount + hand.blinds.ante < stack:
                return opened.amount * table.blinds.big // hand.blinds.big
    return 0
