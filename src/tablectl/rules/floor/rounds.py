"""A night of rounds: the count, the high hand, reseating and officials (D3-D5, D8)."""

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.houses.settings import House
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.rules.clock import new_clock
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import ledger, moves
from tablectl.rules.floor.state import Floor
from tablectl.rules.link.directives import ClosedRound
from tablectl.rules.random_draws import drawn


def close_round(floor: Floor, command: commands.CloseRound, context: RuleContext) -> None:
    house = context.house
    if house.format != "rounds":
        raise Refusal("no_rounds", "This house plays no rounds. `finish` ends the event.")
    if floor.entrants and not has_begun(floor):
        context.disallow(
            "not_started",
            f"Round {floor.directives.rounds_closed + 1} has not started. Start the clock first.",
        )
    score_round(floor, context)
    directives, number = floor.directives, floor.directives.rounds_closed + 1
    if number == house.rounds.count:
        floor.directives = replace(directives, finished=True)
        context.echo = "The last round is closed, and the event is finished"
        return
    floor.directives = replace(
        directives,
        clock=replace(new_clock(house), at=context.now, played=directives.clock.played),
        rounds_closed=number,
        reseating=_reseating(floor, house, command.seed),
        officials={},
    )
    for table, players in floor.directives.reseating.items():
        for player, _ in players:
            floor.entrants[player].table = table
    context.echo = f"Round {number} is closed. Take the new seats, and start the clock"


def has_begun(floor: Floor) -> bool:
    return floor.directives.clock.status != "waiting" or any(
        each.snapshot.orbit for each in floor.tables.values()
    )


def score_round(floor: Floor, context: RuleContext) -> None:
    house, closed = context.house, floor.directives.rounds_closed
    check_nothing_under_way(floor, context)
    for player in floor.directives.moves:
        raise Refusal("moving", f"{floor.name(player)} is being moved. Confirm that they have sat down.")
    if not floor.entrants:
        raise Refusal("too_few_players", "Nobody has played. Seat the players first.")
    if faults := count_faults(floor, house):
        context.disallow("count_is_off", f"The round cannot close. {' '.join(faults.values())}")
    seated, scores = floor.seated, {}
    for player, entrant in floor.entrants.items():
        if seat := seated.get(player):
            scores[player] = seat.score(house)
        elif entrant.bust and entrant.bust.rounds_closed == closed:
            scores[player] = entrant.bust.stack
    closing = ClosedRound(scores, ledger.high_hand_shares(floor, house.high_hand.bonus))
    floor.directives = replace(floor.directives, scored=(*floor.directives.scored, closing))
    floor.high_hands = []
    for record in floor.tables.values():
        record.corrections = 0


def check_nothing_under_way(floor: Floor, context: RuleContext) -> None:
    for number in context.cut_off:
        if number in floor.tables and floor.tables[number].snapshot.seats:
            context.disallow(
                "table_cut_off", f"Table {number}'s box is cut off, so its stacks may have changed."
            )
    for number, record in floor.tables.items():
        if record.snapshot.playing:
            raise Refusal("hand_in_play", f"Table {number} is in a hand. Play it out, or abandon it, first.")
        if record.snapshot.seats and record.snapshot.rounds_closed < floor.directives.rounds_closed:
            raise Refusal("table_behind", f"Table {number} has not yet heard that the last round closed.")


def count_faults(floor: Floor, house: House) -> dict[int, str]:
    """D3: for each table that does not balance, a sentence that names it and its gap."""
    faults = {}
    for number, record in sorted(floor.tables.items()):
        gap, due = record.corrections, record.chips - record.corrections
        if uncounted := [each.player for each in record.snapshot.seats.values() if not each.counted]:
            faults[number] = f"Table {number} has yet to count {floor.names(uncounted)}."
        elif gap:
            way = "over" if gap > 0 else "short"
            by, total = (house.currency + say(amount) for amount in (abs(gap), due))
            faults[number] = f"Table {number} is {by} {way}: it must total {total}."
    return faults


def draw_officials(floor: Floor, seed: int) -> None:
    officials = {
        table: drawn(seats.values(), seed, "official", floor.name)[0]
        for table, seats in moves.plan(floor).items()
    }
    floor.directives = replace(floor.directives, officials=officials)


def _reseating(floor: Floor, house: House, seed: int) -> dict[int, tuple[tuple[PlayerId, str], ...]]:
    """D4. If the tables cannot all be full, they stay within one player of each other."""
    ranked = sorted(drawn(floor.seated, seed, "ties", floor.name), key=lambda player: -floor.score(player))
    names = [(player, floor.name(player)) for player in ranked]
    count = -(-len(names) // house.seats)
    found = {}
    for table in range(1, count + 1):
        size = -(-len(names) // (count - table + 1))
        found[table], names = tuple(names[:size]), names[size:]
    return found
