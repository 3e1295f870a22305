"""A cash game: chips are money, and a ledger says who owes whom (K3, K4)."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.desk_views import NeedView
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal
from tablectl.rules.floor import ledger
from tablectl.rules.floor.state import Floor
from tablectl.rules.formats.base import TABLE_RULES, Format
from tablectl.rules.table import busts, buying, side_games
from tablectl.rules.table.state import Change


def _top_up(change: Change, command: commands.Rebuy) -> None:
    if command.kind != "rebuy":
        raise Refusal("not_sold", "A cash game sells only chips, for any amount. Give it as a re-buy.")
    number, least, chips = buying.buyer(change, command), change.context.house.cash.least_rebuy, command.chips
    if chips is None:
        raise Refusal("needs_amount", f"Say how much: {say(max(least, change.directives.chip))} or more.")
    change.context.check_buy_in(chips, least, change.directives.chip)
    buying.ask_if_unusual(change, chips)
    buying.hand_over(change, number, command.kind, chips, price=chips)


def _cash_out(change: Change, command: commands.Out) -> None:
    """A player leaves with their whole stack (K3)."""
    number, seat = busts.leaving(change, command)
    if not seat.counted:
        raise Refusal("not_counted", f"The box has not followed {seat.name}'s stack. Count it first.")
    if not change.state.tracks_bets and seat.known_at is not None:
        change.context.ask_if_old(f"{seat.name}'s {say(seat.stack)}", seat.known_at)
    side_games.check_free_to_leave(change, number)
    change.facts.append(change.money(seat.player, "cash-out", seat.stack, seat.stack))
    change.ledger(-seat.stack, "cash-out", seat)
    busts.leave(change, {number: seat.stack}, took_chips=True)
    change.context.echo = f"{seat.name} cashes out {say(seat.stack)}"


def _tip(change: Change, command: commands.Tip) -> None:
    """T12."""
    number, chips, context = change.state.seat_of(command.who), command.chips, change.context
    seat = change.state.seats[number]
    if number in change.state.playing:
        raise Refusal("hand_in_play", f"{seat.name} was dealt into this hand. Key the tip once it has ended.")
    context.check_buy_in(chips, 0, change.directives.chip)
    if chips > seat.stack:
        raise Refusal(
            "over_stack", f"{seat.name} has only {say(seat.stack)}. If that is wrong, count the stack."
        )
    if chips * 10 > max(seat.stack, context.house.chips.stack):
        context.ask("unusual_tip", f"{say(chips)} is a large tip, from a stack of {say(seat.stack)}.")
    seat.stack -= chips
    change.facts.append(change.money(seat.player, "tip", chips, -chips))
    change.ledger(-chips, "tip", seat)
    context.echo = f"{seat.name} tips {say(chips)}"


def _needs(floor: Floor, house: House, now: int) -> Iterator[NeedView]:
    for table, record in sorted(floor.tables.items()):
        if record.corrections and all(each.counted for each in record.snapshot.seats.values()):
            way = "more" if record.corrections > 0 else "less"
            text = f"Table {table} counts {say(abs(record.corrections))} {way} than was bought. Count again."
            yield NeedView(kind="count", text=text, table=table)


FORMAT = Format(
    table_rules=TABLE_RULES | {commands.Rebuy: _top_up, commands.Out: _cash_out, commands.Tip: _tip},
    ranks=lambda floor, house, over: {},
    needs=_needs,
    show_event=lambda view, floor, house, results: replace(view, ledger=ledger.ledger_view(floor, house)),
)
