"""Each blackjack table as the floor knows it, which is the same whether or not it has a box."""

from collections.abc import Iterator

from tablectl.model.blackjack_views import ContestView
from tablectl.model.desk_views import NeedView
from tablectl.model.houses.settings import House
from tablectl.rules.blackjack import contest as contests
from tablectl.rules.blackjack.contest import Contest
from tablectl.rules.floor import moves
from tablectl.rules.floor.state import Floor
from tablectl.rules.link.messages import TableSnapshot


def contest_views(floor: Floor, house: House) -> tuple[ContestView, ...]:
    used = {*moves.plan(floor), *(table for table, each in floor.contests.items() if each.waiting)}
    return tuple(_view(floor, house, table) for table in sorted(used))


def _view(floor: Floor, house: House, table: int) -> ContestView:
    snapshot = floor.tables[table].snapshot if table in floor.tables else TableSnapshot()
    contest, rules = snapshot.contest or Contest(), house.blackjack
    if any(move.table == table and move.why == "final" for move in floor.directives.moves.values()):
        contest = Contest("final")
    names = {number: floor.name(each.player) for number, each in snapshot.seats.items()}
    tracked, final = snapshot.tracks_bets, contest.stage != "qualifier"
    counts_hands = tracked and not contest.over and not contest.playoff
    return ContestView(
        table=table,
        final=final,
        over=contest.over,
        tracked=tracked,
        begun=bool(contest.hands or snapshot.playing or contest.anyone_out),
        hand=contest.hands + 1 if counts_hands else None,
        hands=rules.final_hands if final else None,
        minimum=contests.next_minimum(contest, rules) if counts_hands else None,
        hands_to_elimination=contests.hands_to_elimination(contest, rules, names)
        if counts_hands and names
        else None,
        playoff=tuple(names[seat] for seat in sorted(contest.playoff.stacks) if seat in names)
        if contest.playoff
        else (),
        waiting=tuple(floor.name(player) for player, _ in contest.waiting if player in floor.roster),
    )


def needs(floor: Floor, house: House, now: int) -> Iterator[NeedView]:
    rules, seating, tables = house.blackjack, moves.plan(floor), contest_views(floor, house)
    qualifiers = [each for each in tables if not each.final]
    if done := [each.table for each in qualifiers if each.over]:
        playing = [f"table {each.table}" for each in qualifiers if not each.over]
        text = (
            f"Table {done[0]}'s qualifier is over. The final waits for {' and '.join(playing)}."
            if playing
            else "The qualifiers are over. Draw the final table."
        )
        yield NeedView(kind="advance", text=text, table=done[0])
    for each in qualifiers:
        table, seated, waiting = each.table, len(seating.get(each.table, ())), each.waiting
        if waiting and seated < house.seats:
            text = f"Table {table} has an empty seat, and {waiting[0]} is next on its list."
            yield NeedView(kind="seat-next", text=text, table=table, name=waiting[0])
        elif len(waiting) > house.seats and rules.out_each_time == 1 and not each.begun:
            text = f"Table {table} has {len(waiting)} waiting. Consider two out at each elimination."
            yield NeedView(kind="long-list", text=text, table=table)
        elif each.begun and not (each.tracked or each.over or waiting) and seated <= rules.advance:
            text = f"Table {table} is down to {seated}. Count their chips, and advance them."
            yield NeedView(kind="stop", text=text, table=table)
