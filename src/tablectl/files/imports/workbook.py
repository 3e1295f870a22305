"""The sheets of an xlsx file, as the text that Excel would show."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Any

from tablectl.files.imports.source import MOST_COLUMNS, Row, gather
from tablectl.model.refusal import SetupError

LARGEST_UNPACKED = 16 * 1024 * 1024
MOST_PARTS = 200
MOST_ELEMENTS = 250_000
# Excel often keeps formats on empty rows far below the last one used.
LAST_ROW = 50_000


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def sheets(data: bytes, origin: str) -> dict[str, list[Row]]:
    """Each visible sheet that holds anything, by its title."""
    import openpyxl

    try:
        _check_unpacked_size(data, origin)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            found = {
                sheet.title: gather(_rows(sheet, origin), origin)
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            }
    except SetupError:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise.
        raise SetupError(f"{origin} is damaged, or is not an Excel file. Save it as .xlsx or CSV.") from None
    if not any(found.values()):
        raise SetupError(f"{origin} is empty. Check that it was saved.")
    return {name: rows for name, rows in found.items() if rows}


def _check_unpacked_size(data: bytes, origin: str) -> None:
    # zipfile never gives more of a part than its stated size, so the sizes can be believed.
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = archive.infolist()
    if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > LARGEST_UNPACKED:
        raise SetupError(
            f"{origin} is too large once unpacked: the limits are {LARGEST_UNPACKED >> 20} MiB and "
            f"{MOST_PARTS} parts. Save the one sheet as CSV."
        )
    # Time and memory go by the count of XML elements, and an empty one is only four bytes.
    if sum(xml.count(b"<") - xml.count(b"</") for xml in map(archive.read, parts)) > MOST_ELEMENTS:
        raise SetupError(
            f"{origin} holds too much: the limit is {MOST_ELEMENTS:,} cells, values and formats in all. "
            "Save the one sheet as CSV."
        )


def _rows(sheet: Any, origin: str) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(max_col=MOST_COLUMNS + 1), 1):
        if number > LAST_ROW:
            raise SetupError(f"{origin} runs past row {LAST_ROW:,}. Save the one sheet as CSV.")
        if any(cell.value is not None for cell in cells):
            yield number, [_shown(cell) for cell in cells]


def _shown(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case datetime():
            return f"{value:%Y-%m-%d}"
        case time():
            return f"{value:%H:%M:%S}"
        case timedelta():
            seconds = round(value.total_seconds())
            return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
        case int() | float() if value == int(value):
            padded = re.fullmatch("0+", cell.number_format or "")
            return str(int(value)).zfill(len(padded[0]) if padded else 0)
        case float():
            return f"{value:.2f}"
    return str(value)
