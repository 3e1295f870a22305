"""A night of rounds: the count, the high hand, reseating and officials (D3-D5, D8)."""

from msgspec.structs import replace

from tablectl import commands
from tablectl.amounts import say
from tablectl.clock import new_clock
from tablectl.floor import ledger, moves
from tablectl.floor.state import Floor
from tablectl.houses.settings import House
from tablectl.link.terms import ClosedRound
from tablectl.lots import drawn
from tablectl.referee import Referee
from tablectl.refusal import Refusal


def close_round(floor: Floor, command: commands.CloseRound, referee: Referee) -> None:
    house = referee.house
    if house.format != "rounds":
        raise Refusal("no_rounds", "This house plays no rounds. `finish` ends the event.")
    score_round(floor, referee)
    terms, number = floor.terms, floor.terms.rounds_closed + 1
    if number == house.rounds.count:
        floor.terms = replace(terms, finished=True)
        referee.echo = "The last round is closed, and the event is finished"
        return
    floor.terms = replace(
        terms,
        clock=replace(new_clock(house), at=referee.now, played=terms.clock.played),
        rounds_closed=number,
        reseating=_reseating(floor, house, command.seed),
        officials={},
    )
    for table, names in floor.terms.reseating.items():
        for name in names:
            floor.entrants[name].table = table
    referee.echo = f"Round {number} is closed. Take the new seats, and start the clock"


def score_round(floor: Floor, referee: Referee) -> None:
    house, closed = referee.house, floor.terms.rounds_closed
    check_nothing_under_way(floor, referee)
    if floor.terms.moves:
        raise Refusal(
            "moving", f"{floor.terms.moves[0].name} is being moved. Confirm that they have sat down."
        )
    if not floor.entrants:
        raise Refusal("too_few_players", "Nobody has played. Seat the players first.")
    if faults := count_faults(floor, house):
        referee.object("count_is_off", f"The round cannot close. {' '.join(faults.values())}")
    sitters, scores = floor.sitters, {}
    for name, entrant in floor.entrants.items():
        if sitter := sitters.get(name):
            less = sitter.rebuys * house.rebuys.chips if house.rounds.score == "less-rebuys" else 0
            scores[name] = sitter.stack - less
        elif entrant.bust and entrant.bust.rounds_closed == closed:
            scores[name] = entrant.bust.stack
    closing = ClosedRound(scores, ledger.high_hand_shares(floor, house.high_hand.bonus))
    floor.terms = replace(floor.terms, scored=(*floor.terms.scored, closing))
    floor.high_hands = []
    for record in floor.tables.values():
        record.corrections = 0


def check_nothing_under_way(floor: Floor, referee: Referee) -> None:
    for number in referee.cut_off:
        if number in floor.tables and floor.tables[number].standing.sitters:
            referee.object(
                "table_cut_off", f"Table {number}'s box is cut off, so its stacks may have changed."
            )
    for number, record in floor.tables.items():
        if record.standing.playing:
            raise Refusal("hand_in_play", f"Table {number} is in a hand. Play it out, or abandon it, first.")
        if record.standing.sitters and record.standing.rounds_closed < floor.terms.rounds_closed:
            raise Refusal("table_behind", f"Table {number} has not yet heard that the last round closed.")


def count_faults(floor: Floor, house: House) -> dict[int, str]:
    """D3: for each table that does not balance, a sentence that names it and its gap."""
    faults = {}
    for number, record in sorted(floor.tables.items()):
        gap, due = record.corrections, record.chips - record.corrections
        if names := [each.name for each in record.standing.sitters if not each.counted]:
            faults[number] = f"Table {number} has yet to count {', '.join(names)}."
        elif gap:
            way = "over" if gap > 0 else "short"
            by, total = (house.currency + say(amount) for amount in (abs(gap), due))
            faults[number] = f"Table {number} is {by} {way}: it must total {total}."
    return faults


def draw_officials(floor: Floor, seed: int) -> None:
    officials = {
        table: drawn(seats.values(), seed, "official")[0] for table, seats in moves.plan(floor).items()
    }
    floor.terms = replace(floor.terms, officials=officials)


def _reseating(floor: Floor, house: House, seed: int) -> dict[int, tuple[str, ...]]:
    """D4. If the tables cannot all be full, they stay within one player of each other."""
    names = drawn(floor.sitters, seed, "ties")
    names.sort(key=lambda name: -floor.score(name))
    count = -(-len(names) // house.seats)
    found = {}
    for table in range(1, count + 1):
        size = -(-len(names) // (count - table + 1))
        found[table], names = tuple(names[:size]), names[size:]
    return found
