"""The reports about money: the cash sheet for a licence, and a cash game's ledger."""

from tablectl.files.reports.data import ReportData
from tablectl.files.reports.tables import Money, Row, Section

_NOBODY = "not recorded"
_FATES = {"": "", "refunded": "Refunded", "carried": "Carried to the new date"}


def cash_sheet(report_data: ReportData) -> list[Section]:
    desk, event = report_data.desk, report_data.event
    money, rebuys = desk.money, [each for each in desk.receipts if each.kind == "rebuy"]
    taken = Money(money.entries + money.rebuys)
    came = [("Tickets", money.tickets, Money(money.entries)), ("Re-buys", len(rebuys), Money(money.rebuys))]
    shares = {"Prizes": money.prizes, "High hands": money.bonuses, "House's fees": money.fees}
    went = [(name, Money(amount)) for name, amount in shares.items() if amount or name == "Prizes"]
    went.append(("Organiser's share", Money(money.organiser)))

    prizes: list[Row] = [
        (each.place, each.name, Money(each.prize), "") for each in event.places if each.prize
    ]
    prizes += [(None, f"{name} (high hand)", Money(won), "") for name, won in event.bonuses.items()]
    paid = sum(each.prize for each in event.places) + sum(event.bonuses.values())

    tickets = [
        (
            each.ticket,
            each.name,
            each.taken_by or _NOBODY,
            Money(0 if each.fate == "refunded" else each.paid),
            ". ".join(
                filter(
                    None,
                    (
                        each.bought_by and f"Bought by {each.bought_by}",
                        ", ".join(each.passed_from) and f"Transferred from {', '.join(each.passed_from)}",
                        _FATES[each.fate],
                    ),
                )
            ),
        )
        for each in desk.players
    ]
    return [
        Section("Cash taken", ("From", "Number", "Amount"), came, ("Total", None, taken)),
        Section("Where it goes", ("To", "Amount"), went, ("Total", taken)),
        _takers(report_data),
        Section(
            "Prizes", ("Place", "Player", "Prize", "Signature"), prizes, (None, "Total", Money(paid), "")
        ),
        Section(
            "Re-buys",
            ("Time", "Player", "Taken by", "Amount"),
            [(each.time, each.name, each.taken_by or _NOBODY, Money(each.amount)) for each in rebuys],
            ("Total", "", "", Money(money.rebuys)),
        ),
        Section(
            "Tickets",
            ("Ticket", "Holder", "Taken by", "Paid", "Notes"),
            tickets,
            (None, "Total", "", Money(money.entries), ""),
        ),
    ]


def _takers(report_data: ReportData) -> Section:
    desk, rows = report_data.desk, []
    tickets = [(each.taken_by, each.paid) for each in desk.players if each.fate != "refunded"]
    rebuys = [(each.taken_by, each.amount) for each in desk.receipts if each.kind == "rebuy"]
    for taker in sorted({by for by, _ in tickets + rebuys}):
        sold, own = ([amount for by, amount in sales if by == taker] for sales in (tickets, rebuys))
        rows.append((taker or _NOBODY, len(sold), len(own), Money(sum(sold + own))))
    return Section("Who took the cash", ("Taken by", "Tickets", "Re-buys", "To hand in"), rows)


def club_ledger(report_data: ReportData) -> list[Section]:
    ledger = report_data.event.ledger
    assert ledger
    amounts = [
        (each.bought, each.cashed_out, each.stack or 0, each.bounties, each.owed, each.jackpot, each.net)
        for each in ledger.accounts
    ]
    return [
        Section(
            "Accounts",
            ("Player", "Bought", "Cashed out", "Stack", "Bounties", "Not in chips", "Jackpot", "Net"),
            [(each.name, *map(Money, row)) for each, row in zip(ledger.accounts, amounts, strict=True)],
            ("Total", *(Money(sum(column)) for column in zip(*amounts, strict=True))),
        ),
        Section(
            "Checks",
            ("What", "Amount"),
            [("Rake", Money(ledger.rake)), ("Counted, less bought (should be 0)", Money(ledger.gap))],
        ),
        Section(
            "Who pays whom",
            ("From", "To", "Amount"),
            [(each.payer, each.payee or "the house", Money(each.amount)) for each in ledger.payments],
            note="" if report_data.event.finished else "Payments are worked out once the night is finished.",
        ),
        Section(
            "Receipts",
            ("Time", "Player", "What", "Handled by", "Amount"),
            [
                (r.time, r.name, r.kind, r.taken_by or _NOBODY, Money(r.amount))
                for r in report_data.desk.receipts
            ],
        ),
    ]
