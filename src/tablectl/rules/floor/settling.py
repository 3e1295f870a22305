"""The fewest payments that settle up (K4).

A group whose results sum to zero settles among itself in one payment fewer than it has members. So the
fewest payments come from splitting the players into as many such groups as there can be.
"""

from functools import lru_cache

Payment = tuple[str, str, int]

# The search tries every subset. Past this many, those left after the exact pairs settle as one group.
MOST_SEARCHED = 16


@lru_cache(maxsize=4)
def fewest_payments(nets: tuple[tuple[str, int], ...]) -> tuple[Payment, ...]:
    """Payer, payee and amount. If the results do not sum to zero, the gap is left unpaid."""
    left = {name: net for name, net in nets if net}
    groups = []
    for name in list(left):
        if name in left and (match := next((o for o in left if left[o] == -left[name]), None)) is not None:
            groups.append({name: left.pop(name), match: left.pop(match)})
    groups += _most_groups(left) if len(left) <= MOST_SEARCHED else [left]
    return tuple(payment for group in groups for payment in _settle(group))


def _most_groups(nets: dict[str, int]) -> list[dict[str, int]]:
    names, everyone = list(nets), (1 << len(nets)) - 1
    bits = [1 << index for index in range(len(names))]
    total, most = [0] * (everyone + 1), [0] * (everyone + 1)
    for subset in range(1, everyone + 1):
        lowest = subset & -subset
        total[subset] = total[subset ^ lowest] + nets[names[lowest.bit_length() - 1]]
        most[subset] = max(most[subset ^ bit] for bit in bits if subset & bit) + (total[subset] == 0)
    groups: list[dict[str, int]] = []
    subset = everyone
    while subset:
        if not groups or not total[subset]:
            groups.append({})
        _, bit = max((most[subset ^ bit], bit) for bit in bits if subset & bit)
        name = names[bit.bit_length() - 1]
        groups[-1][name] = nets[name]
        subset ^= bit
    return groups


def _settle(group: dict[str, int]) -> list[Payment]:
    left, payments = dict(group), []
    while left:
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        amount = min(-left[payer], left[payee])
        if amount <= 0:
            break
        payments.append((payer, payee, amount))
        left[payer] += amount
        left[payee] -= amount
    return payments
