"""The cells of a table in HTML."""

import re
from html.parser import HTMLParser

from tablectl.model.refusal import SetupError

MOST_TAGS = 100_000
LONGEST_TAG = 128 * 1024

_PIECE = 16 * 1024
_COPY_IT = "Copy the table from the page, and paste it."


def is_web_table(text: str) -> bool:
    return bool(re.search(r"(?i)<t[dh][\s>]", text))


def web_rows(text: str, origin: str) -> list[list[str]]:
    too_much = SetupError(
        f"{origin} is too large a web page: the limits are {MOST_TAGS:,} tags, and "
        f"{LONGEST_TAG >> 10} KiB for one tag. {_COPY_IT}"
    )
    if text.count("<") > MOST_TAGS:
        raise too_much
    page = _WebTable()
    try:
        # In pieces, because the parser takes hundreds of bytes for each byte of an unfinished tag.
        for at in range(0, len(text), _PIECE):
            page.feed(text[at : at + _PIECE])
            if len(page.rawdata) > LONGEST_TAG and not page.in_script:
                raise too_much
    except (AssertionError, ValueError):  # How it reports a broken <![ and an endless &#123.
        raise SetupError(f"{origin} is a damaged web page. {_COPY_IT}") from None
    return [["".join(cell) for cell in row] for row in page.rows]


class _WebTable(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[list[str]]] = [[]]
        self.in_script = False
        self._cell: list[str] | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.in_script = tag in self.CDATA_CONTENT_ELEMENTS
        if tag == "tr":
            self.rows.append([])
            self._cell = None
        elif tag in ("td", "th"):
            span = dict(attrs).get("colspan") or ""
            self._cell = []
            self.rows[-1].append(self._cell)
            self.rows[-1] += [[]] * (int(span) - 1 if re.fullmatch("[1-9]", span) else 0)
        elif tag == "br":
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        self.in_script = False
        if tag in ("td", "th", "tr", "table"):
            self._cell = None

    def handle_data(self, data: str) -> None:
        if self._cell is not None and not self.in_script:
            self._cell.append(data)
