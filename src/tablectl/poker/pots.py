"""Main and side pots, and how one is shared (S15, S16)."""

from collections.abc import Collection

from tablectl.amounts import round_down
from tablectl.poker.hand import Award, Hand, Player, Pot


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
            found.append(Pot(amount, seats))
        floor, dead = cap, 0
    return found


def contenders(hand: Hand, pot: Pot) -> list[Player]:
    """From the button's left. When every claimant has given up, the last to do so keeps it (S17)."""
    claimants = [player for player in hand.players if player.seat in pot.seats]
    return [p for p in claimants if not p.folded] or [max(claimants, key=lambda player: player.folded)]


def share(hand: Hand, number: int, winners: Collection[int]) -> list[Award]:
    """Odd chips go one each, from the button's left. An odd all-in can make the last less than a chip."""
    amount = hand.pots[number].amount
    each = round_down(amount // len(winners), hand.chip) if len(winners) > 1 else amount
    left_over = amount - each * len(winners)
    awards = []
    for player in hand.players:
        if player.seat in winners:
            odd = min(left_over, hand.chip)
            left_over -= odd
            awards.append(Award(number, player.seat, each + odd, odd))
    return awards
