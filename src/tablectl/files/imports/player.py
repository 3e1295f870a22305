"""One player of a list, and the words that say whether somebody is playing."""

import re
from typing import NamedTuple

from msgspec import Struct

from tablectl.files.imports.reading import Line, line_of
from tablectl.files.imports.source import Row, heading
from tablectl.model.names import checked_name
from tablectl.model.refusal import Refusal

PHONE = re.compile(r"\+?\(?[0-9][0-9 ()./-]{5,20}[0-9]")
TOTAL = re.compile(
    r"(?i)(?:(?:grand |sub)?totals?|sum|count)\b[^a-z]*(?:players)?[^a-z]*|[0-9]+ (?:players|rows)"
)
# These patterns are for text that `heading` has made plain.
NOT_PLAYING = (
    r"(fully )?refund(ed|s)?|cancell?(ed|ations?)|declined?|reject(ed)?|denied|void(ed)?|deleted|removed"
    r"|withdr[ae]wn?|withdrawals?|(on )?(the )?wait(ing)? ?(list(ed)?)?|reserves?( list)?|alternates?"
    r"|stand ?by|subs|substitutes?|(dropped|pulled|backed) out|drop ?outs?|no shows?|apologies|absent"
    r"|(not|no longer) (going|coming|attending|playing|approved|available|in|this (time|week))|unavailable"
    r"|(can ?t|can ?not|won ?t|unable to) (make|come|play|attend|do|go|be there)|charge ?back"
    r"|storniert|abgesagt|warteliste|annulee?|remboursee?|liste d attente|cancelad[oa]|lista de espera"
)
UNSURE = r"maybes?|perhaps|possibl[ey]s?|probabl[ey]s?|tentative|tbc|tbd|unsure|not sure|undecided|might"
# Reasons for not coming. Some are surnames too, so after a name they count only if they are not capitalised.
_EXCUSES = (
    r"(?:can|won)[ '’]?t|sorry|sry|soz|apologies|next (?:time|week|month|one)|another time|sick|ill|unwell"
    r"|poorly|injured|away|abroad|busy|working|on (?:holiday|vacation|call)|unavailable|absent|no show"
)
_OUT_SECTION = re.compile(
    rf"(who (is )?)?(out|no|can ?t|invited|dealers|staff|volunteers|spectators|{NOT_PLAYING}|{UNSURE})"
    r"( (it|list|players|tickets|orders|for|if|in|this|next|tonight|only|so far)\b.*)?"
)
_IN_SECTION = re.compile(
    r"(who (is )?)?(in|yes|playing|going|coming|attending|confirmed|definites?|(not |un)?paid|registered"
    r"|signed up|(confirmed )?players|names|attendees|entrants|main list)( so far| tonight| list)?"
    r"|(table|tisch|mesa|group|flight|heat)( no)?( [a-h]| one| two| three| four| five| six)?|final table"
)
_MORE_PEOPLE = re.compile(
    r"(?i)\+ ?(?:[0-9]\b|[^\W\d])|\bplus (?:one|two|[0-9]|guest)|[ (][x×] ?[2-9]\b|[ (][2-9] ?x\b"
    r"|(?<=\w) (?:&|and|/) (?=\w)(?![^(]*\))"
)
_REMARK = re.compile(
    r"(?i)(?<=\S)(?: ?[(\[](?=.)| [-–—=] ?|[-–—:] |\?+$| (?=[$€£] ?[0-9]|[0-9]+ ?[$€£]"
    r"|[0-9]{2,3} (?:paid|pd|cash))"
    r"|,? (?=(?:(?:has |will |to |already )?(?:not |hasn.?t |un)?pa(?:id|ying)|(?:will|to) pay|pd|owes"
    r"|confirmed|maybe|tbc|(?:is )?(?-i:out|OUT)|not|can.?t(?= )|cannot|cancell?ed|refunded|reserve"
    r"|wait(?:ing )?list(?:ed)?|(?:dropped|pulled) out|(?:running|arriving|will be) late|if)\b)"
    rf"|,? (?=(?:is )?(?-i:{_EXCUSES}|{_EXCUSES.upper()}|{UNSURE})\b))"
)
_FOR_MONEY = re.compile(r"[0-9 ]*|(waiting|wait) (for|on|to) pay\w*")
_HARMLESS = re.compile(
    r"([0-9 ]+ )?(has |will |to |already |a bit |running |arriving |will be )?(not (yet )?|hasn t |un)?"
    r"(paid|pay\w*|pd|owes|cash|card|bank|transfer|venmo|late|confirmed(?<!not confirmed)|host|in$|yes|ok"
    r"|bringing)\b"
)
# A formula's error, a column too narrow to show its number, or a number rounded to 1.23E+11.
_SPOILT = re.compile(
    r"#(?:N/A|(?:DIV/0|REF|VALUE|NUM|NULL|SPILL)!|NAME\?)|^#{3,}$|^[0-9][0-9.,]*[Ee]\+[0-9]+$"
)
_PLACEHOLDER = re.compile(r"(info requested ?)+|tb[acd]|n a|unknown|guest( [0-9]+)?|plus one")
_EMPTY_PLACE = re.compile(r"(empty|open|free|spare|available|vacant)( seat| spot| place)?")
_NARROW = str.maketrans("０１２３４５６７８９", "0123456789")
# One mark only: "101,102,103" is three tickets, and so may "101,102" be two.
_THOUSANDS = re.compile(r"[1-9][0-9]?[.,'’ ][0-9]{3}")


class Player(Struct, frozen=True):
    name: str
    ticket: str = ""
    phone: str = ""

    def __str__(self) -> str:
        return self.name


class Verdict(NamedTuple):
    """With no reason, the player is taken."""

    reason: str = ""
    doubtful: bool = False


TAKEN = Verdict()


def firmest(*verdicts: Verdict) -> Verdict:
    """There is no need to ask about somebody who is plainly not playing."""
    return min(verdicts, key=lambda each: (not each.reason, each.doubtful), default=TAKEN)


def section(text: str) -> Verdict | None:
    """If this is a heading such as "Waiting list (3)" or "Table 2", what it says of the names under it."""
    words = re.sub(r" [0-9]+\b|\b[0-9]+ ", "", heading(re.sub(r"\(.*\)", "", text)))
    if _OUT_SECTION.fullmatch(words):
        return Verdict(f'Listed under "{text[:40].strip(" :*_")}".')
    return TAKEN if _IN_SECTION.fullmatch(words) else None


def player_line(row: Row, player: Player, verdict: Verdict = TAKEN) -> Line[Player]:
    if spoilt := _SPOILT.search(player.name) or _SPOILT.search(player.ticket):
        reason = f'The spreadsheet saved "{spoilt[0][:30]}" in place of a name or a ticket.'
        return line_of(row, None, *firmest(verdict, Verdict(reason, True)))
    try:
        name = checked_name(player.name)
    except Refusal as refusal:
        return line_of(row, None, *firmest(verdict, Verdict(refusal.message, True)))
    if _EMPTY_PLACE.fullmatch(words := heading(name)):
        verdict = Verdict("An empty place.")
    elif _PLACEHOLDER.fullmatch(words):
        verdict = firmest(verdict, Verdict("This stands in for a name.", True))
    return line_of(row, Player(name, _ticket(player.ticket), player.phone), *verdict)


def _ticket(cell: str) -> str:
    """As it is printed on the ticket, without what a spreadsheet's number format adds."""
    plain = re.sub(r"^# ?|(?<=[0-9])[.,]0{1,2}$", "", cell.translate(_NARROW))
    return re.sub("[^0-9]", "", plain) if _THOUSANDS.fullmatch(plain) else plain


def without_remark(text: str) -> tuple[str, Verdict]:
    """A name less any remark: "Bo (not paid)" is Bo. "Bo (Jr)" stays whole, to tell two apart."""
    if more := _MORE_PEOPLE.search(text):
        name, verdict = without_remark(text[: more.start()].strip(" (-–—,"))
        asked = Verdict("This may be more than one player, and each needs a line and a name.", True)
        return name or text, firmest(verdict, asked)
    found = _REMARK.search(text)
    if not found:
        return text, TAKEN
    name, remark = text[: found.start()].strip(" -–—,;:"), text[found.start() :].strip(" -–—,;:()[]")
    words, said = heading(remark), f'It says "{remark[:40]}".'
    if re.search(rf"\b({UNSURE}|if)\b", words) or remark.endswith("?"):
        return name, Verdict(said, True)
    if _FOR_MONEY.fullmatch(words):
        return name, TAKEN
    if re.match(rf"(sorry |is |has |now |(un)?paid )*(out|no$|{NOT_PLAYING})\b", words):
        return name, Verdict(said)
    if _HARMLESS.match(words) and not re.search(rf"\b(for|out|but|{NOT_PLAYING})\b", words):
        return name, TAKEN
    if found[0].strip() in "([" and not re.search(rf"\b(not|out|{NOT_PLAYING}|{_EXCUSES})\b", words):
        return text, TAKEN
    return name, Verdict(said, True)
