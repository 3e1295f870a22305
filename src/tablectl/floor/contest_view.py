"""Each blackjack table as the floor knows it, which is the same whether or not it has a box."""

from tablectl.blackjack import contest as contests
from tablectl.blackjack.contest import Contest
from tablectl.blackjack_views import ContestView
from tablectl.floor import moves
from tablectl.floor.state import Floor
from tablectl.houses.settings import House
from tablectl.link.messages import Standing


def contest_views(floor: Floor, house: House) -> tuple[ContestView, ...]:
    if house.format != "blackjack":
        return ()
    used = {*moves.plan(floor), *(table for table, each in floor.contests.items() if each.waiting)}
    return tuple(_view(floor, house, table) for table in sorted(used))


def _view(floor: Floor, house: House, table: int) -> ContestView:
    standing = floor.tables[table].standing if table in floor.tables else Standing()
    contest, rules = standing.contest or Contest(), house.blackjack
    if any(move.table == table and move.why == "final" for move in floor.terms.moves.values()):
        contest = Contest("final")
    names = {number: floor.name(each.player) for number, each in standing.seats.items()}
    tracked, final = standing.tracks_bets, contest.stage != "qualifier"
    counts_hands = tracked and not contest.over and not contest.playoff
    return ContestView(
        table=table,
        final=final,
        over=contest.over,
        tracked=tracked,
        begun=bool(contest.hands or standing.playing or contest.anyone_out),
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
