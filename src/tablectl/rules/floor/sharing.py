"""Dividing a sum of money so that the parts add up to it exactly."""

from collections.abc import Sequence
from fractions import Fraction


def share_out(
    total: int, weights: Sequence[int | Fraction], unit: int = 1, most: int | None = None
) -> list[int]:
    """In whole `unit`s, by largest remainder. Between equal remainders the earlier comes first."""
    weights = weights if any(weights) else [1] * len(weights)
    whole = sum(weights)
    exact = [Fraction(total * weight) / whole for weight in weights]
    parts = [int(each // unit) * unit for each in exact]
    spare = total - sum(parts)
    for index in sorted(range(len(parts)), key=lambda index: parts[index] - exact[index]):
        more = min(unit, spare, (total if most is None else most) - parts[index])
        parts[index] += more
        spare -= more
    return parts
