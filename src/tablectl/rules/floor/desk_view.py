"""The director's view of the event."""

from collections import Counter

from tablectl.model.desk_views import (
    DeskTableView,
    DeskView,
    MoneyView,
    NeedView,
    PlayerView,
    ReceiptView,
    SanctionView,
    Status,
)
from tablectl.model.houses.settings import House
from tablectl.model.seat import Seat
from tablectl.rules import clock as clocks
from tablectl.rules import purchases
from tablectl.rules.clock import Clock
from tablectl.rules.floor import chips, contests, deals, discipline, moves, pool
from tablectl.rules.floor.state import Entrant, Floor


def desk_view(floor: Floor, house: House, now: int, needs: tuple[NeedView, ...], undo: str) -> DeskView:
    daytime = floor.directives.daytime

    time = daytime.say
    cash = sorted((each for each in floor.money.values() if each.kind != "ticket"), key=lambda each: each.at)
    offers = {} if floor.directives.finished else deals.offers(floor, house)
    return DeskView(
        time=time(now, daytime.time_now(now)) if daytime.trusted else "",
        needs=needs,
        players=_players(floor, house, clocks.read(floor.directives.clock, house.levels, now)),
        tables=tuple(
            DeskTableView(
                number=number,
                tracking=record.snapshot.tracking,
                players=len(record.snapshot.seats),
                playing=record.snapshot.playing,
                hand_number=record.snapshot.hand_number,
                chips=record.chips,
                corrections=record.corrections,
            )
            for number, record in sorted(floor.tables.items())
        ),
        money=_money(floor, house),
        receipts=tuple(
            ReceiptView(
                name=floor.name(c.player),
                kind=c.kind,
                amount=c.amount,
                taken_by=c.taken_by,
                time=time(c.at, c.time),
            )
            for c in cash
        ),
        sanctions=tuple(
            SanctionView(
                name=floor.name(s.player), reason=s.reason, penalty=s.penalty, time=time(s.at), by=s.by
            )
            for s in discipline.every_sanction(floor)
        ),
        chips_needed=chips.chips_needed(
            house, pool.paid_entries(floor) or house.entry.most_players or house.seats
        ),
        chips_in_play=floor.chips_in_play,
        deals={
            method: {floor.name(p): prize for p, prize in each.items()} for method, each in offers.items()
        },
        undo=undo,
        certificates=floor.directives.certificates_held,
        advanced=tuple(map(floor.name, contests.advanced(floor))),
    )


def _players(floor: Floor, house: House, clock: Clock) -> tuple[PlayerView, ...]:
    seated, stacks, uncounted, places = floor.seated, floor.stacks, set(floor.uncounted), moves.places(floor)
    moving = {player for player, move in floor.directives.moves.items() if move.source}
    waiting = {player for contest in floor.contests.values() for player, _ in contest.waiting}
    sold = {each.player: each for each in floor.money.values() if each.kind == "ticket"}
    rebuys = Counter(each.player for each in floor.money.values() if each.kind == "rebuy")
    bought = Counter(each.player for each in floor.money.values() if each.kind in purchases.KINDS)
    reentries = Counter(each.player for each in floor.money.values() if each.kind == "reentry")
    added_on = {player for player, each in floor.seats.items() if each.bought("addon")}
    found = []
    for player, each in sorted(floor.roster.items(), key=lambda item: item[1].ticket):
        table, seat = places.get(player, (None, None))
        status = _status(floor.entrants.get(player), seated.get(player), moving=player in moving)
        found.append(
            PlayerView(
                name=each.name,
                ticket=each.ticket,
                phone=each.phone,
                bought_by=each.bought_by,
                taken_by=sold[player].taken_by,
                paid=sold[player].amount,
                passed_from=each.passed_from,
                fate=each.fate,
                status="waiting" if player in waiting else status,
                table=table,
                seat=seat,
                stack=None if player in uncounted else stacks.get(player),
                last_stack=stacks.get(player),
                had=left.seat.stack if (left := floor.left_seat(player)) else 0,
                rebuys=rebuys[player],
                reentries=reentries[player],
                add_on=player in added_on,
                purchases=bought[player],
                may_buy=tuple(
                    kind
                    for kind, rule in purchases.KINDS.items()
                    if player in seated and not rule.why_not(house, clock, seated[player])
                ),
                locked=player in floor.decisions.locked,
                next_penalty=discipline.next_penalty(floor, house, player),
            )
        )
    return tuple(found)


def _status(entrant: Entrant | None, seat: Seat | None, *, moving: bool) -> Status:
    if entrant is None:
        return "ticket"
    if entrant.bust or entrant.deciding:
        return "out" if entrant.bust else "deciding"
    if moving or seat is None:
        return "moving"
    return "reserved" if seat.reserved else "playing" if seat.away_since is None else "away"


def _money(floor: Floor, house: House) -> MoneyView:
    sales, takings = pool.sales(floor, house), pool.takings(floor, house)
    entries, fees = (
        sum(each.amount for each in sales if each.kind == "ticket"),
        sum(each.fee for each in sales),
    )
    bonuses, prizes = sum(floor.bonuses.values()), sum(pool.payouts(floor, house))
    shortfall, bounties = pool.shortfall(floor, house), sum(each.bounty for each in sales)
    return MoneyView(
        tickets=pool.paid_entries(floor),
        entries=entries,
        purchases=takings + fees + bounties - entries,
        bounties=bounties,
        fees=fees,
        bonuses=bonuses,
        prizes=prizes,
        organiser=takings + shortfall - bonuses - prizes,
        shortfall=shortfall,
    )
