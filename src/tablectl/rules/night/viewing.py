"""The views of a night."""

from operator import is_

from msgspec.structs import replace

from tablectl.model.card import Card
from tablectl.model.desk_views import BoxView, DeskView, NeedView
from tablectl.model.history import HistoryLine
from tablectl.model.houses.settings import House
from tablectl.model.views import EventView, PublicView
from tablectl.rules.clock import clock_view
from tablectl.rules.floor import desk_view as for_director
from tablectl.rules.floor import results
from tablectl.rules.floor.history import history
from tablectl.rules.floor.needs import needs
from tablectl.rules.floor.state import Floor
from tablectl.rules.floor.view import event_view
from tablectl.rules.formats import format_of
from tablectl.rules.night.desk import undo_on_offer
from tablectl.rules.night.state import Night
from tablectl.rules.table.view import table_view

# Most keys leave the floor as it was, and its view takes as long as there are players.
_last_event: list[tuple[Floor, House, EventView]] = []
# Likewise, most views of the desk differ only in the time.
_last_history: list[tuple[Floor, tuple[HistoryLine, ...]]] = []
_last_undo: list[tuple[tuple[object, ...], str]] = []


def public_view(night: Night, number: int | None = None) -> PublicView:
    """Of that table, or else of the current one."""
    table, joined = night.table_numbered(number or night.current), night.joined
    event = joined.event if joined and joined.event else event_view_of(night)
    view = table_view(table, night.house, night.now, finished=event.finished)
    view = format_of(night.house).show_table(view, table.state, night.house, night.now)
    record = night.floor.tables.get(table.number)
    if calls := joined.calls if joined else [each.reason for each in record.calls] if record else ():
        view = replace(view, floor_call=calls[-1])
    clock = clock_view(table.directives.clock, night.house, night.now)
    return PublicView(clock=clock, event=event, table=view, bounty_news=event.bounties.news(night.now))


def needs_view(night: Night) -> tuple[NeedView, ...]:
    """What the floor is waiting for. The whole desk's view is too slow for a key, as it works out deals."""
    floor, house, now = night.floor, night.house, night.now
    return needs(floor, house, now, format_of(house).needs(floor, house, now))


def desk_view(night: Night) -> DeskView:
    floor, house, now, cut_off = night.floor, night.house, night.now, night.context().cut_off
    view = for_director.desk_view(floor, house, now, needs_view(night), _undo(night))
    boxes = tuple(
        BoxView(
            table=number,
            online=number not in cut_off,
            seconds_silent=None if box.heard_at is None else (night.now - box.heard_at) // 1000,
            orders_waiting=len(box.orders.pending),
            faults=box.faults,
        )
        for number, box in sorted(night.boxes.items())
    )
    silent = tuple(
        NeedView(
            kind="cut-off",
            text=f"Table {number}'s box is cut off. It plays on, and will catch up.",
            table=number,
        )
        for number in sorted(cut_off)
    )
    return replace(view, boxes=boxes, needs=view.needs + silent) if boxes else view


def history_view(night: Night) -> tuple[HistoryLine, ...]:
    for floor, lines in _last_history:
        if floor is night.floor:
            return lines
    lines = history(night.floor, night.house)
    _last_history[:] = [(night.floor, lines)]
    return lines


def _undo(night: Night) -> str:
    reads = (
        night.floor,
        night.desk_steps,
        *night.tables.values(),
        *(b.orders.pending for b in night.boxes.values()),
    )
    for had, offer in _last_undo:
        if len(had) == len(reads) and all(map(is_, had, reads)):
            return offer
    offer = undo_on_offer(night)
    _last_undo[:] = [(reads, offer)]
    return offer


def folded_cards(night: Night) -> dict[int, tuple[Card, ...]]:
    """L14: hidden cards. They are for the table's own screen alone, once `LookAtFolded` has been taken."""
    hand = night.table.state.in_play
    return {p.seat: tuple(hand.held(p)) for p in hand.players if p.folded} if hand else {}


def event_view_of(night: Night) -> EventView:
    for floor, house, view in _last_event:
        if floor is night.floor and house is night.house:
            return view
    floor, house, rules = night.floor, night.house, format_of(night.house)
    standings = floor.results or results.work_out(floor, house, rules.ranks)
    view = rules.show_event(event_view(floor, house, standings), floor, house, standings)
    _last_event[:] = [(night.floor, night.house, view)]
    return view
