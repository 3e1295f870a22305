"""A tournament's bounties, for the cash sheet and the results (T3, T4)."""

from tablectl.files.reports.tables import Money, Row, Section
from tablectl.model.bounty_views import BountiesView


def to_pay(bounties: BountiesView) -> list[Section]:
    """Its total is the bounty part of the entries, at any time of the night."""
    if not bounties.sold:
        return []
    rows: list[Row] = [
        (name, bounties.knockouts.get(name, 0), Money(won), "") for name, won in bounties.won.items()
    ]
    if left := bounties.sold - sum(bounties.won.values()):
        rows.append(("Not yet won", None, Money(left), ""))
    columns = ("Player", "Knockouts", "Won", "Signature")
    return [Section("Bounties", columns, rows, ("Total", None, Money(bounties.sold), ""))]


def knockouts(bounties: BountiesView) -> list[Section]:
    rows: list[Row] = [
        (each.name, ", ".join(each.paid) or "Nobody named", Money(each.head), Money(sum(each.paid.values())))
        for each in bounties.taken
    ]
    note = "At the finish, those still in keep their own bounty, and first place gets any that is unclaimed."
    columns = ("Player", "Knocked out by", "On their head", "Paid out")
    return [Section("Knockouts", columns, rows, note=note)] if rows and bounties.sold else []
