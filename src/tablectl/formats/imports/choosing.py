"""The one sheet of a workbook that holds what is wanted."""

from collections.abc import Callable
from typing import TypeVar

from tablectl.formats.imports.source import Row
from tablectl.formats.imports.workbook import sheets
from tablectl.refusal import SetupError

T = TypeVar("T")


def read_workbook(
    data: bytes, origin: str, headed: Callable[[list[Row]], object], read: Callable[[list[Row], str], T]
) -> T:
    found = sheets(data, origin)
    likely = [name for name, rows in found.items() if headed(rows)] or list(found)
    if len(likely) > 1:
        names = " and ".join(name.removeprefix(f"{origin}, ") for name in likely[:4])
        raise SetupError(f"{origin}: {names} could each be meant. Save the right one as a file of its own.")
    return read(found[likely[0]], likely[0])
