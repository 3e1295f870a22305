"""Each line of the dealer's card is pressed on the real keypad, and must do what the card says."""

import re

import pytest

from tablectl.files.keymap_file import load_keymap
from tests.support.manual import text_of
from tests.support.pad import table_of
from tests.support.web import serving

CARD = text_of("src/tablectl/web/static/keys.html")
LINES = dict(re.findall(r"<tr><th>(.*?)<td>(.*)", CARD))
FLOP = "hand; call; call; call; call; call; call; check"
SHOWDOWN = FLOP + "; check" * 21
KNOWN = "track cards; hand; call; fold; fold; fold; fold; fold; check" + "; check" * 6
KNOWN += "; board 2c 7d 9h Js 3c; show 4 As Ah; show 3 Ks Kh"


def asks(words):
    return lambda pad: words in pad.screen.title


# Seven players have 10,000 each, the blinds are 25 and 50, and seat 4 is first to act.
MEANINGS = {
    "Start a hand": ("", lambda pad: pad.table.in_hand),
    "Fold": ("hand", lambda pad: pad.seat(4).status == "folded"),
    "Check": (FLOP, lambda pad: pad.seat(2).did == "Check"),
    "Call": ("hand", lambda pad: pad.stacks[4] == 9_950),
    "Bet 600, or raise to 600": ("hand", lambda pad: pad.stacks[4] == 9_400),
    "The smallest bet or raise": ("hand", lambda pad: pad.stacks[4] == 9_900),
    "All in": ("hand", lambda pad: pad.stacks[4] == 0),
    "It folds to seat 4, who calls": (
        "button 6; hand",
        lambda pad: (pad.seat(2).status, pad.seat(3).status, pad.stacks[4]) == ("folded", "folded", 9_950),
    ),
    "Everyone left folds": ("hand; raise 600", lambda pad: pad.stacks[4] == 10_075),
    "It is checked round": (FLOP, lambda pad: pad.table.street.lower() == "turn"),
    "Seat 4 wins": (SHOWDOWN, lambda pad: pad.stacks[4] == 10_300),
    "Seats 4 and 7 tie": (SHOWDOWN, lambda pad: pad.stacks[4] == pad.stacks[7] == 10_125),
    "Seat 4 is best, then 7 for the side pot": (
        "stack 4 500; hand; allin; fold; fold; raise 1000; call; fold; fold" + "; check" * 6,
        lambda pad: (pad.stacks[4], pad.stacks[7]) == (1_575, 10_000),
    ),
    "Seat 4 shows": (SHOWDOWN, asks("P4")),
    "Seat 4 mucks": (SHOWDOWN, lambda pad: pad.seat(4).status != "live"),
    "The screen is right: pay": (KNOWN, lambda pad: pad.stacks[4] == 10_075),
    "Seat 4 leaves, or comes back": ("", lambda pad: pad.seat(4).away),
    "Seat 4 re-buys": ("stack 4 0", lambda pad: pad.stacks[4] > 0),
    "Seat 4 is out": ("track clock", lambda pad: pad.view().event.players_left == 6),
    "Seat a late player": ("", lambda pad: "empty or taken" in pad.screen.text),
    "Pause the clock": ("", lambda pad: pad.view().clock.status == "paused"),
    "Start it again": ("pause", lambda pad: pad.view().clock.status == "running"),
    "Call the director": ("", lambda pad: pad.table.floor_call is not None),
    "The director is here": ("floor", lambda pad: pad.table.floor_call is None),
    "Take back the last action": ("hand; fold", lambda pad: pad.seat(4).status == "live"),
    "Rub out a digit": ("hand", lambda pad: pad.screen.entry == "6"),
    "Misdeal": ("hand", asks("misdeal")),
    "Exposed card": ("hand", asks("exposed")),
    "Board dealt early": ("hand", asks("early")),
    "The reader missed a card": ("hand", asks("miss a card")),
    "Wrong stack": ("", asks("stack is wrong")),
    "Wrong winner, earlier": (f"{SHOWDOWN}; winner 4; hand", asks("wrong winner")),
    "Lost: stop tracking this hand": ("hand", asks("Stop tracking")),
    "Count every stack": ("", asks("Chips of P1")),
}


@pytest.mark.parametrize("line", LINES | MEANINGS)
def test_a_line(line):
    before, is_done = MEANINGS[line]
    pad = table_of(7, house="charity" if "re-buys" in line else "standard").run(before)
    pad.keys("6 5" if "digit" in line else "")
    assert not is_done(pad)
    assert is_done(pad.keys(re.sub(r"hold (\w+)", r"\1+", LINES[line])))


def test_the_keypad_is_drawn_as_it_is_with_the_computers_letters():
    keymap = load_keymap()
    rows = [re.findall(r"<td>([\w-]+)(?:<small>(.*?)<)?", row) for row in re.findall(r"<tr><td>.*", CARD)]
    assert [[key for key, _ in row] for row in rows] == [[key.value for key in row] for row in keymap.rows]
    for key, letter in (each for row in rows for each in row):
        assert keymap.keyboard[letter.lower() or key].value == key


def test_the_desk_leads_to_it(tmp_path):
    with serving(tmp_path) as floor:
        floor.do("house standard")
        assert 'href="/static/keys.html"' in floor.client("director").get("/desk/more").text
        assert floor.client().get("/static/keys.html").text == CARD
