"""What each screen shows, and what it leaves out."""

import pytest
from msgspec.structs import replace

from tablectl.model.card import DECK, JOKER, UNKNOWN
from tablectl.ui.screens import faces, theme
from tests.support.pixels import drawn, pixels, share_of, wording
from tests.support.scenes import CLOCK, CONFIRM, FLOP, SCENES, WON, vary


def same_picture(first, second, screen="wall"):
    return pixels(drawn(first, screen).surface) == pixels(drawn(second, screen).surface)


def richer(scene):
    seats = tuple(replace(seat, stack=seat.stack + 100) for seat in scene.view.table.seats)
    return vary(scene, table={"seats": seats})


def bigger_pot(scene):
    seats = tuple(replace(seat, won=seat.won * 2) for seat in scene.view.table.seats)
    return vary(scene, table={"pot": scene.view.table.pot * 2, "seats": seats})


@pytest.mark.parametrize(
    ("screen", "name", "expected"),
    [
        (
            "wall",
            "flop",
            ["LEVEL 7", "200 / 400", "BB ante 400", "300 / 600", "33 min", "9 / 12", "20,000", "$300"],
        ),
        ("wall", "flop", ["POT  10,400", "Raise 3,600", "3,600 to call", "Zoë", "31,600", "Away", "SB"]),
        ("wall", "welcome", ["Welcome"]),
        ("wall", "waiting", ["Waiting to start", "15,000"]),
        ("wall", "won", ["Priya wins 24,825", "Straight, king high", "OUT"]),
        ("wall", "last-minute", ["LAST MINUTE", "300 / 600"]),
        ("wall", "holding", ["FINAL LEVEL"]),
        ("wall", "break", ["BREAK", "CHIP COUNTS", "Priya wins"]),
        ("wall", "finished", ["CHAMPION", "Brzęczyszczykiewicz", "$300", "2nd"]),
        ("wall", "trouble", ["NOT SAVING", "FLOOR", "Exposed card"]),
        ("wall", "stress", ["SHOT CLOCK", "Main 6,250,000"]),
        (
            "dealer",
            "flop",
            ["Seat 7", "6,000 – 19,000", "seats 1, 2, 3, 5, 7", "raises TO 3,600", "00  ›  BET"],
        ),
        ("dealer", "confirm", ["Pay seat 3", "12,425", "odd chip, 25", "PROVED", "Pair, aces"]),
        ("dealer", "trouble", ["NOT SAVING", "Shoe: It is unplugged", "IN DOUBT", "3 of 4", "least raise"]),
        ("dealer", "fix", ["Misdeal", "Go back", "dealt."]),
        ("dealer", "naming", ["Who is in seat 2?", "Zoë"]),
        ("dealer with keys", "flop", ["ALL-IN", "Enter", "Space"]),
        ("dealer with keys", "keying", ["Clubs", "Spades"]),
    ],
)
def test_it_says(screen, name, expected):
    shown = wording(drawn(SCENES[name], screen))
    assert [text for text in expected if text not in shown] == []


@pytest.mark.parametrize("scene", [FLOP, CLOCK, SCENES["break"]])
def test_paused_turns_much_of_the_wall_amber(scene):
    paused = drawn(vary(scene, clock={"status": "paused"}))
    assert "PAUSED" in wording(paused)
    assert share_of(paused.surface, theme.AMBER) > 0.12
    assert share_of(drawn(scene).surface, theme.AMBER) == 0


@pytest.mark.parametrize("name", ["flop", "won", "break"])
@pytest.mark.parametrize(("switch", "change"), [("show_pot", bigger_pot), ("show_stacks", richer)])
def test_a_switch_keeps_its_figures_off_the_wall(name, switch, change):
    on, off = SCENES[name], vary(SCENES[name], event={switch: False})
    assert not same_picture(on, change(on))
    assert same_picture(off, change(off))


def test_the_switches_leave_the_dealers_screen_alone():
    assert same_picture(FLOP, vary(FLOP, event={"show_pot": False, "show_stacks": False}), "dealer")


@pytest.mark.parametrize("tracking", ["button", "clock"])
def test_chips_that_are_not_tracked_are_not_shown(tracking):
    scene = vary(FLOP, table={"tracking": tracking})
    assert same_picture(scene, bigger_pot(richer(scene)), "both")
    assert ("Anna" in wording(drawn(scene))) == (tracking == "button")


def test_the_wall_names_no_winner_until_the_dealer_confirms():
    assert same_picture(CONFIRM, bigger_pot(vary(CONFIRM, table={"pot": CONFIRM.view.table.pot // 2})))
    assert share_of(drawn(WON).surface, theme.GOLD) > share_of(drawn(CONFIRM).surface, theme.GOLD)


def test_the_key_map_shows_only_when_asked_for():
    assert "ALL-IN" not in wording(drawn(FLOP, "dealer"))


def test_no_two_cards_look_alike():
    cards = (*DECK, JOKER, UNKNOWN, faces.BACK)
    assert len({pixels(faces.face(card, 40, 54, False)) for card in cards}) == len(cards)


def test_a_showdown_with_no_card_read_has_no_blank_cards_and_no_old_actions():
    picture = drawn(SCENES["unread"], "both")
    assert {mark.args[0] for mark in picture.marks if getattr(mark, "make", None) is faces.face} == {
        faces.BACK
    }
    shown = wording(picture).splitlines()
    assert "Showdown" in shown and "Fold" not in shown


def test_the_game_is_named_once():
    for title in ("No-limit Hold'em", "Friday"):
        assert wording(drawn(vary(FLOP, event={"title": title}))).lower().count("hold'em") == 1


@pytest.mark.parametrize(("screen", "size"), [("both", (1280, 720)), ("dealer", (800, 480))])
def test_three_dead_devices_leave_the_hand_in_view(screen, size):
    scene = SCENES["dead-devices"]
    shown = wording(drawn(scene, screen, size)).replace("\n", " ")
    expected = [*scene.faults.values(), "Seat 7", "6,000 – 19,000", "Total pot 10,400"]
    assert [text for text in expected if text not in shown] == []
