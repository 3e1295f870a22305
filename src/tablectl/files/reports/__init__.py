"""A night's reports. Each is built once as plain tables, and then written as CSV or as a page to print."""

from collections.abc import Callable
from typing import NamedTuple

from tablectl.files.reports import money, people, play, season, statistics, structure
from tablectl.files.reports.data import ReportData
from tablectl.files.reports.tables import Report, Section


class Kind(NamedTuple):
    title: str
    about: str
    sections: Callable[[ReportData], list[Section]]
    applies: Callable[[ReportData], bool] = lambda data: True
    # Printed before play and pinned up, so it fits one page, and is never “Not finished”.
    notice: bool = False


KINDS = {
    "results": Kind(
        "Results",
        "Places, prizes and points",
        people.results,
        lambda data: not data.event.ledger,
    ),
    "cash": Kind(
        "Cash sheet",
        "Tickets, re-buys, who took the cash, and where it went",
        money.cash_sheet,
        lambda data: not data.event.ledger,
    ),
    "ledger": Kind(
        "Ledger",
        "What each player bought and won, and who pays whom",
        money.club_ledger,
        lambda data: bool(data.event.ledger),
    ),
    "seating": Kind("Seating", "By name and by table", people.seating),
    "chips": Kind("Chip ledger", "Every chip that entered or left play", play.chip_ledger),
    "rulings": Kind("Rulings", "With warnings and penalties", play.rulings),
    "certificates": Kind(
        "Certificates",
        "Who won one here, and all that are held for the grand final",
        people.certificates,
        lambda data: data.house.features.contests or bool(data.event.certificates),
    ),
    "season": Kind(
        "Season table",
        "Points from tonight and the season's earlier nights",
        season.season_table,
        lambda data: data.house.league.points != "none",
    ),
    "structure": Kind("Structure", "Levels, chips and prizes, on one page", structure.structure, notice=True),
    "statistics": Kind(
        "Statistics",
        "How often each player played, raised and went to a showdown",
        statistics.of_night,
        lambda data: not data.house.features.contests,
    ),
}


def available(data: ReportData) -> dict[str, Kind]:
    """Those that this kind of night has."""
    return {name: kind for name, kind in KINDS.items() if kind.applies(data)}


def report(name: str, data: ReportData) -> Report:
    event, notice = data.event, KINDS[name].notice
    state = "" if notice else "Final" if event.finished else "Not finished"
    return Report(
        title=KINDS[name].title,
        event=event.title,
        date=data.date,
        licence=event.licence,
        state=event.called_off.capitalize() or state,
        currency=event.currency,
        sections=KINDS[name].sections(data),
        one_page=notice,
    )
