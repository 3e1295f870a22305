from dataclasses import replace

import pytest

from tablectl.files import table_settings as kinds
from tablectl.files.deck_file import Deck, Decks
from tablectl.runtime.decks.enrolment import Enrolment
from tablectl.runtime.decks.jobs import desk_reader, work
from tablectl.runtime.doctor.device_checks import check_devices
from tablectl.runtime.doctor.wiring import try_wiring
from tablectl.sim.panel import SimPanel
from tablectl.sim.pepper import SimPepper
from tablectl.sim.pn532 import SimPn532
from tablectl.sim.reader_faults import Field
from tests.support.sim.acr122u import SimAcr122u

TAGS = [f"04{number:012X}" for number in range(4)]


def serving(hands, board, *gestures):
    around = hands.doing(*gestures, gap=2)
    on_usb = isinstance(board, SimAcr122u)

    def sleep(seconds):
        # A sweep takes several exchanges, so time must pass at the listener's own pace.
        around.sleep(seconds)
        hands.clock.advance(seconds - 0.05)
        while not on_usb and board.serve():
            board.await_delivery()

    return replace(around, sleep=sleep, usb=board if on_usb else None)


@pytest.mark.parametrize("kind", ["pn532", "acr122u", "pepper"])
def test_a_reader_answers_the_doctor_and_enrols_no_stack(hands, tmp_path, request, kind):
    field, port = Field(), tmp_path / kind
    if kind == "pn532":
        board, settings = SimPn532(port, field), kinds.Pn532Settings(port=str(port))
    elif kind == "acr122u":
        board, settings = SimAcr122u(field), kinds.Acr122uSettings()
    else:
        board = SimPepper(port, field)
        settings = kinds.PepperSettings(port=str(port), antennas=("shoe", "desk"))
        field.put(TAGS[3], 1)
    request.addfinalizer(board.unplug)
    table = kinds.TableSettings(readers=(settings,))
    [found] = check_devices(table, serving(hands, board, lambda: None))
    assert (found.status, found.detail) == ("ok", "It answers.")

    reader, antenna = desk_reader([settings])
    saved, notes = [], []
    gestures = lambda: field.put(TAGS[0], antenna), lambda: [field.put(tag, antenna) for tag in TAGS[1:3]]
    job = Enrolment(Deck(name="red"), Decks(), saved.append)
    work(job, reader, serving(hands, board, *gestures), notes.extend, None)
    assert [entry.tag for entry in saved[-1].cards] == TAGS[:1]
    assert "2 tags at once" in notes[-1].text

    board.unplug()
    [found] = check_devices(table, serving(hands, board, lambda: None))
    assert found.status == "fail"


def test_a_panel_answers_the_doctor_and_its_buttons_are_echoed(hands, tmp_path, request):
    board = SimPanel(tmp_path / "pico", hands.clock)
    request.addfinalizer(board.unplug)
    table = kinds.TableSettings(panel=kinds.PanelSettings(kind="pico", port=str(board.path)))
    [found] = check_devices(table, serving(hands, board, lambda: None))
    assert (found.status, found.detail) == ("ok", "It answers.")
    said = []
    assert try_wiring(table, Decks(), serving(hands, board, lambda: board.down(4, 0)), said.append)
    assert "Seat 1 button: fold" in said
