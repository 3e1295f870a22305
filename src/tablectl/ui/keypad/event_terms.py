"""Changing what a night costs and pays, before it opens. Each flow is given a house, and returns another.

`usual` is the house as it was picked, by which a figure is judged to be a slip.
"""

from collections.abc import Callable
from math import gcd
from typing import NamedTuple

from msgspec.structs import replace

from tablectl.model.amounts import UNIT, round_up, say
from tablectl.model.houses import wording
from tablectl.model.houses.settings import House, Shares
from tablectl.model.keys import Key
from tablectl.ui.keypad.display import Choice
from tablectl.ui.keypad.questions import NUMBERED, Flow, GoBack, ask_digits, choose, confirm

# As for a buy-in during play (M10).
_FAR = 5
# Where the usual figure is nothing, there is none to compare with.
_LARGE = 100 * UNIT
_SPLITS = {
    "The winner takes all": (100,),
    "Two places: 65%, 35%": (65, 35),
    "Three places: 50%, 30%, 20%": (50, 30, 20),
}


class Term(NamedTuple):
    label: str
    change: Callable[[House, House], Flow[House]]


def terms(house: House, usual: House) -> list[Term]:
    """Which there are depends on `usual` alone, so no change moves another's number."""
    features = usual.features
    stakes = Term(f"Stakes: {wording.stakes(house)}", _stakes)
    if features.ledger:
        least = house.cash.least_buy_in
        return [
            stakes,
            Term(f"Usual buy-in: {wording.money(house, house.chips.stack)}", _usual_buy_in),
            Term(f"Least buy-in: {wording.money(house, least) if least else 'none'}", _least_buy_in),
        ]
    found = [
        Term(f"Buy-in: {wording.buy_in(house)}", _buy_in),
        Term(f"Stack: {say(wording.stack(house))} chips", _stack),
    ]
    if usual.levels[0].minutes and not features.contests:
        found.append(Term(f"{_period(house)}s: {wording.level_length(house)}", _minutes))
    ladder = wording.prize_ladder(house)
    shares = "by the number of players" if ladder[1:] else "shares of the takings" if ladder else "no money"
    if house.prizes.seat_value:
        shares = f"seats worth {wording.money(house, house.prizes.seat_value)}"
    elif house.prizes.paid_percent:
        shares = f"the top {house.prizes.paid_percent:g}%"
    found.append(Term(f"Prizes: {shares}", _prizes))
    found += [Term(f"Re-buy: {wording.rebuy(house)}", _rebuy)] * bool(usual.rebuys.chips)
    addon = wording.add_on(house).partition(", during")[0] if house.addon.chips else "None"
    found += [Term(f"Add-on: {addon}", _addon)] * bool(usual.addon.chips)
    found += [Term(f"Re-entries each: {house.entry.reentries or 'None'}", _reentry)] * bool(
        usual.entry.reentries
    )
    found += [Term(f"Bounty: {wording.bounty(house)}", _bounty)] * bool(usual.bounty.amount)
    return found + [stakes] * features.rounds


def prizes_in_full(house: House) -> str:
    """As far as a full table, since a small screen has no room for every size of field."""
    ladder = wording.prize_ladder(house)
    if len(ladder) == 1 and house.prizes.shares[0].players == 1:
        paid = [f"Places win {ladder[0][1]}."]
    else:
        fields = len({each.players for each in house.prizes.shares if each.players <= house.seats})
        paid = [f"{field} players: {shares}." for field, shares in ladder[: max(1, fields)]]
    return " ".join([*paid, *wording.other_prizes(house)])


def _period(house: House) -> str:
    return "Round" if house.features.rounds and len(house.levels) == 1 else "Level"


def _ask(
    title: str, now: int, usual: int, why_not: Callable[[int], str] = lambda _: "", *, whole: bool = False
) -> Flow[int]:
    """In hundredths. It stays open until the figure can be used, and one that looks wrong is confirmed."""
    endings = {Key.OK: f"Done (with nothing typed, {say(now)})"}
    endings |= {} if whole else {Key.MAX: "In hundredths: 25 is 0.25"}
    problem = ""
    while True:
        number, key = yield from ask_digits(
            title, f"{problem} Type it, then OK.".strip(), "{:,}".format, endings
        )
        amount = now if number is None else number * (UNIT if key is Key.OK else 1)
        if problem := why_not(amount):
            continue
        large = amount >= _FAR * usual if usual else amount >= _LARGE
        if number is None or not (large or 0 < amount * _FAR <= usual):
            return amount
        try:
            text = f"That is far {'more' if large else 'less'} than the usual {say(usual)}."
            yield from confirm(f"{title}: is {say(amount)} right?", text)
        except GoBack:
            continue
        return amount


def _in_chips(house: House, least: int = 0) -> Callable[[int], str]:
    chip = house.chips.smallest

    def why_not(amount: int) -> str:
        if amount < max(least, chip):
            return f"The least is {say(max(least, chip))}."
        return f"{say(amount)} cannot be made from chips of {say(chip)}." * bool(amount % chip)

    return why_not


def _buy_in(house: House, usual: House) -> Flow[House]:
    entry, fee = (yield from _ask("The buy-in", house.prizes.entry, usual.prizes.entry)), 0
    if entry and usual.prizes.fee:
        fee = yield from _ask(
            "The house's part of it",
            min(house.prizes.fee, entry),
            usual.prizes.fee,
            lambda fee: f"The buy-in is only {say(entry)}." * (fee > entry),
        )
    bounty = house.bounty
    if bounty.amount > entry - fee:
        amount = (yield from _ask_bounty(house, usual, entry - fee)) if entry > fee else 0
        bounty = replace(bounty, amount=amount)
    return replace(house, prizes=replace(house.prizes, entry=entry, fee=fee), bounty=bounty)


def _ask_bounty(house: House, usual: House, most: int) -> Flow[int]:
    return _ask(
        "The bounty (0 for none)",
        min(house.bounty.amount, most),
        usual.bounty.amount,
        lambda amount: f"It is part of the buy-in, so the most is {say(most)}." * (amount > most),
    )


def _bounty(house: House, usual: House) -> Flow[House]:
    amount = yield from _ask_bounty(house, usual, house.prizes.entry - house.prizes.fee)
    return replace(house, bounty=replace(house.bounty, amount=amount))


def _reentry(house: House, usual: House) -> Flow[House]:
    times = yield from _ask(
        "Re-entries for each player",
        house.entry.reentries * UNIT,
        usual.entry.reentries * UNIT,
        lambda amount: "The most is 99." * (amount > 99 * UNIT),
        whole=True,
    )
    return replace(house, entry=replace(house.entry, reentries=times // UNIT))


def _addon(house: House, usual: House) -> Flow[House]:
    payable, price = _in_chips(house), house.addon.price
    chips = yield from _ask(
        "Chips in the add-on (0 for none)",
        house.addon.chips,
        usual.addon.chips,
        lambda amount: payable(amount) if amount else "",
    )
    if chips:
        price = yield from _ask("The price of the add-on", price, usual.addon.price)
    return replace(house, addon=replace(house.addon, chips=chips, price=price))


def _stack(house: House, usual: House) -> Flow[House]:
    least = house.blackjack.minimums[0].bet if house.features.contests else house.levels[0].big
    stack = yield from _ask("The stack", wording.stack(house), wording.stack(usual), _in_chips(house, least))
    if house.features.contests and house.blackjack.grand_final:
        return replace(house, blackjack=replace(house.blackjack, grand_stack=stack))
    return replace(house, chips=replace(house.chips, stack=stack))


def _minutes(house: House, usual: House) -> Flow[House]:
    minutes = yield from _ask(
        f"Minutes in every {_period(house).lower()}",
        house.levels[0].minutes * UNIT,
        usual.levels[0].minutes * UNIT,
        lambda amount: "Give from 1 to 1,440 minutes." * (not 0 < amount <= 24 * 60 * UNIT),
        whole=True,
    )
    levels = (replace(level, minutes=level.minutes and minutes // UNIT) for level in house.levels)
    return replace(house, levels=tuple(levels))


def _rebuy(house: House, usual: House) -> Flow[House]:
    payable = _in_chips(house)
    chips = yield from _ask(
        "Chips in a re-buy (0 for no re-buys)",
        house.rebuys.chips,
        usual.rebuys.chips,
        lambda amount: payable(amount) if amount else "",
    )
    price = house.rebuys.price
    if chips:
        price = yield from _ask("The price of a re-buy", price, usual.rebuys.price)
    return replace(house, rebuys=replace(house.rebuys, chips=chips, price=price))


def _prizes(house: House, usual: House) -> Flow[House]:
    now, was = house.prizes, usual.prizes
    if was.seat_value:
        value = yield from _ask("The value of a seat", now.seat_value, was.seat_value, _from(0))
        house = replace(house, prizes=replace(now, seat_value=value))
    elif was.paid_percent:
        percent = yield from _ask(
            "The percent of entries paid",
            round(now.paid_percent * UNIT),
            round(was.paid_percent * UNIT),
            lambda amount: "Give more than 0, and at most 100." * (not 0 < amount <= 100 * UNIT),
        )
        house = replace(house, prizes=replace(now, paid_percent=percent / UNIT))
    else:
        house = yield from _shares(house, usual)
    if was.guarantee and (house.prizes.shares or was.seat_value or was.paid_percent):
        amount = yield from _ask("The guarantee (0 for none)", now.guarantee, was.guarantee)
        house = replace(house, prizes=replace(house.prizes, guarantee=amount))
    return house


def _shares(house: House, usual: House) -> Flow[House]:
    ready: list[tuple[str, tuple[Shares, ...]]]
    ready = [(label, (Shares(players=1, percent=split),)) for label, split in _SPLITS.items()]
    ready += [("As these rules had them", usual.prizes.shares)] * bool(usual.prizes.shares)
    offers, own = dict(zip(NUMBERED, ready, strict=False)), NUMBERED[len(ready)]
    choices = [Choice(key=key, label=label) for key, (label, _) in offers.items()]
    choices += [Choice(key=own, label="Type other shares"), Choice(key=Key.D0, label="No prizes")]
    text = "Shares of the takings, from first place down."
    text += " There are none until you set a buy-in." * (not wording.takes_money(house))
    key = yield from choose("Who wins what?", choices, text)
    if key is Key.D0:
        return replace(
            house,
            prizes=replace(house.prizes, shares=(), guarantee=0),
            high_hand=replace(house.high_hand, bonus=0),
            blackjack=replace(house.blackjack, host_prize=""),
        )
    shares = offers[key][1] if key in offers else (yield from _own_shares())
    bonus = usual.high_hand.bonus
    if bonus:
        bonus = yield from _ask("The prize for the high hand", house.high_hand.bonus or bonus, bonus)
    return replace(
        house,
        prizes=replace(house.prizes, shares=shares),
        high_hand=replace(house.high_hand, bonus=bonus),
        blackjack=replace(house.blackjack, host_prize=usual.blackjack.host_prize),
    )


def _own_shares() -> Flow[tuple[Shares, ...]]:
    percent: list[int] = []
    problem = ""
    while left := 100 - sum(percent):
        most = min([left, *percent[-1:]])
        ending = f"Done (with nothing typed, the organiser keeps {left}%)" if percent else "Done"
        text = f"{problem} {left}% is left. Type the share, then OK.".strip()
        title = f"The share of place {len(percent) + 1}"
        share, _ = yield from ask_digits(title, text, "{}%".format, {Key.OK: ending})
        if percent and not share:
            break
        problem = f"Give from 1 to {most}." * (not share or share > most)
        percent += [share] if share and not problem else []
    return (Shares(players=1, percent=tuple(percent)),)


def _stakes(house: House, usual: House) -> Flow[House]:
    """The smallest chip follows the stakes, and so do a cash game's buy-ins."""
    level, was, spread = house.levels[0], usual.levels[0], house.betting.spread
    if house.betting.blinds:
        small = yield from _ask("The small blind", level.small, was.small)
        big = level.big if small == level.small else 2 * small
        big = yield from _ask(
            "The big blind", big, 2 * small if small != was.small else was.big, _from(small)
        )
        level = replace(level, small=small, big=big)
    if was.ante or not house.betting.blinds:
        level = replace(level, ante=(yield from _ask("The ante", level.ante, was.ante)))
    if spread and usual.betting.spread:
        least = yield from _ask("The least bet", spread[0], usual.betting.spread[0], _from(0))
        most = yield from _ask("The most bet", max(least, spread[1]), usual.betting.spread[1], _from(least))
        spread = least, most
    stack, cash = house.chips.stack, house.cash
    chip = gcd(usual.chips.smallest, level.small, level.big, level.ante, *spread or ())
    if house.features.ledger:
        new, old = level.big or (spread or (1,))[0], house.levels[0].big or (house.betting.spread or (1,))[0]
        stack, buy_in, rebuy = (
            round_up(-(-each * new // old), chip) for each in (stack, cash.least_buy_in, cash.least_rebuy)
        )
        cash = replace(cash, least_buy_in=buy_in, least_rebuy=rebuy)
    return replace(
        house,
        levels=(level, *house.levels[1:]),
        betting=replace(house.betting, spread=spread),
        chips=replace(house.chips, smallest=gcd(chip, stack, house.rebuys.chips), stack=stack),
        cash=cash,
    )


def _from(least: int) -> Callable[[int], str]:
    return lambda amount: f"The least is {say(least or 1)}." * (amount < (least or 1))


def _usual_buy_in(house: House, usual: House) -> Flow[House]:
    # Judged by the figure on the screen, which has followed the stakes.
    now, cash = house.chips.stack, house.cash
    stack = yield from _ask("The usual buy-in", now, now, _in_chips(house, house.levels[0].big))
    cash = replace(cash, least_buy_in=min(cash.least_buy_in, stack), least_rebuy=min(cash.least_rebuy, stack))
    return replace(house, chips=replace(house.chips, stack=stack), cash=cash)


def _least_buy_in(house: House, usual: House) -> Flow[House]:
    now, stack = house.cash.least_buy_in, house.chips.stack
    least = yield from _ask(
        "The least buy-in",
        now,
        now,
        lambda amount: f"The usual buy-in is only {say(stack)}." * (amount > stack),
    )
    return replace(
        house, cash=replace(house.cash, least_buy_in=least, least_rebuy=min(house.cash.least_rebuy, least))
    )
