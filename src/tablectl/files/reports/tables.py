"""What a report is made of."""

from collections.abc import Sequence

from msgspec import Struct


class Chips(Struct, frozen=True):
    hundredths: int


class Money(Chips, frozen=True):
    pass


Cell = str | int | float | Chips | None
Row = Sequence[Cell]


class Section(Struct, frozen=True):
    title: str
    columns: Sequence[str]
    rows: Sequence[Row]
    total: Row = ()
    note: str = ""
    # False where each row names itself, so that a page needs no headings for the columns.
    headed: bool = True


class Report(Struct, frozen=True, kw_only=True):
    title: str
    event: str
    date: str
    licence: str
    state: str
    currency: str
    sections: Sequence[Section]
    one_page: bool = False
