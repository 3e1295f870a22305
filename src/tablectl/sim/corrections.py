"""The simulated dealer compares the screen with the real cards, and keys in those that differ."""

from tablectl.model.keys import Key
from tablectl.model.views import TableView
from tablectl.sim import key_sequences
from tablectl.sim.felt import Felt
from tablectl.sim.seat import DealerSeat
from tablectl.ui.keypad.card_entry import is_keying_cards


def asks_for_cards(seat: DealerSeat) -> bool:
    return is_keying_cards(seat.pad)


def matches(table: TableView, felt: Felt) -> bool:
    """Whether the screen shows the real board and hands. Only for a showdown, when all are face up."""
    boards = list(table.board) == felt.board and list(table.board2) == felt.board2
    return boards and not _differing_hands(table, felt)


def correct(seat: DealerSeat, felt: Felt) -> None:
    """Keys in the wrong cards, once. That can make the box withdraw others, so compare again after."""
    # A card is refused while the screen shows it somewhere else, so the wrong hands are blanked first.
    for number in _differing_hands(seat.table, felt):
        if any(player.seat == number and player.face_up for player in seat.table.seats):
            seat.press(*key_sequences.pick(number), Key.CARD, *[Key.D00] * len(felt.hands[number]))
    if list(seat.table.board) != felt.board:
        _key_board(seat, felt)
    if list(seat.table.board) == felt.board:
        for number in _differing_hands(seat.table, felt):
            seat.press(*key_sequences.pick(number), Key.CARD, *key_sequences.cards(*felt.hands[number]))
            seat.press(*key_sequences.pick(number), Key.SHOW)


def _differing_hands(table: TableView, felt: Felt) -> list[int]:
    shown = {player.seat: sorted(player.face_up) for player in table.seats}
    return [number for number, cards in felt.hands.items() if shown[number] != sorted(cards)]


def _key_board(seat: DealerSeat, felt: Felt) -> None:
    seat.press(Key.CARD)
    while asks_for_cards(seat):
        keyed = list(seat.pad.cards)
        if keyed == felt.board:
            seat.press(Key.UNDO)
        elif keyed == felt.board[: len(keyed)]:
            seat.press(*key_sequences.cards(felt.board[len(keyed)]))
        else:
            seat.press(Key.CLR)
