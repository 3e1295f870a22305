"""Takes one erased person out of one night's state and log, and changes nothing else.

An erasure holds only hashes, so the texts to replace are found by trying all that the night holds.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from functools import cache
from typing import Any, TypeVar, get_args

from msgspec import Struct, json, structs

from tablectl.files.people import ERASED, Erasure, spelling
from tablectl.files.season import SeasonNight
from tablectl.model.houses.settings import House
from tablectl.model.players import player_id
from tablectl.rules.night import Night
from tablectl.storage.register import UNNAMED
from tablectl.storage.stored_log import Origin

T = TypeVar("T")
_STRING = re.compile(rb'"(?:[^"\\]|\\.)*+"')
# A name, and the phone that was given with it.
_NAMED = re.compile(rb'"(?:new_)?name":(%b)(?:,"ticket":\w+)?(?:,"phone":(%b))?' % ((_STRING.pattern,) * 2))
_PHONE = re.compile(r"(?<!\w)[+(]*\d(?:[ ()./-]{0,2}\d){4,}(?!\w)")
_CARD = "[2-9TJQKA][cdhs]"
# The program's own words, such as a game or a card. In these fields, though, a person typed it.
_CODE = re.compile(f"[a-z0-9_/-]*|{_CARD}")
_TYPED = {"name", "new_name", "who", "by", "taken_by", "bought_by", "reason", "text"}
_NEVER = {"do", "event", "kind", "title", "season", "date"}
# Jack, May and JD are names too.
_NOT_A_NAME = (
    rf"{ERASED} \w+(?: \(\d+\))*|(?-i:{_CARD})|\d+ \w{{3}} \d{{4}} \d\d:\d\d"
    r"|(?:ace|king|queen|jack)[ -](?:high|low)|high card, \w+"
)

# Names that are everyday words too. In a sentence and with no capital, they are taken for the word.
_ALSO_WORDS = re.compile(
    "ace|art|bet|bill|buck|can|cash|chance|chase|chip|dawn|don|drew|faith|frank|grace|grant|guy|hope|jack"
    "|joy|king|lucky|mark|max|may|miles|pat|penny|queen|ray|red|rich|rob|rose|sue|summer|will|win|won|young"
)


def digits(phone: str) -> str:
    """The last nine, so that a country's code makes no difference."""
    return "phone " + re.sub(r"\D", "", phone)[-9:]


def covers(erasure: Erasure, origin: Origin) -> bool:
    return origin.id in erasure.nights or origin.began < erasure.at


def from_results(erasure: Erasure, night: SeasonNight, played_by: dict[str, dict[str, str]]) -> SeasonNight:
    if night.id not in erasure.nights and night.date >= date.fromtimestamp(erasure.at / 1000).isoformat():
        return night
    names = [each.name for each in night.places]
    return Eraser(erasure, night.id, played_by, [json.encode(night)], names).value(night)


def for_night(
    erasure: Erasure, night: Night, origin: Origin, played_by: dict[str, dict[str, str]], log: Iterable[bytes]
) -> "Eraser":
    floor = night.floor
    held = {player: each.name for player, each in floor.directives.certificates.items()}
    names = held | {
        seat.player: seat.name for each in night.tables.values() for seat in each.state.seats.values()
    }
    names |= {player: each.name for player, each in floor.roster.items()}
    texts = [json.encode(structs.replace(night, house=None)), *log]
    return Eraser(
        erasure, origin.id, played_by, texts, list(names.values()), names.items(), floor.directives.renames
    )


class Eraser:
    def __init__(
        self,
        erasure: Erasure,
        night: str,
        played_by: dict[str, dict[str, str]],
        documents: Sequence[bytes],
        names: Sequence[str],
        players: Collection[tuple[str, str]] = (),
        renames: Iterable[tuple[str, str]] = (),
    ) -> None:
        """`documents` are all of the night, as JSON. `names` are everyone's, and `players` have ids too."""
        whole = b"\n".join(documents)
        strings: set[str] = {json.decode(each) for each in set(_STRING.findall(whole))}
        named = [
            (json.decode(name), json.decode(phone or b'""')) for name, phone in set(_NAMED.findall(whole))
        ]
        self._exact: dict[str, str] = {}
        for name in dict.fromkeys(names):
            theirs = erasure.stand_in(f"night {night} {name}")
            if not theirs and name not in played_by.get(night, {}):
                theirs = erasure.stand_in(f"name {name}")
            if theirs:
                # Two players of one night may differ only by a capital.
                while theirs in self._exact.values():
                    theirs += " (2)"
                self._exact[name] = theirs
        self._others = {name for name in names if name not in self._exact}
        self._ids = {player: self._exact[name] for player, name in players if name in self._exact}
        # An id comes from the first name given, so it shows what they were called before a correction.
        for player, name in (*renames, *((player_id(name, {}), name) for name, _ in sorted(named))):
            if player in self._ids and name not in self._others and not UNNAMED.fullmatch(name):
                self._exact.setdefault(name, self._ids[player])
        self._ids = {player: player_id(name, {}) for player, name in self._ids.items()}

        self._words = {spelling(name): new for name, new in self._exact.items()}
        others = set(map(spelling, self._others))
        for text in {
            span for each in strings if not _CODE.fullmatch(each) for span in _spans(each, erasure.words)
        } | {name for name, _ in named}:
            new = erasure.stand_in(f"name {text}") or erasure.stand_in(f"word {text}")
            # In a night that they had no part in, "will" is only a word.
            if (
                new
                and spelling(text) not in others
                and (self._exact or not text.islower() or text in strings)
            ):
                self._words.setdefault(spelling(text), new)
                if text in strings and not _CODE.fullmatch(text):
                    self._exact.setdefault(text, new)
                self._ids.setdefault(player_id(text, {}), player_id(new, {}))
        for name, new in self._exact.items():
            self._ids.setdefault(player_id(name, {}), player_id(new, {}))
        for player, name in players:
            if name in self._others:
                self._ids.pop(player, None)
        self._ids = {old: new for old, new in self._ids.items() if old in strings}

        numbers = {digits(found) for each in strings for found in _PHONE.findall(each)}
        self._phones = {each for each in numbers if erasure.stand_in(each) is not None}
        self._phones |= {digits(phone) for name, phone in named if phone and name in self._exact}
        # A couple may have one number, which is then still the other's.
        self._phones -= {digits(phone) for name, phone in named if name in self._others}

        # Someone whose ticket was struck out or passed on is named only in the log.
        self._others |= {
            name for name, _ in named if spelling(name) not in self._words and name not in self._exact
        }
        longer = (each for each in self._others if any(word in spelling(each) for word in self._words))
        either = sorted({*self._words, *self._exact, *longer}, key=len, reverse=True)
        self._pattern = re.compile(
            rf"(?<!\w)(?:({_NOT_A_NAME})|{'|'.join(map(re.escape, either)) or '(?!)'})(?!\w)", re.I
        )
        self.finds_them = bool(self._words or self._phones)

    def value(self, value: T, field: str = "") -> T:
        """A struct, or anything in one."""
        found: Any = value
        if isinstance(value, House) or not self.finds_them:
            return value
        if isinstance(value, Struct):
            own = {name: getattr(value, name) for name in value.__struct_fields__}
            fixed = _literals(type(value))
            new = {
                name: self.value(each, name)
                for name, each in own.items()
                if not (isinstance(each, str) and each in fixed[name])
            }
            found = structs.replace(value, **new | self._no_phone(own))
        elif isinstance(value, dict):
            tagged = "do" in value or "event" in value
            found = {
                key if tagged else self.value(key): self.value(each, key if isinstance(key, str) else field)
                for key, each in value.items()
            } | self._no_phone(value)
        elif isinstance(value, list | tuple | set | frozenset):
            found = getattr(value, "_make", type(value))(self.value(each, field) for each in value)
        elif type(value) is str:
            found = self._text(found, field)
        result: T = found
        return result

    def document(self, data: bytes) -> bytes:
        """A command or its events. One that does not name them keeps every byte."""
        if not self.finds_them:
            return data
        old = json.decode(data)
        return data if (new := self.value(old)) == old else json.encode(new)

    def _no_phone(self, fields: dict[str, Any]) -> dict[str, str]:
        """Their own line loses even a number that someone else keeps."""
        theirs = "phone" in fields and fields.get("new_name", fields.get("name")) in self._exact
        return {"phone": ""} if theirs else {}

    def _text(self, text: str, field: str) -> str:
        if field == "phone":
            return "" if digits(text) in self._phones else text
        if text in self._ids:
            return self._ids[text]
        if field in _NEVER or text in self._others:
            return text
        if text in self._exact and (field in _TYPED or not re.fullmatch(_CARD, text)):
            return self._exact[text]
        if field not in _TYPED and _CODE.fullmatch(text):
            return text
        text = _PHONE.sub(lambda found: "(erased)" if digits(found[0]) in self._phones else found[0], text)
        return self._pattern.sub(self._replacement, text)

    def _replacement(self, found: re.Match[str]) -> str:
        if found[1] or found[0] in self._others:
            return found[0]
        if _ALSO_WORDS.fullmatch(found[0]) and found[0] != found.string:
            return self._exact.get(found[0], found[0])
        return self._exact.get(found[0]) or self._words.get(spelling(found[0]), found[0])


def _spans(text: str, most: int) -> Iterator[str]:
    """The text, and each run of its words."""
    yield text
    words = [each.span() for each in re.finditer(r"\w+", text)]
    for index, (start, _) in enumerate(words):
        yield from (text[start:end] for _, end in words[index : index + most])


@cache
def _literals(kind: type[Struct]) -> dict[str, set[str]]:
    def within(hint: object) -> set[str]:
        return {hint} if isinstance(hint, str) else {each for arg in get_args(hint) for each in within(arg)}

    return {each.name: within(each.type) for each in structs.fields(kind)}
