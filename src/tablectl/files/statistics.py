"""How each player has played, counted from what the whole table saw."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tablectl.model.records import HandRecord, Line


class Figures(NamedTuple):
    """Each but `net` is a count of hands."""

    hands: int = 0
    # Called or raised in the first betting round. A blind, straddle, post or bring-in is neither.
    vpip: int = 0
    pfr: int = 0
    # Still in, with an opponent, when the betting ended, whether they then showed or mucked.
    showdowns: int = 0
    net: int = 0

    def share(self, count: int) -> str:
        return f"{count / self.hands:.0%}" if self.hands else ""


def of_hand(lines: Sequence[Line], nets: Mapping[int, int]) -> dict[int, Figures]:
    """By seat. `nets` has everyone who was dealt in."""
    raised = {line.seat for line in lines if not line.street and line.action in ("bet", "raise")}
    called = {line.seat for line in lines if not line.street and line.action == "call"}
    left = nets.keys() - {line.seat for line in lines if line.action in ("fold", "away", "dead-hand", "chop")}
    shown_down = left if len(left) > 1 else set()
    return {
        seat: Figures(1, int(seat in raised | called), int(seat in raised), int(seat in shown_down), net)
        for seat, net in nets.items()
    }


def of_records(records: Iterable[HandRecord]) -> dict[str, Figures]:
    """A hand that was called off has no result, and does not count."""

    def each_hand() -> Iterator[tuple[str, Figures]]:
        for record in records:
            if record.ending == "paid":
                seats = of_hand(record.lines, {p.seat: p.ended_with - p.started_with for p in record.players})
                yield from ((player.name, seats[player.seat]) for player in record.players)

    return summed(each_hand())


def summed(figures: Iterable[tuple[str, Figures]]) -> dict[str, Figures]:
    """The biggest winner first."""
    totals: dict[str, Figures] = {}
    for name, each in figures:
        totals[name] = total((totals[name], each)) if name in totals else each
    return dict(sorted(totals.items(), key=lambda each: (-each[1].net, each[0])))


def total(figures: Iterable[Figures]) -> Figures:
    return Figures(*map(sum, zip(*figures, strict=True)))
