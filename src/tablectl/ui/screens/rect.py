"""A rectangle in a layout's own units."""

from typing import NamedTuple


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, x: float, y: float, w: float, h: float) -> "Rect":
        return cls(x - w / 2, y - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    def inset(self, across: float, down: float = 0) -> "Rect":
        return Rect(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def band(self, down: float, height: float) -> "Rect":
        return Rect(self.x, self.y + down, self.w, height)

    def split_top(self, height: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        return self.band(0, height), self.band(height + gap, self.h - height - gap)

    def split_left(self, width: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        rest = Rect(self.x + width + gap, self.y, self.w - width - gap, self.h)
        return Rect(self.x, self.y, width, self.h), rest

    def columns(self, count: int, gap: float = 0) -> list["Rect"]:
        width = (self.w - gap * (count - 1)) / max(1, count)
        return [Rect(self.x + index * (width + gap), self.y, width, self.h) for index in range(count)]

    def grid(self, count: int, columns: int, tallest: float, gap: float = 0) -> list["Rect"]:
        """`count` cells, filled down each column in turn."""
        rows = max(1, -(-count // columns))
        height = min(tallest, (self.h - gap * (rows - 1)) / rows)
        lanes = self.columns(columns, gap)
        return [lanes[index // rows].band(index % rows * (height + gap), height) for index in range(count)]
