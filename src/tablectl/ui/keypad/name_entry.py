"""Typing a name: on a computer keyboard, or on the digits as on an old phone."""

from collections.abc import Callable, Sequence

from tablectl.model.keys import Key
from tablectl.model.refusal import Refusal
from tablectl.ui.keypad.display import Choice, PadView
from tablectl.ui.keypad.questions import Flow, GoBack

LONGEST = 40
# Each puts in one of the names that are offered.
PICKS = (Key.CHECK, Key.CALL, Key.BET)
LETTERS = {
    Key.D1: ".-'1",
    Key.D2: "abc2",
    Key.D3: "def3",
    Key.D4: "ghi4",
    Key.D5: "jkl5",
    Key.D6: "mno6",
    Key.D7: "pqrs7",
    Key.D8: "tuv8",
    Key.D9: "wxyz9",
    Key.D0: " 0",
}
LABELS = {key: letters[:-1].upper() for key, letters in LETTERS.items()} | {Key.D0: "space", Key.D00: "next"}


def ask_name(
    title: str,
    default: str,
    take: Callable[[str], Flow[None] | None],
    regulars: Callable[[str], Sequence[str]] = lambda typed: (),
) -> Flow[None]:
    """Stays open until `take` accepts the name, so that a refusal loses no typing."""
    alone = f" OK alone gives “{default}”." if default else ""
    text = (
        f"Type the name, then OK.{alone} "
        "On the keypad, tap as on a phone (2 is ABC, 9 is WXYZ); 00 moves on to the next letter."
    )
    name, error = "", ""
    tapping: Key | None = None
    while True:
        offered = dict(zip(PICKS, (each for each in regulars(name) if each != name), strict=False))
        key, typed, _ = yield PadView(
            title=title,
            text="Pick a regular and press OK, or type on." if offered else text,
            choices=tuple(Choice(key=pick, label=each) for pick, each in offered.items()),
            entry=name,
            relabelled=LABELS,
            typing=True,
            error=error,
        )
        error = ""
        if typed:
            name += typed
        elif key in offered:
            name, tapping = offered[key], None
            continue
        elif key in LETTERS:
            name = _tap(name, LETTERS[key], again=key is tapping)
        elif key is Key.CLR:
            if not name:
                raise GoBack
            name = name[:-1]
        elif key is Key.OK:
            try:
                yield from take(" ".join(name.split()) or default) or ()
                return
            except GoBack:
                pass
            except Refusal as refusal:
                if refusal.policy:
                    raise
                error = refusal.message
        elif key is not Key.D00:
            error = "Type the name, then press OK. CLR rubs out."
        tapping = None if typed else key
        if len(name) > LONGEST and key is not Key.OK:
            name, tapping, error = name[:LONGEST], None, f"A name has {LONGEST} letters at most."


def _tap(name: str, letters: str, *, again: bool) -> str:
    letter = letters[0]
    if again:
        name, letter = name[:-1], letters[(letters.index(name[-1].lower()) + 1) % len(letters)]
    starts_word = not name or name[-1] in " -'."
    return name + (letter.upper() if starts_word else letter)
