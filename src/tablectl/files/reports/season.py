"""The season table."""

from tablectl.files.reports.data import ReportData
from tablectl.files.reports.tables import Cell, Money, Section
from tablectl.files.standings import Standings

# As many as fit across a sheet.
_NIGHTS_IN_A_TABLE = 10


def season_table(data: ReportData) -> list[Section]:
    """Spreadsheets read its first table, so that keeps its columns, and the other figures follow."""
    season = data.season()
    title = "Standings" if season.name in ("", data.house.title) else season.name
    return sections(Standings(season), title, in_one_table=False)


def sections(standings: Standings, title: str, *, in_one_table: bool) -> list[Section]:
    season, players = standings.season, standings.players
    columns: dict[str, list[Cell]] = {
        "Rank": [each.rank for each in players],
        "Player": [each.name for each in players],
        "Points": [each.points for each in players],
        "Nights": [len(each.results) for each in players],
        "Wins": [each.wins for each in players],
        "Best place": [each.best_place for each in players],
    }
    where_any: dict[str, list[Cell]] = {
        "Dropped": [each.dropped or None for each in players],
        "Knockouts": [each.knockouts or None for each in players],
        "Winnings": [Money(each.winnings) if each.winnings else None for each in players],
        "Moved": [each.movement or None for each in players],
    }
    more = {name: cells for name, cells in where_any.items() if any(cells)}
    since = f"Moved is since {standings.since}." * ("Moved" in more)
    columns |= more if in_one_table else {}
    notes = {
        f"Each player's best {season.best_nights} count.": season.best_nights,
        since: since and in_one_table,
        f"These could not be read, and are not counted: {', '.join(season.unread)}.": season.unread,
    }
    counted = [
        (
            night.date,
            len(night.places),
            ", ".join(each.name for each in night.places if each.place == 1) or "Not finished",
        )
        for night in season.nights
    ]
    found = [
        Section(
            title,
            list(columns),
            list(zip(*columns.values(), strict=True)),
            note=" ".join(text for text, applies in notes.items() if applies),
        ),
        Section("Nights counted", ("Date", "Placed", "Winner"), counted),
    ]
    if left_out := [(night.date, why) for night, why in season.left_out]:
        note = "To finish a night or put it back, see All nights at the desk."
        found.append(Section("Nights not counted", ("Date", "Why"), left_out, note=note))
    if more and not in_one_table:
        rows = list(zip(columns["Player"], *more.values(), strict=True))
        found.append(Section("More about each player", ("Player", *more), rows, note=since))
    starts = range(0, len(standings.nights), _NIGHTS_IN_A_TABLE)
    return found + [_by_night(standings, start) for start in starts]


def _by_night(standings: Standings, start: int) -> Section:
    span = slice(start, start + _NIGHTS_IN_A_TABLE)
    nights, cells, note = standings.nights[span], dict[str, list[Cell]](), ""
    for column, played in enumerate(standings.played[span]):
        for player, result in played:
            row = cells.setdefault(player.id, [None] * len(nights))
            row[column] = result.shown if result.dropped else result.points
            note = "A night in brackets is dropped." if result.dropped else note
    rows = [(each.name, *cells[each.id]) for each in standings.players if each.id in cells]
    which = f", {start + 1} to {start + len(nights)}" * (len(standings.nights) > _NIGHTS_IN_A_TABLE)
    return Section(f"Points by night{which}", ("Player", *(each.date for each in nights)), rows, note=note)
