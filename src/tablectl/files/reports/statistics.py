"""How each player has played."""

from collections.abc import Iterable

from tablectl.files.reports.data import ReportData
from tablectl.files.reports.tables import Chips, Money, Row, Section
from tablectl.files.statistics import Figures, of_records


def of_night(data: ReportData) -> list[Section]:
    net = Money if data.house.features.ledger else Chips
    return [section("By player", "Player", of_records(data.hands).items(), net)]


def section(
    title: str,
    first: str,
    rows: Iterable[tuple[str, Figures]],
    net: type[Chips] | None,
    total: Figures | None = None,
) -> Section:
    """With no `net`, who won and lost is left out."""

    def row(name: str, each: Figures) -> Row:
        shares = (round(100 * count / each.hands) for count in (each.vpip, each.pfr, each.showdowns))
        return (name, each.hands, *shares, *([net(each.net)] if net else []))

    listed = [row(*each) for each in (rows if net or total else sorted(rows))]
    note = (
        "Of the hands dealt to a player, VPIP is how often they called or raised before the flop, "
        "PFR how often they raised, and SD how often they reached a showdown."
    )
    note += " Net is in chips." * (net is Chips)
    return Section(
        title,
        (
            first,
            "Hands",
            "VPIP %",
            "PFR %",
            "SD %",
            *(["Net"] if net else []),
        ),
        listed,
        row("In all", total) if total else (),
        note if listed else "No hand has been played to its end at a table whose box tracks the bets.",
    )
