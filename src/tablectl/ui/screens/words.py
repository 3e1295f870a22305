"""How both screens put the view into words."""

from tablectl.model.amounts import say
from tablectl.model.card import UNKNOWN, Card
from tablectl.model.ledger_views import CashBoxView
from tablectl.model.records import Half
from tablectl.model.views import BlindsView, ClockView, EventView, PublicView, SeatView, TableView
from tablectl.ui.screens.scene import Odds

LAST_MINUTE = 60
HALVES: dict[Half, str] = {"": "", "high": "HIGH", "low": "LOW", "board": "BOARD 1", "board2": "BOARD 2"}


def time(seconds: int) -> str:
    minutes, second = divmod(max(0, seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute:02}:{second:02}"


def blinds(level: BlindsView) -> str:
    return f"{say(level.small)} / {say(level.big)}" if level.big else ""


def stakes(level: BlindsView) -> tuple[str, str, str]:
    """A label, its figure, and a line to go under it."""
    return ("BLINDS", blinds(level), ante(level)) if level.big else ("ANTE", say(level.ante), "")


def signed(amount: int) -> str:
    return f"+{say(amount)}" if amount > 0 else say(amount).replace("-", "−")


def chance(odds: Odds, seat: int) -> str:
    """A seat's chance of winning. It reads 0% or 100% only if every deal was counted."""
    share = odds.shares[seat] * 100
    if odds.exact and min(share, 100 - share) < 1e-6:
        return f"{share:.0f}%"
    return "<1%" if share < 1 else ">99%" if share > 99 else f"{share:.0f}%"


def ante(level: BlindsView) -> str:
    if not level.ante:
        return ""
    return f"{'BB ante' if level.big_blind_ante else 'Ante'} {say(level.ante)}"


def money(event: EventView, amount: int) -> str:
    gap = " " if event.currency[-1:].isalpha() else ""
    return f"{event.currency}{gap}{say(amount)}"


def ordinal(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def points(count: float) -> str:
    return f"{count} pt{'s' * (count != 1)}"


def declarations(table: TableView) -> str:
    """Who declared what, until the pot is paid."""
    said = [f"seat {s.seat} {s.declared}" for s in table.seats if s.declared and s.status != "folded"]
    return f"Declared: {', '.join(said)}" if said and table.in_hand else ""


def short_of_scans(table: TableView) -> str:
    return f"SHORT OF SCANS: {', '.join(table.short_deals)}" if table.short_deals else ""


def stack(seat: SeatView) -> str:
    return say(seat.stack) if seat.counted else f"~{say(seat.stack)}"


def joined(*parts: str) -> str:
    return "  ·  ".join(part for part in parts if part)


def hand(table: TableView, beside: str = "") -> str:
    """Leaves out the game if the text `beside` it already names it."""
    game = "" if table.game.casefold() in beside.casefold() else table.game
    if not table.hand_number:
        return game
    return joined(f"Hand {table.hand_number}", game, street(table) if table.in_hand else "")


def street(table: TableView) -> str:
    return table.street[:1].upper() + table.street[1:]


def any_read(cards: tuple[Card, ...]) -> bool:
    return any(card != UNKNOWN for card in cards)


def before_play(view: PublicView) -> bool:
    """Whether the night, or this round, has yet to begin."""
    table = view.table
    fresh = not table.hand_number or (view.event.round > 1 and not table.game)
    # Blackjack has no clock to start, and its final table begins afresh.
    return fresh and (view.clock.status == "waiting" or table.blackjack is not None)


def minutes(seconds: int) -> str:
    """A duration in whole minutes, so that the wall has only one running clock."""
    hours, rest = divmod(-(-seconds // 60), 60)
    return f"{hours}h {rest:02}m" if hours else f"{rest} min"


def counts_chips(table: TableView) -> bool:
    return table.tracking in ("bets", "cards")


def button(table: TableView) -> int | None:
    """The button's seat. Between hands, the seat that gets it next."""
    return table.button if table.in_hand or table.next_button is None else table.next_button


def in_last_minute(clock: ClockView) -> bool:
    return clock.status != "waiting" and clock.seconds_left is not None and clock.seconds_left <= LAST_MINUTE


def cash_box(event: EventView, box: CashBoxView) -> str:
    if box.counted is None:
        return f"The cash box should hold {money(event, box.due)}"
    verdict = f"{money(event, abs(box.over))} {'over' if box.over > 0 else 'short'}" if box.over else "right"
    return f"The cash box, at {money(event, box.counted)}, is {verdict}"
