"""A night's reports. Each is built once as plain tables, and then written as CSV or as a page to print."""

from collections.abc import Callable
from typing import NamedTuple

from tablectl.files.reports import money, people, play
from tablectl.files.reports.data import ReportData
from tablectl.files.reports.tables import Report, Section


class Kind(NamedTuple):
    title: str
    about: str
    sections: Callable[[ReportData], list[Section]]
    applies: Callable[[ReportData], bool] = lambda report_data: True


KINDS = {
    "results": Kind(
        "Results",
        "Places, prizes and points",
        people.results,
        lambda report_data: not report_data.event.ledger,
    ),
    "cash": Kind(
        "Cash sheet",
        "Tickets, re-buys, who took the cash, and where it went",
        money.cash_sheet,
        lambda report_data: not report_data.event.ledger,
    ),
    "ledger": Kind(
        "Ledger",
        "What each player bought and won, and who pays whom",
        money.club_ledger,
        lambda report_data: bool(report_data.event.ledger),
    ),
    "seating": Kind("Seating", "By name and by table", people.seating),
    "chips": Kind("Chip ledger", "Every chip that entered or left play", play.chip_ledger),
    "rulings": Kind("Rulings", "With warnings and penalties", play.rulings),
    "certificates": Kind(
        "Certificates",
        "Who won one here, and all that are held for the grand final",
        people.certificates,
        lambda report_data: report_data.house.format == "blackjack" or bool(report_data.event.certificates),
    ),
    "season": Kind(
        "Season table",
        "Points from tonight and the season's earlier nights",
        people.season_table,
        lambda report_data: report_data.house.league.points != "none",
    ),
}


def available(report_data: ReportData) -> dict[str, Kind]:
    """Those that this kind of night has."""
    return {name: kind for name, kind in KINDS.items() if kind.applies(report_data)}


def report(name: str, report_data: ReportData) -> Report:
    event = report_data.event
    return Report(
        title=KINDS[name].title,
        event=event.title,
        date=report_data.date,
        licence=event.licence,
        state=event.called_off.capitalize() or ("Final" if event.finished else "Not finished"),
        currency=event.currency,
        sections=KINDS[name].sections(report_data),
    )
