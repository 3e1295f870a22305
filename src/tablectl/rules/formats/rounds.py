"""A night of rounds: the count, the high hand and reseating (D3-D5)."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.desk_views import NeedView
from tablectl.model.houses.settings import House
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.model.views import EventView, ScoreView
from tablectl.rules import clock as clocks
from tablectl.rules.clock import new_clock
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import ending, scoring
from tablectl.rules.floor.state import Floor, Results
from tablectl.rules.formats.base import FLOOR_RULES, TABLE_RULES, Format
from tablectl.rules.random_draws import drawn
from tablectl.rules.table import busts
from tablectl.rules.table.state import Change


def close_round(floor: Floor, command: commands.CloseRound, context: RuleContext) -> None:
    house = context.house
    if floor.entrants and not has_begun(floor):
        context.disallow(
            "not_started",
            f"Round {floor.directives.rounds_closed + 1} has not started. Start the clock first.",
        )
    score_round(floor, context)
    directives, number = floor.directives, floor.directives.rounds_closed + 1
    if number == house.rounds.count:
        ending.mark_finished(floor, context)
        context.echo = "The last round is closed, and the event is finished"
        return
    floor.directives = replace(
        directives,
        clock=replace(new_clock(house), at=context.now, played=directives.clock.played),
        rounds_closed=number,
        reseating=_reseating(floor, house, command.seed),
        officials={},
    )
    for record in floor.tables.values():
        record.corrections = 0
    for table, players in floor.directives.reseating.items():
        for player, _ in players:
            floor.entrants[player].table = table
    context.echo = f"Round {number} is closed. Take the new seats, and start the clock"


def has_begun(floor: Floor) -> bool:
    return floor.directives.clock.status != "waiting" or any(
        each.snapshot.orbit for each in floor.tables.values()
    )


def score_round(floor: Floor, context: RuleContext) -> None:
    house = context.house
    ending.check_nothing_under_way(floor, context)
    for player in floor.directives.moves:
        raise Refusal("moving", f"{floor.name(player)} is being moved. Confirm that they have sat down.")
    if not floor.entrants:
        raise Refusal("too_few_players", "Nobody has played. Seat the players first.")
    if faults := count_faults(floor, house):
        context.disallow("count_is_off", f"The round cannot close. {' '.join(faults.values())}")
    closing = scoring.round_in_play(floor, house, context.now)
    floor.directives = replace(floor.directives, scored=(*floor.directives.scored, closing))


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


def _finish(floor: Floor, command: commands.Finish, context: RuleContext) -> None:
    if floor.entrants and has_begun(floor):
        score_round(floor, context)
    ending.finish(floor, command, context)


def _out(change: Change, command: commands.Out) -> None:
    number, seat = busts.leaving(change, command)
    if not seat.counted:
        raise Refusal("not_counted", f"{seat.name}'s stack is their score for this round. Count it first.")
    change.ledger(-seat.stack, "out", seat, by_rule=True)
    busts.leave(change, {number: seat.score(change.context.house)}, took_chips=True, ago=command.ago)


def _needs(floor: Floor, house: House, now: int) -> Iterator[NeedView]:
    if clocks.time_is_up(clocks.read(floor.directives.clock, house.levels, now), house):
        faults = count_faults(floor, house)
        yield from (NeedView(kind="count", text=text, table=table) for table, text in faults.items())
        if not faults:
            yield NeedView(
                kind="close-round", text="Time is up. Once every stack is counted, close the round."
            )


def _show_event(view: EventView, floor: Floor, house: House, _: Results) -> EventView:
    return replace(
        view, round=floor.directives.rounds_closed + 1, rounds=house.rounds.count, scores=_scores(floor)
    )


def _scores(floor: Floor) -> tuple[ScoreView, ...]:
    scored = floor.directives.scored
    scores = [
        ScoreView(
            name=floor.name(p), rounds=tuple(each.scores.get(p) for each in scored), total=floor.score(p)
        )
        for p in floor.entrants
        if any(p in each.scores for each in scored)
    ]
    return tuple(sorted(scores, key=lambda score: -score.total))


FORMAT = Format(
    table_rules=TABLE_RULES | {commands.Out: _out},
    floor_rules=FLOOR_RULES | {commands.CloseRound: close_round, commands.Finish: _finish},
    ranks=lambda floor, house, over: {player: (floor.score(player),) for player in floor.entrants if over},
    needs=_needs,
    show_event=_show_event,
)
