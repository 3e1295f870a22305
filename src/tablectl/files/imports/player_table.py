"""A list of players in columns, with or without headings."""

import re
from collections.abc import Iterator

from tablectl.files.imports.player import (
    PHONE,
    TAKEN,
    TOTAL,
    Player,
    Verdict,
    firmest,
    player_line,
    section,
    without_remark,
)
from tablectl.files.imports.player_status import verdict_of
from tablectl.files.imports.reading import Line, Questions, line_of
from tablectl.files.imports.source import Row, column_labels, heading

_WHO = "player|attendee|participant|entrant|guest|member|(ticket )?holder"
_BUYER = "order|buyer|purchaser|billing|customer|contact"
_FIRST = "(first|given|fore|christian|f) ?names?|first|vorname|prenom|voornaam|imie"
_LAST = "(last|family|sur|second|l) ?names?|last|nachname|apellidos?|achternaam|nazwisko|cognome"
_YOUR = "(what (is )?|please (enter|give|type|write) |enter )?(your )?"
_NUMBER = "( (no|nr|num|number|id|code))?"
_ROLES = (
    ("first", rf"{_YOUR}(({_WHO}|ticket) )?({_FIRST})"),
    ("last", rf"{_YOUR}(({_WHO}|ticket) )?({_LAST})"),
    ("name", rf"({_WHO})s? ?(full )?names?|(ticket )?(full|real) ?name|name (of|on) (the )?({_WHO}|ticket)"),
    ("plain", rf"{_YOUR}(full |first (and )?last )?names?( first( and)? last| (and )?surname| please)?"),
    ("plain", "nom|nombre|nome|naam|namn|navn|imie i nazwisko"),
    ("who", rf"({_WHO})s?|spieler|joueur|jugador|who"),
    ("nickname", r"nick ?name|alias|(screen|display) name"),
    ("buyer first", rf"({_BUYER}) ({_FIRST})"),
    ("buyer last", rf"({_BUYER}) ({_LAST})"),
    ("buyer", rf"({_BUYER}) (full )?name|buyer|purchaser|customer"),
    ("asked", r"(.* )?your (full )?name( .*)?|(full )?name (as|for|to|required)\b.*"),
    ("ticket", rf"(ticket|tkt|stub|billet|boleto) ?{_NUMBER}|ticket(no|number|nummer|id)"),
    (
        "phone",
        rf"{_YOUR}((contact|cell|mobile|home|{_WHO}) )?((tele|cell)?phone|tel|mobile|cell|telefono?|handy)"
        rf"{_NUMBER}|contact (no|number)|whatsapp",
    ),
)
# Where a name is looked for, the surest first. Beside a first name, a plain "Name" may be the surname.
_NAMINGS = (
    ("name",), ("first", "last"), ("first", "plain"), ("plain", "last"), ("plain",), ("asked",), ("who",),
    ("first",), ("last",), ("nickname",), ("buyer",), ("buyer first", "buyer last"),
)  # fmt: skip
NAMING = {each for naming in _NAMINGS for each in naming}


def role(cell: str) -> str:
    words = heading(cell)
    return next((name for name, form in _ROLES if re.fullmatch(form, words)), "")


def find_heading(rows: list[Row]) -> Row | None:
    """Of a table with several columns. A title may also say "Players", so the fullest line wins."""
    named = [row for row in rows[:60] if len(row.cells) > 1 and any(role(c) in NAMING for c in row.cells)]
    named = [row for row in named if not any(re.fullmatch("[0-9]+", cell) for cell in row.cells)]
    return max(named, key=lambda row: sum(bool(role(cell)) for cell in row.cells), default=None)


def from_table(rows: list[Row], top: Row | None, questions: Questions) -> Iterator[Line[Player]]:
    start = top.line + 1 if top else next(row.line for row in rows if len(row.cells) > 1)
    body = [row for row in rows if row.line >= start]
    labels = column_labels(body, top)
    roles = [role(cell) for cell in top.cells] if top else _roles_by_content(body, len(labels))
    namings, ticket_at, phone_at = _columns(roles, labels, questions)
    named = {at for naming in namings for at in naming}
    under = TAKEN
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        name, ticket = _name(row, namings), row.at(ticket_at)
        if top and row.cells == top.cells:
            yield line_of(row, None, "The headings.")
        elif row.line < start:
            yield line_of(row, None, "Above the list.")
        elif len({*filled}) == 1 and (opened := section(filled[0])) is not None:
            under = opened
            yield line_of(row, Player(name), "A heading.")
        elif re.match(r"# \D", row.text) or any(map(TOTAL.fullmatch, (name, row.at(0), row.text))):
            yield line_of(row, None, "A total, or a comment.")
        elif not name:
            yield line_of(row, Player("", ticket, row.at(phone_at)) if ticket else None, "It has no name.")
        else:
            said = [
                verdict_of(top.at(at) if top else "", cell)
                for at, cell in enumerate(row.cells)
                if cell and at not in named
            ]
            if top and len(row.cells) > len(top.cells) and ticket and not re.search("[0-9]", ticket):
                said.append(Verdict("It has more values than there are headings.", True))
            name, remark = without_remark(name)
            yield player_line(row, Player(name, ticket, row.at(phone_at)), firmest(under, remark, *said))


def _columns(
    roles: list[str], labels: list[str], questions: Questions
) -> tuple[list[tuple[int, ...]], int | None, int | None]:
    """Where to look for a name, in order, and for the ticket and the phone number."""

    def having(wanted: str) -> list[int]:
        return [at for at, each in enumerate(roles) if each == wanted]

    fitting = [naming for naming in _NAMINGS if all(each in roles for each in naming)]
    best: tuple[str, ...] = fitting[0] if fitting else ()
    name = questions.column("name", "names", labels, having(best[0]) if best else None)
    chosen = "name" in questions.answers and having(best[0] if best else "?") != [name]
    second = having(best[1]) if len(best) > 1 and not chosen else []
    surname = questions.column("surname", "surnames, if they are apart", labels, second)
    ticket = questions.column("ticket", "ticket numbers", labels, having("ticket"))
    phone = questions.column("phone", "phone numbers", labels, having("phone")[:1])
    namings = [tuple(at for at in (name, surname) if at is not None)]
    if not chosen and "surname" not in questions.answers:
        # Nobody's ticket goes to its buyer merely because the player's name is missing.
        others = [naming for naming in fitting[1:] if not naming[0].startswith(("buyer", "who"))]
        namings += [tuple(map(roles.index, naming)) for naming in others]
    return namings, ticket, phone


def _name(row: Row, namings: list[tuple[int, ...]]) -> str:
    spellings = [[row.at(at) for at in naming] for naming in namings]
    parts = next(filter(all, spellings), None) or next(filter(any, spellings), [])
    # A "Name" beside a first name or a surname may be the whole of it.
    whole = [part for part in parts if any(part != other and f" {other} " in f" {part} " for other in parts)]
    return " ".join(whole or parts).strip()


def _roles_by_content(rows: list[Row], width: int) -> list[str]:
    return [_kind([row.at(at) for row in rows if row.at(at)]) for at in range(width)]


def _kind(cells: list[str]) -> str:
    plain = r"(?i)\S+@\S+|yes|no|y|n|x|(un|not )?paid|true|false|refunded|cancell?ed|confirmed"
    if all(re.fullmatch(plain, cell) for cell in cells):
        return ""
    if all(PHONE.fullmatch(cell) and len(re.findall("[0-9]", cell)) >= 7 for cell in cells):
        return "phone"
    if all(re.fullmatch("#?[A-Z]?-?[0-9]+", cell) for cell in cells):
        return "ticket" if len({*cells}) == len(cells) else ""
    return "name" if any(re.search(r"[^\W\d_]", cell) for cell in cells) else ""
