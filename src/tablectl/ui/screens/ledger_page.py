"""The cash ledger, and at the close who pays whom. Both screens show it."""

from tablectl.model.amounts import say
from tablectl.model.ledger_views import AccountView, LedgerView
from tablectl.model.views import EventView
from tablectl.ui.screens import theme, words
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect

_HEADINGS = ("IN", "OUT", "CHIPS", "SIDE", "NET")
_ROW = 62


def draw(screen: Canvas, box: Rect, event: EventView, ledger: LedgerView) -> None:
    accounts = sorted(ledger.accounts, key=lambda account: -account.net)
    heights = [(len(accounts) + 2) * _ROW, (len(ledger.payments) + 1) * _ROW if ledger.payments else 0]
    if not ledger.payments:
        canvas = screen.within(box, 900, heights[0])
        sheet = payments = canvas.box
    elif box.w > box.h:
        canvas = screen.within(box, 1600, max(heights))
        sheet, payments = canvas.box.split_left(canvas.box.w * 0.58, 36)
    else:
        canvas = screen.within(box, 900, sum(heights))
        sheet, payments = canvas.box.split_top(heights[0])
    _row(canvas, sheet.band(0, _ROW), "LEDGER", _HEADINGS, 26, theme.SKY, theme.SKY)
    for index, account in enumerate(accounts, 1):
        row = sheet.band(index * _ROW, _ROW - 6)
        canvas.fill(row, theme.PANEL, 10)
        net = theme.GREEN if account.net > 0 else theme.CORAL if account.net else theme.SOFT
        _row(canvas, row, account.name, _figures(account), 34, theme.WHITE, net)
    notes = words.joined(
        f"Rake {words.money(event, ledger.rake)}" if ledger.rake else "",
        f"Tips {words.money(event, ledger.tips)}" if ledger.tips else "",
        words.cash_box(event, ledger.cash_box) if ledger.cash_box else "",
        f"The count is {words.money(event, abs(ledger.gap))} {'over' if ledger.gap > 0 else 'short'}"
        if ledger.gap
        else "",
        *(f"{each.name} {'is owed' if each.owed > 0 else 'owes'} {say(abs(each.owed))}"
          for each in accounts if each.owed and not ledger.payments),
    )  # fmt: skip
    canvas.paragraph(notes, sheet.band(heights[0] - _ROW, _ROW).inset(16), 32, theme.AMBER, bold=True)
    if ledger.payments:
        canvas.text("WHO PAYS WHOM", payments.band(0, _ROW).inset(16), 26, theme.GOLD)
    for index, payment in enumerate(ledger.payments, 1):
        row = payments.band(index * _ROW, _ROW - 6)
        canvas.fill(row, theme.RAISED, 10)
        who, amount = row.inset(16).split_left(row.w - 180, 8)
        canvas.text(words.money(event, payment.amount), amount, 36, theme.GOLD, "right", least=0.3)
        payer, rest = who.split_left(who.w / 2 - 36)
        verb, payee = rest.split_left(72)
        canvas.text(payment.payer or "The house", payer, 32, least=0.65)
        canvas.text("pays", verb, 22, theme.SOFT, "centre", bold=False)
        canvas.text(payment.payee or "the house", payee, 32, least=0.65)


def _figures(account: AccountView) -> tuple[str, ...]:
    side = account.bounties + account.jackpot
    return (
        say(account.bought),
        say(account.cashed_out) if account.cashed_out else "–",
        "–" if account.stack is None else say(account.stack),
        words.signed(side) if side else "–",
        words.signed(account.net),
    )


def _row(
    canvas: Canvas,
    row: Rect,
    name: str,
    figures: tuple[str, ...],
    size: float,
    ink: theme.Colour,
    net: theme.Colour,
) -> None:
    left, right = row.inset(16).split_left(row.w * 0.32, 8)
    canvas.text(name, left, size, ink, least=0.65)
    for index, cell in enumerate(right.columns(len(figures), 10)):
        last = index == len(figures) - 1
        canvas.text(figures[index], cell, size, net if last else theme.SOFT, "right", bold=last, least=0.3)
