"""A list of players from a table, or from lines such as a chat's sign-up list."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct

from tablectl.formats.imports.choosing import read_workbook
from tablectl.formats.imports.source import Row, check_size, heading, lines_of, splittings, text_of
from tablectl.formats.imports.tdt import is_tdt
from tablectl.formats.imports.workbook import is_workbook
from tablectl.names import checked_name
from tablectl.refusal import Refusal, SetupError

_WHO = "player|attendee|participant|entrant|guest|member|ticket holder"
_NUMBER = "( (no|nr|num|number|id|code))?"
_ROLES = (
    ("first", rf"(({_WHO}) )?((first|given|fore|christian|f) ?names?|first|vorname|prenom|voornaam)"),
    ("middle", r"middle( name| initial)?"),
    ("last", rf"(({_WHO}) )?((last|family|sur|second|l) ?names?|last|nachname|apellidos?|achternaam)"),
    ("name", rf"({_WHO})s? ?(full )?names?|full ?name|name of ({_WHO})"),
    ("plain", r"(your |what is your )?(full )?names?( first( and)? last)?|nom|nombre|nome|naam"),
    ("who", rf"({_WHO})s?|spieler|joueur|jugador|who"),
    ("nickname", r"nick ?name|alias|screen name"),
    ("ticket", rf"(ticket|tkt|stub|billet|boleto) ?{_NUMBER}|ticket(no|number|nummer|id)"),
    (
        "phone",
        rf"((contact|cell|mobile|home) )?((tele|cell)?phone|tel|mobile|cell|telefono?|handy){_NUMBER}",
    ),
    ("phone", r"contact (no|number)|whatsapp"),
)
_NAMING = ("name", "plain", "who", "first", "last", "nickname")
_MARKER = re.compile(
    r"(?:[#(]?[0-9]{1,4}(?:\ufe0f?\u20e3|[.):]+| ?[-–—] | |$)|[-–—*•·▪◦>+](?![0-9])|\[[ xX]?\]) ?"
)
_SENT = re.compile(
    r"\[?(?=[^\]]*[0-9]:[0-9]{2})[0-9][0-9/.,: -]{6,24}(?:[apAP]\.?[mM]\.?)?(?:\] | ?- )[^:]{1,60}: ?"
)
_PHONE = re.compile(r"\+?\(?[0-9][0-9 ()./-]{5,20}[0-9]")
_TICKET = re.compile(r"(?i)(?:\bticket ?(?:no\.?|#)?|#) ?([0-9]+)")
_REMARK = re.compile(r"(?i)(?: ?[-–—,(] ?| )(?:paid|unpaid|confirmed)\)?$|(?<!\S)[^\s@]+@[^\s@.]+\.\S+")
_TOTAL = re.compile(
    r"(?i)(?:(?:grand |sub)?totals?|sum|count)\b[^a-z]*(?:players)?[^a-z]*|[0-9]+ (?:players|rows)"
)
_TITLE = re.compile(r"(?i)\b(poker|tournament|fundraiser|hold.?em|league|list|players|sign.?ups?|night)\b")
_WAITING = re.compile(r"(?i)\W*(wait(ing)?.?list|reserves|alternates|maybes?|can.?t make it)\W*")
# A formula's error, a column too narrow to show its number, or a number rounded to 1.23E+11.
_SPOILT = re.compile(
    r"#(?:N/A|(?:DIV/0|REF|VALUE|NUM|NULL|SPILL)!|NAME\?)|^#{3,}$|^[0-9][0-9.,]*[Ee]\+[0-9]+$"
)
_NARROW = str.maketrans("０１２３４５６７８９", "0123456789")
# One mark only: "101,102,103" is three tickets, and so may "101,102" be two.
_THOUSANDS = re.compile(r"[1-9][0-9]?[.,'’ ][0-9]{3}")
_NAME_THEM = 'Add a first line that names the columns, such as "Name, Ticket, Phone".'


class Player(Struct, frozen=True):
    name: str
    ticket: str = ""
    phone: str = ""


def read_players(data: bytes, origin: str) -> list[Player]:
    """In the file's order, with any duplicates."""
    check_size(data, origin)
    if is_workbook(data):
        players = read_workbook(data, origin, _find_heading, lambda rows, name: _read([rows], rows, name))
    elif is_tdt(text := text_of(data, origin)):
        raise SetupError(
            f"{origin} is a .tdt file, from which only levels are read. Export its players as CSV."
        )
    else:
        tables = splittings(text, origin)
        players = _read(tables, [] if any(map(_find_heading, tables)) else lines_of(text, origin), origin)
    if not players:
        raise SetupError(f'{origin} holds no names. Put one on each line, or in a column headed "Name".')
    return players


def _role(cell: str) -> str:
    words = heading(cell)
    return next((name for name, form in _ROLES if re.fullmatch(form, words)), "")


def _find_heading(rows: list[Row]) -> Row | None:
    """Of a table with several columns. A title may also say "Players", so the fullest line wins."""
    named = [row for row in rows[:60] if len(row.cells) > 1 and any(_role(c) in _NAMING for c in row.cells)]
    named = [row for row in named if not any(re.fullmatch("[0-9]+", cell) for cell in row.cells)]
    return max(named, key=lambda row: sum(bool(_role(cell)) for cell in row.cells), default=None)


def _read(tables: list[list[Row]], lines: list[Row], origin: str) -> list[Player]:
    # With only spaces between them, a number at either end of a line is a column of its own.
    apart = r"(?i)(?<=[0-9]) (?=\D)|(?<=\D) (?=[0-9]+$)|(?<=^name) (?=ticket)|(?<=^ticket) (?=name)"
    for rows in (*tables, [Row(row.line, re.split(apart, row.text)) for row in lines]):
        if (top := _find_heading(rows)) and (rows in tables or all(map(_role, top.cells))):
            return list(_from_table(rows, top, origin))
    listed = sum(bool(re.match(r"[0-9]+[.)] |[-*•] ", row.text) or _SENT.match(row.text)) for row in lines)
    for rows in tables if listed * 2 <= len(lines) else ():
        wide = [row for row in rows if len([cell for cell in row.cells if cell]) > 1]
        if len(rows) == 1 and wide and not re.search("[0-9@]", rows[0].text):
            return [_player(rows[0], origin, cell) for cell in rows[0].cells if cell]
        if len(wide) * 2 > len(rows):
            return list(_without_heading([row for row in rows if row.line >= wide[0].line], origin))
    return list(_from_lines(lines, origin))


def _player(row: Row, origin: str, name: str, ticket: str = "", phone: str = "") -> Player:
    if spoilt := _SPOILT.search(name) or _SPOILT.search(ticket):
        raise SetupError(
            f'{origin}, line {row.line}: the spreadsheet saved "{spoilt[0][:30]}" in place of a name or a '
            "ticket. Correct that cell, or format it as text, and save again."
        )
    try:
        return Player(checked_name(name), _ticket(ticket), phone)
    except Refusal as refusal:
        raise SetupError(
            f'{origin}, line {row.line}: "{name[:30]}" is not a name. {refusal.message}'
        ) from None


def _ticket(cell: str) -> str:
    """As it is printed on the ticket, without what a spreadsheet's number format adds."""
    plain = re.sub(r"^# ?|(?<=[0-9])[.,]0{1,2}$", "", cell.translate(_NARROW))
    return re.sub("[^0-9]", "", plain) if _THOUSANDS.fullmatch(plain) else plain


def _from_table(rows: list[Row], top: Row, origin: str) -> Iterator[Player]:
    columns: dict[str, int] = {}
    for column, cell in enumerate(top.cells):
        role = _role(cell)
        if role in columns and role not in ("", "phone"):
            raise SetupError(
                f'{origin}, line {top.line}: the columns "{top.cells[columns[role]]}" and "{cell}" could be '
                "the same thing. Remove or rename one."
            )
        columns.setdefault(role, column)
    # Beside a first name, a plain "Name" may be the surname, and beside a surname the first name.
    choices = (
        ("name",), ("first", "last"), ("first", "plain"), ("plain", "last"), *((each,) for each in _NAMING),
    )  # fmt: skip
    naming = next(choice for choice in choices if all(role in columns for role in choice))
    for row in rows:
        if row.line <= top.line or row.cells == top.cells or re.match(r"# \D", row.text):
            continue
        parts = [row.at(columns[role]) for role in naming]
        if "plain" in naming and len(parts) == 2:
            whole, other = parts if naming[0] == "plain" else parts[::-1]
            parts = [whole] if f" {other} " in f" {whole} " else parts
        name, ticket = " ".join(parts).strip(), row.at(columns.get("ticket"))
        if not name or _TOTAL.fullmatch(name) or _TOTAL.fullmatch(row.at(0)) or _TOTAL.fullmatch(row.text):
            continue
        if len(row.cells) > len(top.cells) and ticket and not re.search("[0-9]", ticket):
            raise SetupError(
                f"{origin}, line {row.line} has more values than there are headings. "
                "Put quotes round a name that holds a comma."
            )
        yield _player(row, origin, name, ticket, row.at(columns.get("phone")))


def _kind(cells: list[str]) -> str:
    if not cells or all(re.fullmatch(r"(?i)\S+@\S+|yes|no|y|n|x|(un)?paid|true|false", c) for c in cells):
        return ""
    if all(_PHONE.fullmatch(cell) and len(re.findall("[0-9]", cell)) >= 7 for cell in cells):
        return "phone"
    if all(re.fullmatch("#?[A-Z]?-?[0-9]+", cell) for cell in cells):
        return "ticket" if len({*cells}) == len(cells) else ""
    return "name" if any(re.search(r"[^\W\d_]", cell) for cell in cells) else ""


def _without_heading(rows: list[Row], origin: str) -> Iterator[Player]:
    width = max(len(row.cells) for row in rows)
    kinds = [_kind([row.at(at) for row in rows if row.at(at)]) for at in range(width)]
    if kinds.count("name") != 1 or kinds.count("ticket") > 1:
        what = "names" if kinds.count("name") != 1 else "tickets"
        raise SetupError(
            f"{origin} has no headings, so it is not clear which column holds the {what}. {_NAME_THEM}"
        )
    columns = [kinds.index(kind) if kind in kinds else None for kind in ("name", "ticket", "phone")]
    for row in rows:
        if row.at(columns[0]):
            yield _player(row, origin, *(row.at(column) for column in columns))


def _from_lines(lines: list[Row], origin: str) -> Iterator[Player]:
    texts = [(row, _SENT.sub("", row.text, count=1).strip(",;| ")) for row in lines]
    texts = [
        (row, re.sub(r'^"(.*)"$', r"\1", text)) for row, text in texts if not re.match(r"# \D|sep=", text)
    ]
    texts = list(takewhile(lambda each: not _WAITING.fullmatch(each[1]), texts))
    marked = [(row, text[found.end() :]) for row, text in texts if (found := _MARKER.match(text))]
    if len(marked) > 1 and len(marked) * 3 >= len(texts):
        # What stands outside a numbered list is talk, but a line in the midst of it may be a player.
        inside = [(row, text) for row, text in texts if marked[0][0].line <= row.line <= marked[-1][0].line]
        texts = [
            (row, _MARKER.sub("", text, count=1) if _MARKER.match(text) else text) for row, text in inside
        ]
    elif any(_SENT.match(row.text) for row in lines):
        raise SetupError(
            f"{origin} is a conversation, so it is not clear who is playing. Paste only the list."
        )
    elif tops := [at for at, (_, text) in enumerate(texts[:10]) if _role(text) in _NAMING]:
        texts = texts[tops[-1] + 1 :]
    elif texts and _TITLE.search(texts[0][1]):
        texts = texts[1:]
    for row, text in texts:
        if text.endswith(":") or _TOTAL.fullmatch(text):
            continue
        # Emoji, with their skin tones and joiners.
        text = "".join(
            c for c in text if unicodedata.category(c) not in ("So", "Sk", "Cf", "Me") and c != "\ufe0f"
        )
        ticket = _TICKET.search(text)
        phone = _PHONE.search(text := _TICKET.sub("", text))
        name = _REMARK.sub("", _PHONE.sub("", text).strip()).replace("()", "").strip(" -–—,;:*_~@")
        if re.search(r"[^\W\d_]", name):
            yield _player(row, origin, name, ticket[1] if ticket else "", phone[0] if phone else "")
