"""The structure sheet: what an event costs, its levels, its chips and its prizes."""

from tablectl.files.reports.data import ReportData
from tablectl.files.reports.tables import Cell, Chips, Row, Section
from tablectl.model.amounts import say
from tablectl.model.houses import wording
from tablectl.model.houses.settings import House
from tablectl.rules.floor.chips import made_up

LEVELS = "Levels"


def structure(data: ReportData) -> list[Section]:
    event = data.event
    amounts = ", ".join(wording.money(data.house, prize) for prize in event.payouts)
    return sections(
        data.house,
        f"{'The prizes' if event.finished else 'The prizes so far'}: {amounts}." * any(event.payouts),
    )


def sections(house: House, amounts: str = "") -> list[Section]:
    found = [_entry(house), _minimums(house) if house.features.contests else _levels(house)]
    found += [_chips(house)] * bool(house.chips.set)
    if not house.features.ledger or house.high_hand.bonus:
        ladder = wording.prize_ladder(house)
        note = " ".join([amounts, *wording.other_prizes(house)]).strip()
        found.append(
            Section("Prizes", ("Entries", "Share of the takings, from first place"), ladder, note=note)
        )
    return found


def _entry(house: House) -> Section:
    rows: list[Row]
    if house.features.ledger:
        cash = house.cash
        amounts = {"Usual buy-in": house.chips.stack, "Least buy-in": cash.least_buy_in}
        amounts |= {"Least top-up": cash.least_rebuy}
        rows = [(label, wording.money(house, amount)) for label, amount in amounts.items() if amount]
        cap = f", up to {wording.money(house, cash.rake_cap)}" * bool(cash.rake_cap)
        rows += [("Rake", f"{cash.rake_percent:g}%{cap}")] * bool(cash.rake_percent)
        rows += [("Straddles", _straddles(house))] * house.betting.straddles
    else:
        plus = ", plus certificates" * (house.features.contests and house.blackjack.grand_final)
        rows = [("Buy-in", wording.buy_in(house)), ("Stack", f"{say(wording.stack(house))} chips{plus}")]
        rows += [("Re-buy", _rebuy(house))] * bool(house.rebuys.chips)
        rows += [("Add-on", wording.add_on(house))] * bool(house.addon.chips)
        rows += [("Re-entry", wording.reentry(house))] * bool(house.entry.reentries)
        rows += [("Bounty", wording.bounty(house))] * bool(house.bounty.amount)
        rows += [("Rounds", str(house.rounds.count))] * house.features.rounds
        closes = house.entry.closes_at_level
        rows += [("Entry closes", f"When level {closes} begins")] * bool(closes)
    rows += [("Starts", house.schedule.start)] * bool(house.schedule.start)
    rows += [("Play ends by", house.schedule.curfew)] * bool(house.schedule.curfew)
    rows += [("Smallest chip", say(house.chips.smallest))] * (not house.chips.set)
    return Section("To play", ("What", "Tonight"), rows, headed=False)


def _straddles(house: House) -> str:
    rules = house.betting
    kinds = {
        f"{rules.straddle or 2} big blinds": True,
        f"doubled by up to {rules.restraddles} more": rules.restraddles,
        "also from the button": rules.button_straddle,
    }
    return ", ".join(text for text, allowed in kinds.items() if allowed)


def _rebuy(house: House) -> str:
    rules = house.rebuys
    limits = {
        f"{rules.most} at most{' each round' * house.features.rounds}": rules.most,
        f"until break {rules.until_break} ends": rules.until_break,
        f"not in the last {rules.not_in_last_minutes} minutes": rules.not_in_last_minutes,
    }
    return ", ".join([wording.rebuy(house), *(text for text, applies in limits.items() if applies)])


def _levels(house: House) -> Section:
    rows: list[dict[str, Cell]] = []
    elapsed = 0
    for number, level in enumerate(house.levels, 1):
        stakes = {"Small": level.small, "Big": level.big, "Ante": level.ante}
        rows.append(
            {
                "Level": number,
                "From": "{}h{:02}".format(*divmod(elapsed, 60)) if house.levels[1:] else None,
                **{column: Chips(amount) if amount else None for column, amount in stakes.items()},
                "Mins": level.minutes or None,
                "Break": level.break_minutes or None,
            }
        )
        elapsed += level.minutes + level.break_minutes
    columns = [column for column in rows[0] if any(row[column] for row in rows)]
    notes = ["A break is in minutes, and follows its level."] * ("Break" in columns)
    notes += ["The big blind pays the ante."] * ("Ante" in columns and house.betting.ante_from == "big-blind")
    if spread := house.betting.spread:
        notes.append(f"Bets are from {say(spread[0])} to {say(spread[1])}.")
    return Section(
        LEVELS, columns, [[row[column] for column in columns] for row in rows], note=" ".join(notes)
    )


def _minimums(house: House) -> Section:
    rules = house.blackjack
    cuts = ", ".join(map(str, rules.final_eliminations))
    note = f"The final is {rules.final_hands} hands." + f" Elimination hands: {cuts}." * bool(cuts)
    rows = [(each.from_hand, Chips(each.bet)) for each in rules.minimums]
    return Section("Minimum bets", ("From hand", "Least bet"), rows, note=note)


def _chips(house: House) -> Section:
    counts = made_up(house, wording.stack(house))
    rows = [
        (Chips(chip.value), chip.colour.capitalize(), counts[chip.value] or None) for chip in house.chips.set
    ]
    return Section("Chips", ("Value", "Colour", "In a stack"), rows)
