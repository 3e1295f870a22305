"""What is keyed between the bets: draws, declarations, rolls, and what a cash game's players agree."""

from typing import Literal

from tablectl.model.card import UNKNOWN
from tablectl.model.commands import Chop, Declare, Draw, Roll, RunTwice, Straddle
from tablectl.model.keys import Key
from tablectl.model.views import TableView
from tablectl.ui.keypad.card_entry import ask_cards
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.questions import Flow, Item

WAYS: dict[Key, Literal["high", "low", "both"]] = {Key.D1: "high", Key.D2: "low", Key.D3: "both"}


def labels(table: TableView) -> dict[Key, str]:
    if table.phase == "declaring":
        return {key: way.upper() for key, way in WAYS.items()}
    if table.turn and table.turn.may_straddle:
        return {Key.DRAW: "STRADDLE"}
    return {Key.DRAW: "CHOP"} if table.may_chop else {Key.DRAW: "TWICE"} if table.may_run_twice else {}


def agreements(table: TableView) -> list[Item]:
    """For MENU. With two players DRAW alone may still mean a straddle."""
    return [Item("Chop the blinds", lambda dealer: dealer.send(Chop()), key=Key.DRAW)] * table.may_chop


def draw(dealer: Dealer) -> None:
    table, turn = dealer.table, dealer.table.turn
    dealer.check_unmoved()
    if table.phase == "drawing":
        dealer.send(Draw(int(dealer.digits or 0), dealer.seat))
    elif turn and turn.may_straddle and not dealer.digits:
        dealer.send(Straddle(dealer.seat or turn.seat))
    elif (table.may_chop or table.may_run_twice) and not (dealer.seat or dealer.digits):
        dealer.send(Chop() if table.may_chop else RunTwice())
    elif table.phase == "betting" and dealer.seat and not dealer.digits:
        # Too late, or not in this house: the rules say which, and the director may overrule them.
        dealer.send(Straddle(dealer.seat))
    else:
        raise no(f"Nobody draws cards just now. {table.prompt}")


def declare(dealer: Dealer, key: Key) -> None:
    if key not in WAYS:
        raise no("Press 1 for high, 2 for low or 3 for both.")
    dealer.check_unmoved()
    dealer.send(Declare(WAYS[key], dealer.seat))


def key_roll(dealer: Dealer) -> Flow[None]:
    names = [dealer.player(seat).name for seat in dealer.table.live]
    titles = [f"The card that {name} turns up" for name in names]
    return ask_cards(dealer, titles, [UNKNOWN] * len(names), lambda cards: dealer.send(Roll(cards)))
