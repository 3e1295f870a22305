"""What a house would pay, and the points it would give, for a field that the director imagines."""

from itertools import groupby
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from tablectl.model.houses import wording
from tablectl.model.houses.payouts import payouts_of
from tablectl.model.houses.settings import House
from tablectl.rules.floor.points import points_for
from tablectl.web.forms import Form
from tablectl.web.rendering import Page, render
from tablectl.web.setup import extras
from tablectl.web.setup.catalogue import Setting
from tablectl.web.setup.settings_form import SettingsForm

MOST = 2000
# With no limit, a typing slip would draw thousands of rows on a phone.
_MOST_ROWS = 20
COUNTS = {"players": "Players", "reentries": "Re-entries", "rebuys": "Re-buys", "addons": "Add-ons"}
SECTIONS = ("prizes", "bounty", "addon", "entry", "rebuys", "league")


class Row(NamedTuple):
    first: int
    last: int
    prize: str
    points: str


class Preview(NamedTuple):
    brief: str
    sums: list[tuple[str, str]]
    rows: list[Row]
    notes: list[str]


class Layout(NamedTuple):
    plain: list[Setting]
    folds: list[extras.Extra]
    unused: list[str]
    # The name, label and text of each number that the preview asks for. Empty if there is no preview.
    counts: list[tuple[str, str, str]]


def layout(form: SettingsForm, folds: list[extras.Extra], has_figures: bool, players: int = 0) -> Layout:
    folded = [setting for each in folds for setting in each.settings]
    typed = {"try:players": str(players if players > 1 else form.base.seats)} | form.tried
    counts = [(f"try:{name}", label, typed.get(f"try:{name}", "0")) for name, label in COUNTS.items()]
    plain = [each for each in form.settings if each not in folded]
    return Layout(plain, folds, _unused(form, form.base), counts * has_figures)


def _unused(form: SettingsForm, house: House) -> list[str]:
    return extras.unused(form) + [f"try:{name}" for name in COUNTS if name not in _asked(house)]


def reply(request: Request, settings_form: SettingsForm, form: Form) -> Response:
    """For a form that is still being typed. It changes nothing."""
    house, counts, shown = settings_form.house(), {}, None
    for name in _asked(house or settings_form.base) if settings_form.tried else ():
        text, least = form.optional(f"try:{name}") or "0", int(name == "players")
        if text.isascii() and text.isdecimal() and len(text) < 9 and least <= int(text) <= MOST:
            counts[name] = int(text)
        else:
            settings_form.errors[f"try:{name}"] = f"Give a whole number from {least} to {MOST:,}."
    if house and counts and not settings_form.errors:
        shown = preview(house, **counts)
    fault = next(iter(settings_form.errors.values()), "")
    return JSONResponse(
        {
            "html": render(request, Page("setup/preview.html", preview=shown)),
            "brief": shown.brief if shown else fault,
            "errors": settings_form.errors,
            "unused": _unused(settings_form, house or settings_form.base),
            "on": [each.label for each in extras.EXTRAS if each.is_on(settings_form)],
        }
    )


def _asked(house: House) -> list[str]:
    sold = True, house.entry.reentries, house.rebuys.chips, house.addon.chips
    return [name for name, is_sold in zip(COUNTS, sold, strict=True) if is_sold]


def preview(house: House, players: int, reentries: int = 0, rebuys: int = 0, addons: int = 0) -> Preview:
    rules, entries = house.prizes, players + reentries
    taken = entries * rules.entry + rebuys * house.rebuys.price + addons * house.addon.price
    fees, bounties = entries * rules.fee, entries * house.bounty.amount
    bonuses = house.high_hand.bonus * (house.rounds.count if house.features.rounds else 1)
    takings = taken - fees - bounties
    paid = payouts_of(rules, takings - bonuses * (house.high_hand.paid_from == "purse"), entries)
    pool = sum(paid.prizes)
    rest = takings + paid.shortfall - bonuses - pool
    amounts = {
        "Money in": taken,
        "The organiser adds": paid.shortfall + max(0, -rest),
        "The house's fees": fees,
        "Bounties": bounties,
        "High hands": bonuses,
        "The organiser keeps": max(0, rest),
        "Prize pool": pool,
    }
    sums = [(label, wording.money(house, n)) for label, n in amounts.items() if n or label == "Prize pool"]

    prizes = list(paid.prizes[:players])
    prizes[:1] = [first + sum(paid.prizes[players:]) for first in prizes[:1]]
    places, faults = [], list[str]()
    for place in range(1, players + 1):
        prize = wording.money(house, prizes[place - 1]) if place <= len(prizes) else ""
        # T6: everyone who wins a seat takes first place.
        placed = 1 if place <= paid.seats else place
        points = points_for(house, placed, players, entries=entries, pool=pool, faults=faults)
        seat = "A seat, " * (place <= paid.seats and prizes[place - 1] == rules.seat_value)
        places.append((seat + prize, "" if points is None else f"{points:,.2f}".rstrip("0").rstrip(".")))
    rows: list[Row] = []
    for (prize, worth), same in groupby(places):
        first = rows[-1].last + 1 if rows else 1
        rows.append(Row(first, first + len(list(same)) - 1, prize, worth))
    rows = [row for row in rows if row.prize or row.points]
    if len(rows) > _MOST_ROWS:
        last_paid = [row for row in rows[_MOST_ROWS - 2 : -1] if row.prize][-1:]
        rows = [*rows[: _MOST_ROWS - 2], *last_paid, rows[-1]]

    formula = house.league.formula * (house.league.points == "formula")
    notes = {
        **dict.fromkeys(faults[:1], True),
        "These points are for a player with no knockouts or re-buys.": "knockouts" in formula
        or "rebuys" in formula,
        "Everyone would win a seat. Check the value of a seat.": paid.seats >= players > 1,
        "That does not buy one seat, so the winner takes the money.": rules.seat_value and not paid.seats,
        "No row of shares is for so few, so nobody wins.": takings > 0 and rules.shares and not pool,
    }
    won = f"{paid.seats} seat{'s' * (paid.seats > 1)}" if paid.seats else f"{len(prizes)} paid"
    brief = [f"pool {wording.money(house, pool)}", won] if pool else ["no prizes"]
    brief += [f"1st {places[0][0]}"] if pool and not paid.seats else []
    brief += [f"you add {wording.money(house, paid.shortfall)}"] * bool(paid.shortfall)
    brief += [f"{places[0][1]} points to win"] * bool(places[0][1])
    return Preview(
        f"{players:,} player{'s' * (players > 1)}: {', '.join(brief)}",
        sums,
        rows,
        [text for text, applies in notes.items() if applies],
    )
