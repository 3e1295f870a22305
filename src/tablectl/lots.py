"""Drawing lots. The seed arrives in the command and is journalled, so any draw can be checked afterwards."""

from collections.abc import Callable, Iterable
from hashlib import blake2b
from typing import TypeVar

Lot = TypeVar("Lot")


def drawn(lots: Iterable[Lot], seed: int, purpose: str, label: Callable[[Lot], object] = str) -> list[Lot]:
    """In a random order. `purpose` keeps the draws that one command makes apart from each other."""
    return sorted(
        lots, key=lambda lot: blake2b(f"{seed}/{purpose}/{label(lot)}".encode(), digest_size=8).digest()
    )
