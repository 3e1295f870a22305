"""What a row's other columns say: refunded, declined, or more than one ticket."""

import re

from tablectl.files.imports.player import NOT_PLAYING, TAKEN, UNSURE, Verdict
from tablectl.files.imports.source import heading

_NO = re.compile(rf"(sorry |i |i m |i am |ticket |order )*({NOT_PLAYING})\b")
_NOT_YET = re.compile(r"out|invited|expired|failed|abandoned|(pending|awaiting) approval|no (reply|response)")
_NO_REPLY = re.compile(r"(no|n|nope|false|0|nein|non|sorry)\b(?! problem)")
_YES = re.compile(
    r"(yes|y|yep|true|1|x|ja|oui|si|ok|in|(not |un|part(ly|ially) )?paid|(not )?checked|going|attend\w+"
    r"|coming|playing|approved|accepted|confirmed|complete\w*|valid|active|registered|booked|sold|issued"
    r"|reserved|succe\w+|free|comp\w*|cash|card|owes|due|arrived|present|member|guest|new|vip|bezahlt|paye"
    r"|pagado|definitely|count me in|i ll be there|i m in|i will(?! not)|(pending|awaiting) payment)\b"
)
_UNSET = re.compile(r"|no|n|false|none|n a|[0 ]+|not \w+")
_PAYMENT = re.compile(
    r"(?!.*\b(discount|fees?|due|balance)\b).*\b(paid|payments?|amount|total|price|gross|net|buy ?in)\b"
)
# A sum that is not zero, with a minus sign before or after it, or in an accountant's brackets.
_NEGATIVE = re.compile(
    r"(?=.*[1-9])([^0-9]{0,4}[-−–][^0-9]{0,4}[0-9][0-9., ]*[^0-9]{0,4}|[0-9.,]+-|\(\D?[0-9.,]+\))"
)
_NOT_A_SEAT = re.compile(r"\b(spectator|donation|non ?play\w+|(dinner|raffle|meal|food) only)\b")


def verdict_of(title: str, cell: str) -> Verdict:
    """What one cell, under this heading, says of its row's player."""
    about, words = heading(title), heading(cell)
    said = f'Its "{title[:40]}" says "{cell[:40]}".' if title else f'It says "{cell[:40]}".'
    out, doubt = Verdict(said), Verdict(said, True)
    if re.fullmatch(rf"(is |date |amount )?({NOT_PLAYING})( at| on| date| amount)?", about):
        return TAKEN if _UNSET.fullmatch(words) else doubt if re.search("amount|refunds?$", about) else out
    if _PAYMENT.match(about) and _NEGATIVE.fullmatch(cell):
        return Verdict(f"{said} That may be a refund.", True)
    if count := re.fullmatch(r"([0-9]{1,2})( 0+)?", words):
        own = re.fullmatch(
            r"(ticket )?(quantity|qty)|(how many|(number|no) of) (tickets|seats|places).*", about
        )
        extra = re.fullmatch(r"((number|no) of |additional |extra )?guests|plus (ones?|1)", about)
        if (own and int(count[1]) != 1) or (extra and int(count[1])):
            return Verdict(f"{said} Each player needs a line and a name.", True)
    if not words or re.search(r"\b(e ?mail|address|city|street|company|event name)\b", about):
        return TAKEN
    is_reply = re.search(
        r"^(rsvp\w*|attend(ing|ance)|going|coming|playing|response|reply|approved)( status| response)?$"
        r"|^(will|are|can|do) you (be |able to |want to |plan to )?(attend|com|play|join|mak|go|in\b)",
        about,
    )
    is_status = re.search(r"\bstatus\b", about) and not re.search("check|member|marital|deliver", about)
    if no := _NO.match(words):
        return out if is_reply or is_status or no.end() == len(words) else doubt
    if is_reply or is_status:
        if re.search(rf"\b({UNSURE}|refund\w*)\b", words) and not words.startswith("not refund"):
            return doubt
        if "pay" in about:
            return out if words in ("expired", "failed", "abandoned") else TAKEN
        if _NOT_YET.fullmatch(words) or (is_reply and _NO_REPLY.match(words)):
            return out
        return TAKEN if _YES.match(words) else doubt
    if re.search(r"\b(notes?|comments?|remarks?|type|ticket)\b", about):
        return doubt if _NOT_A_SEAT.search(words) or re.search(r"\b(refunded|cancell?ed)\b", words) else TAKEN
    return TAKEN
