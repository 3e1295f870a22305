"""Bytes on a pty and edges on mock pins in; LED pins and pixels out."""

from contextlib import closing

from tablectl.model.keys import Key
from tablectl.runtime.session import Session
from tablectl.sim.seat import DealerSeat
from tablectl.ui.screens.display import Display
from tests.support.live import seat_three, status
from tests.support.pixels import drawn, pixels, wording

BOARD = ("2h", "7c", "9d", "Js", "3s")


def lit_steadily(seat):
    """Over three seconds, in which every other pattern blinks."""
    lit = {1, 2, 3}
    for _ in range(24):
        seat.wait(0.125)
        lit = {number for number in lit if seat.bench.led(number)}
    return lit


def play(data, holes):
    """Returns the pixels at each step up to the showdown, and those that it ends with."""
    with Session(data) as session, DealerSeat(seat_three(session), "standard", seed=1) as seat:
        display = Display("both", False, (1280, 720), seat.bench.settings.load_keymap(), False, False, True)
        pictures = []

        def look():
            display.draw(seat.scene)
            pictures.append(pixels(display.surfaces["both"]))
            assert not seat.pad.error
            return wording(drawn(seat.scene))

        with closing(display):
            seat.press(Key.DEAL)
            seat.scan(*holes)
            look()
            assert lit_steadily(seat) == {3}
            seat.press(Key.D2, Key.D00, Key.BET)
            assert "200" in look()
            assert lit_steadily(seat) == {1}
            seat.press(Key.FOLD, Key.CALL)
            assert "425" in look()
            for deal in (("4d", *BOARD[:3]), ("5d", BOARD[3]), ("6d", BOARD[4])):
                seat.scan(*deal)
                look()
                assert lit_steadily(seat) == {2}
                assert not seat.bench.led(1)
                seat.press(Key.CHECK, Key.CHECK)
            assert seat.table.board == BOARD
            seat.press(Key.SHOW, Key.SHOW)
            assert seat.table.phase == "confirm"
            seat.press(Key.OK)
            return look(), pictures[:-1], pictures[-1]


def test_a_whole_hand_from_the_wire_to_lights_and_pixels(tmp_path):
    bob_wins = play(tmp_path / "bob", ["Tc", "Ah", "Kh", "8h", "Ad", "Kd"])
    cy_wins = play(tmp_path / "cy", ["Qc", "Kh", "Ah", "4h", "Kd", "Ad"])

    assert status(tmp_path / "bob")["state"]["stacks"] == {"1": 975, "2": 1225, "3": 800}
    assert status(tmp_path / "cy")["state"]["stacks"] == {"1": 975, "2": 800, "3": 1225}
    assert "1,225" in bob_wins[0]
    assert len(set(bob_wins[1])) == len(bob_wins[1]), "every step changes the picture"
    assert len(set(bob_wins[1] + cy_wins[1])) == len(bob_wins[1]), "hidden cards change no pixel"
    assert len({bob_wins[2], cy_wins[2]}) == 2, "shown cards do"
