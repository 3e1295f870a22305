"""Random draws. The seed arrives in the command and is journalled, so any draw can be checked afterwards."""

from collections.abc import Callable, Iterable
from hashlib import blake2b
from typing import TypeVar

Item = TypeVar("Item")


def drawn(
    items: Iterable[Item], seed: int, purpose: str, label: Callable[[Item], object] = str
) -> list[Item]:
    """In a random order. `purpose` keeps the draws that one command makes apart from each other."""
    return sorted(
        items, key=lambda item: blake2b(f"{seed}/{purpose}/{label(item)}".encode(), digest_size=8).digest()
    )
