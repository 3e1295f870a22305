"""The director's view of the event."""

from tablectl import timetable
from tablectl.desk_views import (
    DeskTableView,
    DeskView,
    MoneyView,
    PlayerView,
    ReceiptView,
    SanctionView,
    Status,
)
from tablectl.floor import chips, deals, discipline, finals, moves, results, tickets
from tablectl.floor.needs import needs
from tablectl.floor.state import Entrant, Floor
from tablectl.houses.settings import House
from tablectl.link.messages import Sitter


def desk_view(floor: Floor, house: House, now: int, undo: str) -> DeskView:
    daytime = floor.terms.daytime

    def time(at: int) -> str:
        return timetable.say_time(daytime.opened + at) if daytime.trusted else ""

    cash = sorted(
        (each for entrant in floor.entrants.values() for each in entrant.cash), key=lambda each: each.at
    )
    return DeskView(
        time=time(now),
        needs=needs(floor, house, now),
        players=_players(floor, house),
        tables=tuple(
            DeskTableView(
                number=number,
                tracking=record.standing.tracking,
                players=len(record.standing.sitters),
                playing=record.standing.playing,
                hand_number=record.standing.hand_number,
                chips=record.chips,
                corrections=record.corrections,
            )
            for number, record in sorted(floor.tables.items())
        ),
        money=_money(floor, house),
        receipts=tuple(
            ReceiptView(name=c.name, kind=c.kind, amount=c.amount, taken_by=c.taken_by, time=time(c.at))
            for c in cash
        ),
        sanctions=tuple(
            SanctionView(name=s.name, reason=s.reason, penalty=s.penalty, time=time(s.at), by=s.by)
            for s in discipline.every_sanction(floor)
        ),
        chips_needed=chips.chips_needed(
            house, tickets.paid_entries(floor) or house.entry.most_players or house.seats
        ),
        deals={} if floor.terms.finished else deals.offers(floor, house),
        undo=undo,
        certificates=floor.terms.certificates,
        advanced=tuple(finals.advanced(floor)),
    )


def _players(floor: Floor, house: House) -> tuple[PlayerView, ...]:
    sitters, stacks, uncounted = floor.sitters, floor.stacks, set(floor.uncounted)
    seats = {name: (table, seat) for table, at in moves.plan(floor).items() for seat, name in at.items()}
    moving = {move.name for move in floor.terms.moves if move.source}
    waiting = {name for contest in floor.contests.values() for name in contest.waiting}
    found = []
    for name, ticket in sorted(tickets.every_ticket(floor).items(), key=lambda item: item[1].number):
        entrant, sitter = floor.entrants.get(name), sitters.get(name)
        table, seat = seats.get(name, (None, None))
        found.append(
            PlayerView(
                name=name,
                ticket=ticket.number,
                phone=ticket.phone,
                bought_by=ticket.bought_by,
                taken_by=ticket.taken_by,
                passed_from=ticket.passed_from,
                fate=ticket.fate,
                status="waiting" if name in waiting else _status(entrant, sitter, moving=name in moving),
                table=table,
                seat=seat,
                stack=None if name in uncounted else stacks.get(name),
                last_stack=stacks.get(name),
                rebuys=sum(each.kind == "rebuy" for each in entrant.cash) if entrant else 0,
                locked=name in floor.books.locked,
                next_penalty=discipline.next_penalty(floor, house, name),
            )
        )
    return tuple(found)


def _status(entrant: Entrant | None, sitter: Sitter | None, *, moving: bool) -> Status:
    if entrant is None:
        return "ticket"
    if entrant.bust or entrant.deciding:
        return "out" if entrant.bust else "deciding"
    if moving or sitter is None:
        return "moving"
    return "reserved" if sitter.reserved else "playing" if sitter.away_since is None else "away"


def _money(floor: Floor, house: House) -> MoneyView:
    sold, takings = tickets.paid_entries(floor), results.takings(floor, house)
    paying = 0 if house.format == "cash" else sold
    entries, fees = paying * house.prizes.entry, paying * house.prizes.fee
    bonuses, prizes = sum(floor.bonuses.values()), sum(results.payouts(floor, house))
    return MoneyView(
        tickets=sold,
        entries=entries,
        rebuys=takings + fees - entries,
        fees=fees,
        bonuses=bonuses,
        prizes=prizes,
        organiser=takings - bonuses - prizes,
    )
