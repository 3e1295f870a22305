"""Where to draw a player's rank, night by night. `templates/seasons/parts.html` makes the SVG."""

from typing import NamedTuple

_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 308, 14, 124


class Dot(NamedTuple):
    x: int
    y: int
    night: int
    rank: int


class Plot(NamedTuple):
    dots: list[Dot]
    # The height of each rank that has a line across the plot.
    lines: dict[int, int]


def plot(ranks: list[tuple[int, int]]) -> Plot:
    """From each night's index and the rank after it. First place is at the top."""
    first, last, worst = ranks[0][0], ranks[-1][0], max(2, *(rank for _, rank in ranks))

    def height(rank: int) -> int:
        return _TOP + (_BOTTOM - _TOP) * (rank - 1) // (worst - 1)

    def across(night: int) -> int:
        return _RIGHT - (_RIGHT - _LEFT) * (last - night) // max(1, last - first)

    dots = [Dot(across(night), height(rank), night, rank) for night, rank in ranks]
    return Plot(dots, {rank: height(rank) for rank in (1, (worst + 1) // 2, worst)})
