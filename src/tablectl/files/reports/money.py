"""The reports about money: the cash sheet for a licence, and a cash game's ledger."""

from tablectl.files.reports import bounties
from tablectl.files.reports.data import ReportData
from tablectl.files.reports.tables import Money, Row, Section
from tablectl.model.desk_views import ReceiptView
from tablectl.model.ledger_views import CashBoxView
from tablectl.model.money import TITLES
from tablectl.rules.purchases import KINDS

_NOBODY = "not recorded"
_FATES = {"": "", "refunded": "Refunded", "carried": "Carried to the new date"}


def cash_sheet(data: ReportData) -> list[Section]:
    desk, event = data.desk, data.event
    money, bought = desk.money, _purchases(data)
    taken = Money(money.entries + money.purchases)
    came = [("Tickets", money.tickets, Money(money.entries))]
    came += [(title, len(sales), _total(sales)) for title, sales in bought.items()]
    shares = {
        "Prizes": money.prizes,
        "Bounties": money.bounties,
        "High hands": money.bonuses,
        "House's fees": money.fees,
    }
    went = [(name, Money(amount)) for name, amount in shares.items() if amount or name == "Prizes"]
    went.append(("Organiser's share", Money(money.organiser)))
    went += [("Less what the organiser adds for the guarantee", Money(-money.shortfall))] * bool(
        money.shortfall
    )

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
        _takers(data),
        Section(
            "Prizes", ("Place", "Player", "Prize", "Signature"), prizes, (None, "Total", Money(paid), "")
        ),
        *bounties.to_pay(event.bounties),
        *bounties.knockouts(event.bounties),
        *(
            Section(
                title,
                ("Time", "Player", "Taken by", "Amount"),
                [(each.time, each.name, each.taken_by or _NOBODY, Money(each.amount)) for each in sales],
                ("Total", "", "", _total(sales)),
            )
            for title, sales in bought.items()
        ),
        Section(
            "Tickets",
            ("Ticket", "Holder", "Taken by", "Paid", "Notes"),
            tickets,
            (None, "Total", "", Money(money.entries), ""),
        ),
    ]


def _purchases(data: ReportData) -> dict[str, list[ReceiptView]]:
    """Under each kind's heading. Every sheet has the re-buys' lines, since a licence form asks for them."""
    kinds = {"rebuy", *(each.kind for each in data.desk.receipts)}
    headings: dict[str, str] = {"reentry": "Re-entries"}
    headings.update((kind, f"{TITLES[kind]}s") for kind in KINDS)
    return {
        heading: [each for each in data.desk.receipts if each.kind == kind]
        for kind, heading in headings.items()
        if kind in kinds
    }


def _total(sales: list[ReceiptView]) -> Money:
    return Money(sum(each.amount for each in sales))


def _takers(data: ReportData) -> Section:
    columns = {
        "Tickets": [(each.taken_by, each.paid) for each in data.desk.players if each.fate != "refunded"]
    }
    columns |= {
        title: [(each.taken_by, each.amount) for each in sales] for title, sales in _purchases(data).items()
    }
    rows: list[Row] = []
    for taker in sorted({by for sales in columns.values() for by, _ in sales}):
        own = [[amount for by, amount in sales if by == taker] for sales in columns.values()]
        rows.append((taker or _NOBODY, *map(len, own), Money(sum(map(sum, own)))))
    return Section("Who took the cash", ("Taken by", *columns, "To hand in"), rows)


def _cash_box(box: CashBoxView) -> Section:
    amounts = {"Taken": box.taken, "Cashed out already": box.paid_out, "It should hold": box.due}
    if box.counted is not None:
        amounts |= {"Counted": box.counted, "Over, or short (should be 0)": box.over}
    amounts["Left once everyone is paid"] = box.house_keeps
    rows: list[Row] = [(what, Money(amount)) for what, amount in amounts.items()]
    return Section(
        "Cash box", ("What", "Amount"), rows, note="It has not been counted." * (box.counted is None)
    )


def club_ledger(data: ReportData) -> list[Section]:
    ledger = data.event.ledger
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
            [
                ("Rake", Money(ledger.rake)),
                *[("Tips", Money(ledger.tips))] * bool(ledger.tips),
                ("Counted, less bought (should be 0)", Money(ledger.gap)),
            ],
        ),
        *([_cash_box(ledger.cash_box)] if ledger.cash_box else []),
        Section(
            "Who pays whom",
            ("From", "To", "Amount"),
            [
                (each.payer or "The house", each.payee or "the house", Money(each.amount))
                for each in ledger.payments
            ],
            note="" if data.event.finished else "Payments are worked out once the night is finished.",
        ),
        Section(
            "Receipts",
            ("Time", "Player", "What", "Handled by", "Amount"),
            [(r.time, r.name, r.kind, r.taken_by or _NOBODY, Money(r.amount)) for r in data.desk.receipts],
        ),
    ]
