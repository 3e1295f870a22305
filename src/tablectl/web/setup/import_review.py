"""Checks an imported list against the event: who is in it already, and which tickets can be sold."""

import re

from msgspec import Struct
from msgspec.structs import replace

from tablectl.files.imports import Line, Player
from tablectl.model.commands import Register, RegisterList
from tablectl.model.names import likeness, visible
from tablectl.model.refusal import Refusal
from tablectl.rules.floor.tickets import check_sales
from tablectl.rules.night import Night


class Ticked(Struct, frozen=True):
    """A row of the preview, as the organiser left it."""

    line: int
    name: str
    ticket: str = ""
    phone: str = ""
    # The preview has already said that the name is like another.
    warned: bool = False


def has_number(player: Player | Ticked) -> bool:
    return bool(re.fullmatch("[0-9]{1,18}", player.ticket.strip()))


def reviewed(night: Night, lines: list[Line[Player]]) -> tuple[list[Line[Player]], set[int]]:
    """The lines, with the event's reasons for leaving any out, and the indexes of names like others."""
    lines = list(lines)
    wanted = {
        at: Ticked(line.number, line.value.name, line.value.ticket, line.value.phone)
        for at, line in enumerate(lines)
        if line.value and (line.doubtful or not line.reason)
    }
    similar = _similar_names(night, wanted)
    for at, reason in similar.items():
        lines[at] = replace(lines[at], reason=f"{lines[at].reason} {reason}".strip(), doubtful=True)
    for at, refusal in _refusals(night, wanted).items():
        lines[at] = replace(lines[at], reason=refusal.message, doubtful=False)
    return lines, set(similar)


def registration(night: Night, rows: list[Ticked], overruling: bool) -> RegisterList:
    """The command that registers the ticked rows. A refusal names the first row at fault."""
    if not rows:
        raise Refusal("missing", "Tick at least one player.")
    wanted = dict(enumerate(rows))
    similar = {
        at: Refusal("like_a_name", reason, policy=True)
        for at, reason in _similar_names(night, wanted).items()
        if not rows[at].warned
    }
    faults = similar | _refusals(night, wanted)
    for at, refusal in sorted(faults.items(), key=lambda fault: (fault[1].policy, fault[0])):
        if not (refusal.policy and overruling):
            others = f" Other ticked lines with a problem: {len(faults) - 1:,}." if len(faults) > 1 else ""
            message = f"Nobody was added. Line {rows[at].line}: {refusal.message}{others}"
            raise Refusal(refusal.code, message, policy=refusal.policy)
    return RegisterList(tuple(_sales(wanted).values()))


def _sales(rows: dict[int, Ticked]) -> dict[int, Register]:
    """Orders the sales with numbered tickets first, so no other row is given one of their numbers."""
    return {
        at: Register(row.name, int(row.ticket) if has_number(row) else None, row.phone)
        for at, row in sorted(rows.items(), key=lambda each: not has_number(each[1]))
    }


def _refusals(night: Night, rows: dict[int, Ticked]) -> dict[int, Refusal]:
    sales = _sales(rows)
    checked = zip(sales, check_sales(night.floor, sales.values(), night.context()), strict=True)
    found = {at: refusal for at, refusal in checked if refusal}
    lines = {row.name: row.line for at, row in rows.items() if at not in found}
    for at, refusal in found.items():
        if refusal.code == "name_taken" and (line := lines.get(rows[at].name)):
            message = f"Listed twice: see line {line}. If this is someone else, add an initial."
            found[at] = Refusal(refusal.code, message)
    return found


def _similar_names(night: Night, rows: dict[int, Ticked]) -> dict[int, str]:
    seen = {likeness(each.name): f"{each.name}, who is in the event" for each in night.floor.roster.values()}
    found = {}
    for at, row in rows.items():
        name = visible(row.name[:200])
        if (key := likeness(name)) in seen:
            found[at] = f"The name is like {seen[key]}."
        seen.setdefault(key, f"{name}, on line {row.line}")
    return found
