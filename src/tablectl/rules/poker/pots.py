"""Main and side pots, and how one is shared (S15, S16)."""

from collections.abc import Collection

from tablectl.model.amounts import round_down
from tablectl.model.houses.settings import Cash
from tablectl.model.records import Half, pot_title
from tablectl.rules.poker import opening
from tablectl.rules.poker.hand import Award, Hand, Player, Pot


def divide(hand: Hand) -> list[Pot]:
    """The pots that the finished streets make. Each live all-in closes one."""
    capped = {p.seat: p.put_in for p in hand.players if p.all_in and not p.bet}
    caps = {capped[p.seat] for p in hand.live if p.seat in capped}
    found, floor, dead = [], 0, sum(player.dead for player in hand.players)
    for cap in sorted(caps | {max(player.put_in for player in hand.players)}):
        amount = dead + sum(min(p.put_in, cap) - floor for p in hand.players if p.put_in > floor)
        seats = [
            p.seat for p in hand.players if (p.put_in > floor if p.folded else capped.get(p.seat, cap) >= cap)
        ]
        if amount:
            found.append(Pot(amount, seats, amount))
        floor, dead = cap, 0
    return found


def contenders(hand: Hand, pot: Pot) -> list[Player]:
    """From the button's left. When every claimant has given up, the last to do so keeps it (S17)."""
    claimants = [player for player in hand.players if player.seat in pot.seats]
    return [p for p in claimants if not p.folded] or [max(claimants, key=lambda player: player.folded)]


def take_rake(hand: Hand, cash: Cash) -> None:
    """From the main pot first, in whole chips, and not from a hand that ends on its first street."""
    if not cash.rake_percent or (not hand.street and len(hand.live) == 1):
        return
    rake = sum(pot.amount for pot in hand.pots) * round(cash.rake_percent * 100) // 10_000
    rake = round_down(min(rake, cash.rake_cap or rake), hand.chip)
    for pot in hand.pots:
        taken = min(rake - hand.removed, pot.left)
        pot.amount = pot.left = pot.left - taken
        hand.removed += taken


def half_of(hand: Hand, pot: Pot, half: Half) -> int:
    """One half of a split pot. The high half, or the first board, gets an odd chip."""
    smaller = round_down(pot.amount // 2, hand.chip)
    return pot.amount - smaller if half == hand.game.halves[0] else smaller


def share(hand: Hand, number: int, winners: Collection[int], amount: int, half: Half = "") -> list[Award]:
    """Odd chips go one each. An odd all-in can make the last of them less than a chip."""
    each = round_down(amount // len(winners), hand.chip) if len(winners) > 1 else amount
    left_over = amount - each * len(winners)
    if hand.game.odd_chips_leave:
        seats = [player.seat for player in hand.players if player.seat in winners]
        return [Award(number, seat, each, 0, half, left_over * (seat == seats[0])) for seat in seats]
    awards = []
    for player in _odd_chip_order(hand, [player for player in hand.players if player.seat in winners]):
        odd = min(left_over, hand.chip)
        left_over -= odd
        awards.append(Award(number, player.seat, each + odd, odd, half))
    return awards


def title(pots: Collection[Pot], number: int, half: Half = "") -> str:
    return pot_title(None if len(pots) == 1 else number, half)


def _odd_chip_order(hand: Hand, winners: list[Player]) -> list[Player]:
    """From the button's left; in stud by the highest card by suit, if the hands are there to be seen."""
    if not hand.game.odd_chip_by_suit or not all(player.shown for player in winners):
        return winners
    return sorted(winners, key=lambda p: max(map(opening.rank_and_suit, hand.held(p))), reverse=True)
