"""The reports that come from the journal's events: the chip ledger, and the rulings."""

from itertools import accumulate

from tablectl.files.reports.data import Logged, ReportData
from tablectl.files.reports.tables import Chips, Section
from tablectl.model.amounts import say
from tablectl.model.events import Ruling, Undone
from tablectl.model.money import TITLES
from tablectl.rules.link.messages import ChipReason, LedgerLine, Retraction

_REASONS: dict[ChipReason, str] = {
    **dict[ChipReason, str](TITLES.items()),
    "stack": "Starting stack",
    "cash-out": "Cashed out",
    "unseated": "Unseated",
    "out": "Left play with the player",
    "put-back": "Put back with the player",
    "count": "Counted",
    "loose-counted": "Counted into other stacks",
    "colour-up": "Colour-up",
    "rake": "Rake",
    "odd-chips": "Odd chips",
    "move-out": "Moved out",
    "move-in": "Moved in",
    "loose-out": "Uncounted, moved out",
    "loose-in": "Uncounted, moved in",
    "round-end": "Counted at the end of the round",
    "round-start": "New round",
    "bank": "Won from the house",
    "playoff": "Put back after the playoff",
    "corrected": "An entry corrected",
    "lost-box": "In a hand that was lost with its box",
}


def chip_ledger(data: ReportData) -> list[Section]:
    lines = _lines_not_undone(data)
    total = sum(line.chips for _, line in lines)
    by_reason: dict[str, list[int]] = {}
    for _, line in lines:
        by_reason.setdefault(_REASONS[line.reason], []).append(line.chips)
    tables = data.desk.tables
    held = sum(table.chips for table in tables)
    verdict = (
        "The tables agree with the ledger."
        if held == total
        else f"The tables hold {say(held)}, but the lines come to {say(total)}: some are missing."
    )
    running = accumulate(line.chips for _, line in lines)
    return [
        Section(
            "In and out",
            ("Why", "Lines", "Chips"),
            [(why, len(chips), Chips(sum(chips))) for why, chips in by_reason.items()],
            ("On the tables", len(lines), Chips(total)),
        ),
        Section(
            "By table",
            ("Table", "Players", "Chips", "Of which by counts"),
            [
                (t.number, t.players, Chips(t.chips), Chips(t.corrections))
                for t in tables
                if t.players or t.chips
            ],
            (None, sum(t.players for t in tables), Chips(held), Chips(sum(t.corrections for t in tables))),
            verdict,
        ),
        Section(
            "Every line",
            ("Time", "Why", "Player", "Chips", "On the tables"),
            [
                (
                    data.time(at),
                    _REASONS[line.reason],
                    data.name(line),
                    Chips(line.chips),
                    Chips(balance),
                )
                for (at, line), balance in zip(lines, running, strict=True)
            ],
        ),
    ]


def _lines_not_undone(data: ReportData) -> list[tuple[int, LedgerLine]]:
    """Without those that were undone."""
    lines: list[tuple[int, LedgerLine]] = []
    for logged in data.log():
        if isinstance(event := logged.event, LedgerLine):
            lines.append((logged.at, event))
        elif isinstance(event, Retraction) and isinstance(event.fact, LedgerLine):
            same = (index for index in reversed(range(len(lines))) if lines[index][1] == event.fact)
            if (index := next(same, None)) is not None:
                del lines[index]
    return [(at, line) for at, line in lines if line.chips]


def rulings(data: ReportData) -> list[Section]:
    """A ruling that was undone stays, and is marked: the room heard it."""
    made: list[tuple[Logged, Ruling]] = []
    undone: dict[int, str] = {}
    for logged in data.log():
        if isinstance(event := logged.event, Ruling):
            made.append((logged, event))
        elif isinstance(event, Undone) and event.ruling:
            for index, (_, ruling) in reversed(list(enumerate(made))):
                if index not in undone and ruling.id == event.ruling:
                    undone[index] = data.time(logged.at)
                    break
    rows = [
        (data.time(logged.at), ruling.text, ruling.reason, ruling.by, undone.get(index, ""))
        for index, (logged, ruling) in enumerate(made)
    ]
    sanctions = [
        (each.time, each.name, each.penalty.replace("-", " ").capitalize(), each.reason, each.by)
        for each in data.desk.sanctions
    ]
    return [
        Section("Rulings", ("Time", "Ruling", "Reason", "By", "Undone"), rows),
        Section("Warnings and penalties", ("Time", "Player", "Penalty", "Reason", "By"), sanctions),
    ]
