"""Reports from a table with its own box. It has already acted, so the floor only flags conflicts."""

from collections.abc import Collection
from itertools import count

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.copying import with_other_id
from tablectl.model.names import LONGEST_NAME
from tablectl.model.players import PlayerId, player_id
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import corrections, reports
from tablectl.rules.floor.reports import flag
from tablectl.rules.floor.state import Floor
from tablectl.rules.link.messages import (
    Arrived,
    Bounty,
    Busted,
    Credited,
    Entered,
    LedgerLine,
    Reidentified,
    Released,
    Report,
    TableSnapshot,
)


def must_wait(floor: Floor, table: int, report: Report, boxed: Collection[int]) -> bool:
    """A floor that is catching up can hear of an arrival before the release, or the bust, that led to it."""
    if not isinstance(report, Arrived):
        return False
    player = floor.tables[table].aliases.get(report.player, report.player)
    entrant, move = floor.entrants.get(player), floor.directives.moves.get(player)
    if entrant and report.reentries > len(floor.reentries(player)) + bool(entrant.bust):
        return entrant.table in boxed
    if report.source not in boxed:
        return False
    return not (move and move.in_transit and move.source == report.source)


def hear(
    floor: Floor, table: int, number: int, report: Report, context: RuleContext
) -> commands.Reidentify | None:
    """Returns an order for the table, if it has seated someone under an id that is not theirs."""
    record, order = floor.tables[table], None
    if isinstance(report, Reidentified):
        record.aliases.pop(report.player, None)
    elif isinstance(report, Entered) and report.player not in record.aliases:
        order = _identify(floor, table, report)
    if order and isinstance(report, Entered):
        record.aliases[report.player], report = order.new_player, replace(report, name=order.name)
    for alias, player in record.aliases.items():
        report = with_other_id(report, type(report), alias, player)
    if isinstance(report, TableSnapshot):
        report = _without_strangers(floor, table, corrections.corrected(report, floor.directives, table))
    lenient, record.heard = (
        RuleContext(context.house, context.now, forced=True, boxed=context.boxed),
        number - 1,
    )
    try:
        _check_own_players(floor, table, report)
        reports.hear(floor, table, number, report, lenient)
    except Refusal as refusal:
        flag(floor, table, f"Something that table {table} did could not be recorded. {refusal.message}")
    except (LookupError, ValueError):
        flag(floor, table, f"Table {table} spoke of a player or a payment that the floor does not have.")
    else:
        if not isinstance(report, TableSnapshot):
            context.events.append(report)
    for rule in lenient.overruled:
        flag(floor, table, f"Table {table} went ahead with something against the rules: {rule}")
    record.heard = number
    return order


def _identify(floor: Floor, table: int, report: Entered) -> commands.Reidentify | None:
    player, name = floor.find(report.name) or report.player, report.name
    if (entrant := floor.entrants.get(player)) and not entrant.bust:
        names = (f"{name[: LONGEST_NAME - 20]} (table {table}{f', {n}' * (n > 1)})" for n in count(1))
        name = next(each for each in names if not floor.find(each))
        player = player_id(name, floor.directives.renamed)
        flag(floor, table, f"Table {table} seated a second {report.name}, who is now called {name}.")
    return None if player == report.player else commands.Reidentify(report.player, player, name)


def _without_strangers(floor: Floor, table: int, snapshot: TableSnapshot) -> TableSnapshot:
    """All else on the floor takes it that whoever is seated has entered."""
    known = {number: each for number, each in snapshot.seats.items() if each.player in floor.entrants}
    for number in snapshot.seats.keys() - known:
        flag(floor, table, f"Table {table} has a player in seat {number} that the floor does not have.")
    return replace(snapshot, seats=known)


def _check_own_players(floor: Floor, table: int, report: Report) -> None:
    for player in _spoken_for(report):
        if (own := floor.entrants[player].table) != table and not floor.directives.rounds_closed:
            raise Refusal("other_table", f"{floor.name(player)} is at table {own}.")


def _spoken_for(report: Report) -> list[PlayerId]:
    """Those who must already be this table's."""
    match report:
        case Entered() | Arrived() | LedgerLine() | Reidentified() | Credited():
            return []
        case Busted(stacks):
            return list(stacks)
        case Bounty(_, payer, payee):
            return [payer, payee]
        case Released(move):
            return [move.player]
    return [player] if (player := getattr(report, "player", None)) else []
