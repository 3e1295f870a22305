"""What a house costs and pays, in the words that the keypad, the desk and the structure sheet share."""

from tablectl.model.amounts import say
from tablectl.model.houses.settings import House


def money(house: House, amount: int) -> str:
    return house.currency + say(amount)


def buy_in(house: House) -> str:
    prizes = house.prizes
    fee = f", with {money(house, prizes.fee)} for the house" * bool(prizes.fee)
    return money(house, prizes.entry) + fee if prizes.entry else "Free"


def stack(house: House) -> int:
    grand = house.features.contests and house.blackjack.grand_final
    return house.blackjack.grand_stack if grand else house.chips.stack


def rebuy(house: House) -> str:
    price = money(house, house.rebuys.price) if house.rebuys.price else "Free"
    return f"{price} for {say(house.rebuys.chips)} chips" if house.rebuys.chips else "None"


def add_on(house: House) -> str:
    offer = house.addon
    price = money(house, offer.price) if offer.price else "Free"
    return f"{price} for {say(offer.chips)} chips, during break {offer.at_break}"


def reentry(house: House) -> str:
    times = house.entry.reentries
    return f"{'Once' if times == 1 else f'Up to {times} times'}, while entry is open"


def bounty(house: House) -> str:
    kind = ", progressive" * house.bounty.progressive
    return f"{money(house, house.bounty.amount)} of the buy-in{kind}" if house.bounty.amount else "None"


def stakes(house: House) -> str:
    level, spread = house.levels[0], house.betting.spread
    parts = [f"blinds {say(level.small)} / {say(level.big)}"] * house.betting.blinds
    parts += [f"ante {say(level.ante)}"] * bool(level.ante)
    parts += [f"bets {say(spread[0])} to {say(spread[1])}"] if spread else []
    return ", ".join(parts)


def level_length(house: House) -> str:
    lengths = sorted({level.minutes for level in house.levels if level.minutes})
    return f"{lengths[0]}{f' to {lengths[-1]}' * (len(lengths) > 1)} minutes" if lengths else "No limit"


def takes_money(house: House) -> bool:
    """Whether there will be any takings to share."""
    prizes = house.prizes
    return (
        prizes.entry > prizes.fee + house.bounty.amount
        or prizes.guarantee > 0
        or any(each.chips and each.price for each in (house.rebuys, house.addon))
    )


def prize_ladder(house: House) -> list[tuple[str, str]]:
    """Each size of field, and its shares from first place down. Empty if no money is won."""
    if house.prizes.seat_value or house.prizes.paid_percent:
        return []
    by_field = {shares.players: shares.percent for shares in reversed(house.prizes.shares)}
    sizes = sorted(by_field) if takes_money(house) and not house.features.ledger else []
    ladder = []
    for at, least in enumerate(sizes):
        most = sizes[at + 1] - 1 if sizes[at + 1 :] else 0
        if least == 1:
            field = f"Up to {most}" if most else "Any number"
        else:
            field = str(least) if most == least else f"{least} to {most}" if most else f"{least} or more"
        rest = round(100 - sum(by_field[least]), 6)
        shares = ", ".join(f"{each:g}%" for each in by_field[least])
        ladder.append((field, shares + f" (the organiser keeps {rest:g}%)" * (rest > 0)))
    return ladder


def other_prizes(house: House) -> list[str]:
    """Sentences for all that the ladder of shares does not say."""
    found, prizes = [], house.prizes
    if prizes.seat_value:
        value = money(house, prizes.seat_value)
        found.append(f"The takings buy seats worth {value} each, and any rest goes to the next place.")
    if prizes.paid_percent:
        found.append(f"The top {prizes.paid_percent:g}% of the entries are paid.")
    if prizes.guarantee:
        found.append(f"{money(house, prizes.guarantee)} is guaranteed.")
    if house.bounty.amount and house.bounty.progressive:
        found.append("A knock-out wins half of a bounty, and the rest goes on the winner's head.")
    elif house.bounty.amount:
        found.append(f"A knock-out wins {money(house, house.bounty.amount)}.")
    if house.high_hand.bonus:
        each = " each round" * house.features.rounds
        found.append(f"The high hand wins {money(house, house.high_hand.bonus)}{each}.")
    if house.features.contests and house.blackjack.host_prize:
        found.append(f"The winner's prize: {house.blackjack.host_prize}.")
    if house.features.contests and not house.blackjack.grand_final:
        chips = ", ".join(map(say, house.blackjack.certificates))
        found.append(f"The top places win certificates for the grand final: {chips} chips.")
    if house.league.points != "none":
        found.append("Places earn league points.")
    return found


def in_brief(house: House) -> str:
    if house.features.ledger:
        return f"Cash, {stakes(house)}"
    price = f"{money(house, house.prizes.entry)} to enter" if house.prizes.entry else "free"
    return f"{house.features.title}, {price}, {say(stack(house))} chips"
