"""A night's hands as they finally stand, from the records in its log."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablectl.model.players import player_id
from tablectl.model.records import HandRecord, PlayerRecord
from tablectl.rules.night import Night
from tablectl.rules.table.step import history


def ended_hands(night: Night, logged: Iterable[HandRecord]) -> list[HandRecord]:
    """By table and number, with names as corrected. After an undo or a correction, the last record stands."""
    records = [*logged, *(record for table in night.tables.values() for record in history(table)[-1:])]
    latest = {(record.table, record.number): record for record in records}
    names = {seat.player: seat.name for table in night.tables.values() for seat in table.state.seats.values()}
    names |= {player: each.name for player, each in night.floor.roster.items()}
    # Version 1 recorded only the name, so it is taken to be whoever had that name last.
    by_name = {name: player for player, name in night.floor.directives.renames}
    by_name |= {name: player for player, name in names.items()}

    def renamed(each: PlayerRecord) -> PlayerRecord:
        player = each.player or by_name.get(each.name) or player_id(each.name, {})
        return replace(each, name=names.get(player, each.name))

    return [replace(hand, players=tuple(map(renamed, hand.players))) for _, hand in sorted(latest.items())]
