"""Each blackjack table as the floor knows it, which is the same whether or not it has a box."""

from tablectl.model.blackjack_views import ContestView
from tablectl.model.houses.settings import House
from tablectl.rules.blackjack import contest as contests
from tablectl.rules.blackjack.contest import Contest
from tablectl.rules.floor import moves
from tablectl.rules.floor.state import Floor
from tablectl.rules.link.messages import TableSnapshot


def contest_views(floor: Floor, house: House) -> tuple[ContestView, ...]:
    if house.format != "blackjack":
        return ()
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
