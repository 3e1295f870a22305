"""A list of players in lines, such as a chat's sign-up list."""

import re
import unicodedata
from collections.abc import Iterator

from msgspec.structs import replace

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
from tablectl.files.imports.player_table import NAMING, role
from tablectl.files.imports.reading import Line, line_of
from tablectl.files.imports.source import Row
from tablectl.model.names import likeness

_MARKER = re.compile(
    r"(?:[#(]?([0-9]{1,4})(?:\ufe0f?\u20e3|[.):]+(?![0-9])| ?[-–—] | |$)|[-–—•·▪◦>+](?![0-9])|\*(?!.*\*)"
    r"|\[[ xX]?\]) ?"
)
_SENT = re.compile(
    r"\[?(?=[^\]]*[0-9]:[0-9]{2})[0-9][0-9/.,: -]{6,24}(?:[apAP]\.?[mM]\.?)?(?:\] | ?- )[^:]{1,60}: ?"
)
_TICKET = re.compile(r"(?i)(?:\bticket ?(?:no\.?|#)?|#) ?([0-9]+)")
_ASIDE = re.compile(r"(?<!\S)[^\s@]+@[^\s@.]+\.\S+|<This message was edited>|\(\)")
_TITLE = re.compile(
    r"(?i)\b(poker|tournament|fundraiser|hold.?em|league|list|players|sign.?ups?|night|game|freeze.?out"
    r"|(mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)
# Short words count only in lower case, since You, To and An are names too.
_TALK = re.compile(
    r"\b(?:you|your|we|our|is|are|for|at|to|this|there|me|my|it|be|so far)\b|https?:|^<.*>$|!$"
    r"|(?i:\b(?:who|who.?s|what|please|pls|thanks|thx|cheers|everyone|anyone|guys|folks|tonight|tomorrow"
    r"|buy.?in|re.?buys?|(?:seats|spots|places|spaces)|starts?|omitted|hello|hi all|good luck|venue)\b"
    r"|[0-9] ?[ap]m\b|[0-9]:[0-9]{2})"
)
_CROSSED_OUT = re.compile(r"^~+[^~]+~|[❌❎🚫⛔✖✗✘👎\u0336]")


def is_a_list(lines: list[Row]) -> bool:
    """As against a table, although its lines may hold commas."""
    marked = sum(bool(re.match(r"[0-9]+[.)] |[-*•] ", row.text) or _SENT.match(row.text)) for row in lines)
    labelled = any(section(row.text.partition(":")[0]) is not None for row in lines if ":" in row.text)
    return marked * 2 > len(lines) or labelled


def from_lines(rows: list[Row]) -> list[Line[Player]]:
    texts = [re.sub(r'^"(.*)"$', r"\1", _SENT.sub("", row.text, count=1).strip(",;| ")) for row in rows]
    marked = [at for at, text in enumerate(texts) if _MARKER.match(text)]
    if len(marked) < 2:
        marked = []
    lines = list(_lines(rows, texts, marked))
    firsts = {rows[at].line for at in marked if re.match(r"\W*1\b", texts[at])}
    return _without_earlier_copies(lines, firsts)


def _lines(rows: list[Row], texts: list[str], marked: list[int]) -> Iterator[Line[Player]]:
    # With few marks among many names, the marks do not say where the list is.
    numbered = bool(marked) and (len(marked) * 3 >= len(rows) or len(marked) > 3)
    in_a_chat = any(_SENT.match(row.text) for row in rows)
    top = max((at for at, text in enumerate(texts[:10]) if role(text) in NAMING - {"who"}), default=-1)
    under, begun, marks = TAKEN, False, set(marked)
    for at, (row, text) in enumerate(zip(rows, texts, strict=True)):
        whole = text
        if at in marks:
            text = _MARKER.sub("", text, count=1)
        label, colon, names = text.partition(":")
        player, verdict = _read(text)
        opened = section(label) if at not in marks or colon else None
        if re.match(r"# \D|sep=", whole) or TOTAL.fullmatch(whole):
            yield line_of(row, None, "A total, or a comment.")
        elif opened is not None and re.search(r"[^\W\d_]", names):
            under, begun = opened, True
            for each in filter(str.strip, re.split(r"[,;&]| and ", names)):
                player, verdict = _read(each)
                yield player_line(row, player, firmest(under, verdict))
        elif opened is not None or at == top or (at not in marks and text.rstrip("*_ ").endswith(":")):
            unknown = Verdict(f'Listed under "{label[:40]}", which may not be players.', True)
            under = opened if opened is not None else unknown if begun else TAKEN
            yield line_of(row, player, "A heading.")
        elif not re.search(r"[^\W\d_]", player.name):
            yield line_of(row, None, "It has no name.", doubtful=bool(player.phone and not under.reason))
        elif at not in marks and not begun and (numbered or at < top or _TITLE.search(text)):
            is_name = numbered and at == marked[0] - 1 > 0 and not _TITLE.search(text) and not _is_talk(text)
            yield line_of(row, player, "Above the list.", doubtful=is_name and not in_a_chat)
        elif at not in marks and _is_talk(text if verdict.doubtful else player.name) and not _is_name(player):
            yield line_of(row, player, "It reads as talk, and not as a name.")
        else:
            if at not in marks and (in_a_chat or (numbered and at > marked[-1])):
                verdict = firmest(verdict, Verdict("It is outside the list, and may be a player.", True))
            elif _is_talk(player.name) or player.name.count(",") > 1:
                verdict = firmest(verdict, Verdict("This may not be one player's name.", True))
            begun = True
            yield player_line(row, player, firmest(under, verdict))


def _is_talk(text: str) -> bool:
    return bool(_TALK.search(text)) or len(text.split()) > 6


def _is_name(player: Player) -> bool:
    return player.name.istitle() and not _is_talk(player.name) and not _TITLE.search(player.name)


def _read(text: str) -> tuple[Player, Verdict]:
    crossed = Verdict("It is crossed out.") if _CROSSED_OUT.search(text) else TAKEN
    # Emoji, with their skin tones and joiners.
    text = re.sub("[❓❔🤔]", "?", text)
    text = "".join(c for c in text if unicodedata.category(c) not in ("So", "Sk", "Me") and c != "\ufe0f")
    ticket = _TICKET.search(text)
    phone = PHONE.search(text := _TICKET.sub("", text))
    text = _ASIDE.sub("", PHONE.sub("", text)).replace("~", " ")
    name, verdict = without_remark(" ".join(text.split()).strip(" -–—,;:*_@\u200d"))
    player = Player(name.strip("*_ "), ticket[1] if ticket else "", phone[0] if phone else "")
    return player, firmest(crossed, verdict)


def _without_earlier_copies(lines: list[Line[Player]], firsts: set[int]) -> list[Line[Player]]:
    """In a chat, each who joins posts the whole list again. `firsts` are the lines numbered 1."""
    starts = [
        (line.number, line.value)
        for line in lines
        if line.number in firsts and line.value and not line.reason
    ]
    last = max((at for at, each in starts if likeness(each.name) == likeness(starts[0][1].name)), default=0)
    return [
        replace(line, reason="In an earlier copy of the list.", doubtful=False)
        if line.number < last and starts[0][0] < last and (line.doubtful or not line.reason)
        else line
        for line in lines
    ]
