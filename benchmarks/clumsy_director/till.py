"""The cash that changed hands, kept from the forms that were accepted, and checked against the reports."""

from collections import Counter
from decimal import Decimal, InvalidOperation
from typing import NamedTuple

from benchmarks.clumsy_dealer.accounting import Unaccounted
from tablectl.files.reports.data import ReportData
from tablectl.files.reports.money import cash_sheet, club_ledger
from tablectl.files.reports.tables import Money
from tablectl.model.houses.settings import House
from tablectl.model.names import likeness
from tablectl.rules.night import Night, desk_view, history_view, public_view
from tablectl.rules.night.desk import last_gesture


class Sale(NamedTuple):
    # By which History knows it.
    number: int
    ticket: int
    kind: str
    amount: int
    refunded: bool = False


class Till:
    """From the night it takes only the numbers of tickets and of History's lines, and never an amount."""

    def __init__(self, house: House) -> None:
        self._house = house
        self.sales: tuple[Sale, ...] = ()
        # What the Undo button said after each action, and the sales before that action.
        self.earlier: tuple[tuple[str, tuple[Sale, ...]], ...] = ()

    def note(self, action: str, form: dict[str, str], before: Night, after: Night, again: bool) -> None:
        """No cash changes hands for a form that was taken, and is sent `again`."""
        had = self.sales
        if action == "undo":
            index = max(n for n, (what, _) in enumerate(self.earlier) if what == form["what"])
            self.sales, self.earlier = had if again else self.earlier[index][1], self.earlier[:index]
            return
        self.sales = had if again else tuple(self._after(action, form, before, after))
        if after.desk_steps and after.desk_steps is not before.desk_steps:
            self.earlier += ((last_gesture(after), had),)

    def _after(self, action: str, form: dict[str, str], before: Night, after: Night) -> list[Sale]:
        house, sales, name = self._house, list(self.sales), form.get("name", "")

        def sold(kind: str, amount: int, ticket: int | None = None) -> Sale:
            ticket = ticket or _ticket(after, name)
            holder = next(each.name for each in desk_view(after).players if each.ticket == ticket)
            numbers = [e.number for e in history_view(after) if (e.kind, e.name) == (kind, holder)]
            if amount and not numbers:
                raise Unaccounted(f"History has no {kind} for {holder}")
            return Sale(max(numbers, default=-1), ticket, kind, amount)

        match action, form.get("kind"), house.features.ledger:
            case "check-in", _, True:
                typed = form["chips"].strip()
                return [*sales, sold("buy-in", _typed(typed) if typed else house.chips.stack)]
            case "rebuy", _, True:
                return [*sales, sold("rebuy", _typed(form["chips"]))]
            case "tip", _, _:
                return [*sales, sold("tip", _typed(form["chips"]))]
            case "sell", _, _:
                return [*sales, sold("ticket", house.prizes.entry)]
            case "reenter", _, _:
                return [*sales, sold("reentry", house.prizes.entry)]
            case "rebuy" | "add-on", kind, _:
                return [*sales, sold(kind, (house.addon if kind == "addon" else house.rebuys).price)]
            case "add-ons", _, _:
                return sales + [sold("addon", house.addon.price, int(n)) for n in form["tickets"].split()]
            case "settle", _, _:
                theirs = _ticket(before, name), "ticket"
                refunded = form["fate"] == "refunded"
                return [e._replace(refunded=refunded) if (e.ticket, e.kind) == theirs else e for e in sales]
            case ("strike", _, _) | ("void", "ticket", _) | ("void", "check-in", True):
                return [each for each in sales if each.ticket != _ticket(before, name)]
            case "unseat", _, _:
                return _unseated(sales, _ticket(before, name), before)
            case "void", "check-in", _:
                return [e for e in sales if e.ticket != _ticket(before, name) or e.kind == "ticket"]
            case "void" | "correct", kind, _:
                for sale in sales:
                    if (sale.kind, sale.number) == (kind, int(form["number"])):
                        return (
                            _voided(sales, sale) if action == "void" else _mended(sales, sale, form, before)
                        )
        return sales

    def check(self, night: Night) -> None:
        (self._check_ledger if self._house.features.ledger else self._check_cash_sheet)(night)

    def _check_cash_sheet(self, night: Night) -> None:
        sheet, event, house = _sheet(night, cash_sheet), public_view(night).event, self._house
        kept = [each for each in self.sales if not each.refunded]
        taken, went = sum(each.amount for each in kept), dict(sheet["Where it goes"])
        _equal("The cash taken", sum(row[-1] for row in sheet["Cash taken"]), taken)
        _equal("Who took the cash", sum(row[-1] for row in sheet.get("Who took the cash", [])), taken)
        _equal("Where it goes", sum(went.values()), taken)
        entries = [each.amount for each in kept if each.kind in ("ticket", "reentry")]
        if all(amount >= house.prizes.fee + house.bounty.amount for amount in entries):
            _equal("The fees", went.get("House's fees", 0), len(entries) * house.prizes.fee)
            _equal("The bounties", went.get("Bounties", 0), len(entries) * house.bounty.amount)
        bounties = [row[1] for row in sheet.get("Bounties", [])]
        _equal("Who has the bounties", sum(bounties), went.get("Bounties", 0))
        if min([*bounties, went["Prizes"], *(each.prize for each in event.places)]) < 0:
            raise Unaccounted(f"Something is paid less than nothing: {went}")
        if event.finished and event.places:
            _equal("The prizes paid", sum(each.prize for each in event.places), went["Prizes"])

    def _check_ledger(self, night: Night) -> None:
        sheet, bought = _sheet(night, club_ledger), Counter[str]()
        names = {each.ticket: each.name for each in desk_view(night).players}
        for each in self.sales:
            bought[names.get(each.ticket, "nobody")] += each.amount * (each.kind != "tip")
        checks, accounts = dict(sheet["Checks"]), sheet["Accounts"]
        gap, tips = checks["Counted, less bought (should be 0)"], checks.get("Tips", 0)
        _equal("What each bought", +Counter({row[0]: row[1] for row in accounts}), +bought)
        _equal("The tips", tips, sum(each.amount for each in self.sales if each.kind == "tip"))
        held = sum(row[2] + row[3] for row in accounts) + checks["Rake"] + tips
        _equal("The chips, less the gap that is shown", held - gap, bought.total())
        if night.floor.directives.finished and not gap:
            got = Counter[str]()
            for payer, payee, amount in sheet["Who pays whom"]:
                got.update({payer: -amount, payee: amount})
            for name, paid, cashed_out, stack, _, owed, *_ in accounts:
                due = stack + owed + (0 if self._house.cash.bank else cashed_out - paid)
                _equal(f"The payments of {name}", got[name], due)


def _voided(sales: list[Sale], sale: Sale) -> list[Sale]:
    """With a re-entry goes all that was bought after it."""
    whole = sale.kind == "reentry"
    return [
        e for e in sales if e != sale and not (whole and e.ticket == sale.ticket and e.number > sale.number)
    ]


def _unseated(sales: list[Sale], ticket: int, night: Night) -> list[Sale]:
    """A re-entry is handed back, unless its chips have been lost. Whoever has bought more is not unseated."""
    again = [each for each in sales if (each.ticket, each.kind) == (ticket, "reentry")]
    lost = any((each.ticket, each.status) == (ticket, "deciding") for each in desk_view(night).players)
    return [each for each in sales if lost or each not in again[-1:]]


def _mended(sales: list[Sale], sale: Sale, form: dict[str, str], night: Night) -> list[Sale]:
    amount, really = form.get("amount", "").strip(), form.get("really", "").strip()
    new = sale._replace(
        amount=_typed(amount) if amount else sale.amount,
        ticket=_ticket(night, really) if really else sale.ticket,
    )
    return [new if each == sale else each for each in sales]


def _ticket(night: Night, name: str) -> int:
    tickets = {each.name: each.ticket for each in desk_view(night).players}
    alike = [ticket for each, ticket in tickets.items() if likeness(each) == likeness(name)]
    if not alike:
        raise Unaccounted(f"The desk took a form for {name}, who has no ticket")
    return tickets.get(name.strip(), alike[0])


def _typed(text: str) -> int:
    try:
        return int(Decimal(text.replace(",", "")) * 100)
    except InvalidOperation:
        raise Unaccounted(f"The desk took {text!r} as an amount") from None


def _sheet(night: Night, report) -> dict[str, list[list]]:
    return {
        section.title: [
            [c.hundredths if isinstance(c, Money) else c for c in row if isinstance(c, str | Money)]
            for row in section.rows
        ]
        for section in report(ReportData(night, ""))
    }


def _equal(what: str, reported: object, kept: object) -> None:
    if reported != kept:
        raise Unaccounted(f"{what}: {reported} in the report, against {kept}")
