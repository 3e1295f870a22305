"""The host's and the dealer's first pages, followed key by key on a computer's keyboard."""

import re

from tests.support.manual import text_of
from tests.support.pad import Rig

HOST = text_of("docs/quick-start.md")
ON_A_KEYBOARD = dict(re.findall(r"^\| (.+?) \| `.+?` \| (.+?) \|$", HOST, re.MULTILINE))


def started(tracking):
    house, *_ = re.findall(r"^\d\. Press `(\d)`", HOST, re.MULTILINE)
    return Rig().type(f"{house}\r1Ann\r2Bo\r3Cy\r4Dee\r\r\r{tracking}\r")


def press(pad, what):
    return pad.type(ON_A_KEYBOARD[what].replace("Enter", "\r").replace(", ", "").lower())


def test_a_host_runs_a_clock_to_the_prizes():
    pad = started(re.search(r"Press `(\d)`, for the clock only", HOST)[1])
    assert (pad.table.tracking, pad.view().clock.status) == ("clock", "running")
    assert press(pad, "Seat 4 is out").view().event.players_left == 3
    assert press(pad, "That was a mistake").view().event.players_left == 4
    assert press(pad, "Pause").view().clock.status == "paused"
    assert press(pad, "Carry on").view().clock.status == "running"
    assert press(pad, "Someone comes late").type("5Eve\r").seat(5).name == "Eve"
    event = pad.type("s5f\rs4f\rs3f\rs2f\r").view().event
    assert (event.finished, event.places[0].name, event.places[0].prize) == (True, "Ann", 65_00)


def test_a_dealer_deals_a_hand():
    pad = started(re.search(r"press `(\d)` to track bets", text_of("docs/dealer.md"))[1])
    pad.keys("DEAL 6 00 BET CALL CALL CALL" + " CHECK" * 12 + " WIN 4 OK")
    assert pad.stacks == {1: 9_400, 2: 9_400, 3: 9_400, 4: 11_800}
