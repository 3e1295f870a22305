"""The night's history: every entry that moved money, a place or a person, and every correction (M1)."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablectl.model.amounts import say
from tablectl.model.history import HistoryLine
from tablectl.model.houses.settings import House
from tablectl.model.money import TITLES
from tablectl.rules.floor import bounty_view, results, scoring
from tablectl.rules.floor.state import Floor

# Of two things in the same instant, this says which came first.
_ORDER = {
    "certificate": 0,
    "ticket": 1,
    "check-in": 2,
    "earlier-out": 2,
    "out": 4,
    "bounty": 5,
    "round": 5,
    "deal": 6,
    "finish": 6,
    "correction": 7,
}


def history(floor: Floor, house: House) -> tuple[HistoryLine, ...]:
    """Newest first."""
    parts = (_certificates, _money, _counts, _comings_and_goings, _rounds, _high_hands, _ending, _corrections)
    lines = [line for part in parts for line in part(floor, house)]
    lines += bounty_view.history(floor, house)
    lines.sort(
        key=lambda line: (line.at, 5 if line.at_the_close else _ORDER.get(line.kind, 3), line.number),
        reverse=True,
    )
    return tuple(lines)


def _time(floor: Floor, at: int | None, known: int | None = None) -> str:
    return "" if at is None else floor.directives.daytime.say(at, known)


def _money(floor: Floor, house: House) -> Iterator[HistoryLine]:
    directives, seated = floor.directives, floor.seated
    last_count = {each.player: (number, each) for number, each in floor.counts.items()}
    cashed_out = {each.player: number for number, each in floor.money.items() if each.kind == "cash-out"}
    reentered = {each.player: number for number, each in floor.money.items() if each.kind == "reentry"}
    for number, entry in floor.money.items():
        player = entry.player
        if entry.kind == "ticket" and house.features.ledger:
            continue
        counted, count = last_count.get(player, (0, None))
        in_this_stack = (
            player in seated
            and number > cashed_out.get(player, 0)
            and number > reentered.get(player, 0)
            and entry.rounds_closed == directives.rounds_closed
        )
        is_affected = count and counted > number and entry.chips and in_this_stack and not directives.finished
        yield HistoryLine(
            kind=entry.kind,
            number=number,
            title=TITLES[entry.kind],
            names=(floor.name(player),),
            amount=entry.amount,
            detail=f"Number {floor.roster[player].ticket}" if entry.kind == "ticket" else "",
            at=entry.at,
            time=_time(floor, entry.at, entry.time),
            by=entry.taken_by,
            counted_since=count.chips if count and is_affected else None,
            is_last=number == cashed_out.get(player) and bool(floor.left_seat(player)),
        )


def _counts(floor: Floor, house: House) -> Iterator[HistoryLine]:
    for number, count in floor.counts.items():
        following = floor.money.get(number + 1)
        # A stack that was counted in order to cash it out is one entry, and not two.
        if following and (following.player, following.kind) == (count.player, "cash-out"):
            continue
        if count.player in floor.entrants:
            yield HistoryLine(
                kind="count",
                number=number,
                title="Count",
                names=(floor.name(count.player),),
                amount=count.chips,
                detail=f"Round {count.rounds_closed + 1}" * house.features.rounds,
                at=count.at,
                time=_time(floor, count.at),
                by=count.by,
            )


def _comings_and_goings(floor: Floor, house: House) -> Iterator[HistoryLine]:
    """In a cash game those are the buy-ins and cash-outs."""
    if house.features.ledger:
        return
    busts = results.standing_busts(floor)
    for player, entrant in floor.entrants.items():
        names, at, ticket = (floor.name(player),), entrant.at, floor.roster[player].ticket
        yield HistoryLine(
            kind="check-in", number=ticket, title="Check-in", names=names, at=at or 0, time=_time(floor, at)
        )
        for number, bust in enumerate(each for each in entrant.busts if each.state == "reentered"):
            yield HistoryLine(
                kind="earlier-out",
                number=number,
                title="Out, and then re-entered",
                names=names,
                detail=f"Table {bust.table}. To change this, void the re-entry first",
                at=bust.at,
                time=_time(floor, bust.at),
            )
    for number, player in enumerate(sorted(busts, key=lambda each: (busts[each].at, busts[each].turn))):
        at, table = busts[player].at, floor.entrants[player].table
        yield HistoryLine(
            kind="out",
            number=number,
            title="Out",
            names=(floor.name(player),),
            detail=f"Table {table}",
            at=at,
            time=_time(floor, at),
        )


def _rounds(floor: Floor, house: House) -> Iterator[HistoryLine]:
    """Where the box followed the stack, there is no count to correct."""
    counted = {(each.player, each.rounds_closed) for each in floor.counts.values()}
    for index, closed in enumerate(floor.directives.scored):
        for player, stack in scoring.stacks_scored(floor, house, index).items():
            if player in floor.entrants and (player, index) not in counted:
                yield HistoryLine(
                    kind="round",
                    number=index + 1,
                    title=f"Stack after round {index + 1}",
                    names=(floor.name(player),),
                    amount=stack,
                    at=closed.at or 0,
                    time=_time(floor, closed.at),
                )


def _high_hands(floor: Floor, house: House) -> Iterator[HistoryLine]:
    different = {(each.player, each.rounds_closed, frozenset(each.five)): each for each in floor.high_hands}
    for hand in different.values():
        if hand.player in floor.entrants:
            yield HistoryLine(
                kind="high-hand",
                number=hand.rounds_closed + 1,
                title="High hand",
                names=(floor.name(hand.player),),
                detail=hand.hand_name + f", round {hand.rounds_closed + 1}" * house.features.rounds,
                cards=hand.five,
                at=hand.at or 0,
                time=_time(floor, hand.at),
            )


def _certificates(floor: Floor, house: House) -> Iterator[HistoryLine]:
    for name, places in floor.directives.certificates_held.items() if house.features.contests else ():
        for place in dict.fromkeys(places):
            detail = f"Place {place}, from an earlier event" + f" ({places.count(place)})" * (
                places.count(place) > 1
            )
            yield HistoryLine(
                kind="certificate", number=place, title="Certificate", names=(name,), detail=detail
            )


def _ending(floor: Floor, house: House) -> Iterator[HistoryLine]:
    if not floor.directives.finished:
        return
    at, deal = floor.decisions.finished_at, floor.decisions.deal
    title = "The game was closed" if house.features.ledger else "The event was finished"
    line = HistoryLine(
        kind="finish",
        number=0,
        title=title,
        at=floor.directives.clock.at if at is None else at,
        time=_time(floor, at),
    )
    if deal:
        shares = ", ".join(f"{floor.name(p)} {house.currency}{say(prize)}" for p, prize in deal.items())
        line = replace(line, kind="deal", title="Deal", names=tuple(map(floor.name, deal)), detail=shares)
    yield line
    for player, stack in floor.stacks.items() if house.features.ledger else ():
        names, title = (floor.name(player),), TITLES["cash-out"]
        yield replace(
            line,
            kind="cash-out",
            title=title,
            names=names,
            amount=stack,
            detail="At the close",
            at_the_close=True,
        )


def _corrections(floor: Floor, house: House) -> Iterator[HistoryLine]:
    for number, note in enumerate(floor.notes):
        yield HistoryLine(
            kind="correction",
            number=number,
            title=note.text,
            names=tuple(floor.name(player) for player in note.players if player in floor.roster),
            detail=note.reason,
            at=note.at,
            time=_time(floor, note.at),
            by=note.by,
        )
