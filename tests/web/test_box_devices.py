"""Setting up readers, keys and lights from the desk, with the table running."""

import time

import pytest
from playwright.sync_api import expect

from tablectl.devices import finding
from tablectl.devices.inputs import KeyHold, KeyPress, TagArrived
from tablectl.devices.serial_port import SerialPort
from tablectl.files.table_settings import load_table_settings
from tablectl.model.keys import Key
from tablectl.sim.builds import LEDS
from tablectl.sim.line_reader import SimLineReader
from tablectl.sim.panel import SimPanel
from tablectl.sim.pepper import SimPepper
from tablectl.sim.pn532 import SimPn532
from tablectl.sim.pty_port import PtyPort
from tablectl.sim.reader_faults import Field
from tests.support.live import SEATED
from tests.support.wired_box import wired_box

HERE = "/desk/box/devices"
UID = "040E3BD2286B85"
OWN = '# Ours\ndecks = ["red.toml"]\n[screen]\nsound = false\n'


@pytest.fixture
def served(tmp_path):
    with wired_box(tmp_path, OWN) as box:
        box.director = box.client("director")
        yield box


def post(box, action, **form):
    answer = box.director.post(f"{HERE}/{action}", data=form).json()
    box.ask(lambda runner: None)
    return answer.get("error") or answer["echo"]


def saved(box):
    assert load_table_settings(box.config) == box.setup.settings
    return box.setup.settings


def line_reader(box, socket=1):
    reader = box.plug(SimLineReader(box.socket(socket), Field()))
    assert post(box, "add", port=str(reader.path), baud=9600) == "Line reader added."
    box.until(lambda: box.setup.health.get("reader1", "") is None)
    return reader


def test_a_build_is_put_to_use_at_once_and_keeps_the_owners_settings(served):
    post(served, "build", build="starter")
    served.until(lambda: served.setup.health.get("keypad", "") is None and "shoe" in served.setup.faults())
    served.until(lambda: served.display.keymap_shown is False)
    assert saved(served).keypad
    assert not saved(served).screen.sound
    assert '"red.toml"' in served.config.read_text()
    assert (served.root / "table.toml.old").read_text() == OWN
    post(served, "build", build="clock")
    served.until(lambda: not served.setup.health and served.display.keymap_shown)
    assert not saved(served).readers


def test_each_kind_is_found_in_any_socket_and_no_seat_is_guessed(served):
    post(served, "build", build="full")
    served.plug(SimPepper(served.socket(1), Field()))
    served.plug(SimPanel(served.socket(2), time.monotonic))
    served.plug(SimPn532(served.socket(3), Field()))
    served.plug(SimPepper(served.socket(4), Field()))
    assert post(served, "find") == (
        "Pepper C1 reader found. Panel found. PN532 reader found. Pepper C1 reader found."
    )
    settings = saved(served)
    assert settings.panel.port == str(served.socket(2))
    assert {r.name: r.port for r in settings.readers if r.name != "desk"} == {
        "pepper1": str(served.socket(1)),
        "pepper2": str(served.socket(4)),
        "reader1": str(served.socket(3)),
    }
    assert {role for r in settings.readers[:2] for role in r.roles} == {"off"}
    assert "Nothing new" in post(served, "find")
    post(served, "build", build="full")
    assert saved(served).readers[:2] == settings.readers[:2]


def test_a_reader_moved_to_another_socket_keeps_its_role(served):
    post(served, "build", build="starter")
    post(served, "remove", name="muck")
    first = served.plug(SimPn532(served.socket(1), Field()))
    post(served, "find")
    with served.wire:
        first.unplug()
    served.plug(SimPn532(served.socket(2), Field()))
    post(served, "find")
    assert [(r.name, r.role, r.port) for r in saved(served).readers] == [
        ("shoe", "shoe", str(served.socket(2)))
    ]
    served.until(lambda: served.setup.health == dict.fromkeys(("shoe", "keypad", "seat LEDs")))


def test_only_free_usb_ports_are_asked(served, monkeypatch):
    monkeypatch.setattr(finding, "ASK_SECONDS", 0.01)
    ours, held, silent = (PtyPort(served.socket(n)) for n in (1, 2, 3))
    post(served, "add", port=str(ours.path), baud=9600)
    (served.root / "dev/serial/by-path/platform-pcie-usbv2-0:1.1:1.0-port0").symlink_to(ours.path)
    built_in = PtyPort(served.root / "dev/serial/by-path/platform-uart")
    served.keep(SerialPort(str(held.path), 9600))
    answer = post(served, "find")
    assert "Another program is using" in answer
    assert answer.count("did not answer") == 1
    assert [bool(port.receive()) for port in (ours, built_in, held, silent)] == [False, False, False, True]
    assert "unplugged" in post(served, "add", port=str(built_in.path), baud=9600)
    assert "already" in post(served, "add", port=str(ours.path), baud=9600)
    for port in (ours, built_in, held, silent):
        port.unplug()


def test_an_acr122u_and_a_wedge_are_known_without_asking(served):
    (usb := served.root / "sys/bus/usb/devices/1-1.2").mkdir(parents=True)
    (usb / "idVendor").write_text("072f\n")
    (usb / "idProduct").write_text("2200\n")
    (wedge := served.root / "dev/tablectl/wedge").parent.mkdir()
    wedge.touch()
    assert finding.plugged_in(served.root) == [(str(wedge), "wedge"), ("1-1.2", "acr122u")]
    post(served, "find")
    assert [(r.port, r.role) for r in saved(served).readers] == [(str(wedge), "shoe"), ("1-1.2", "desk")]


def test_antennas_get_their_roles_from_a_card_that_is_never_dealt_or_shown(served, phone):
    served.do("house standard", *SEATED)
    field = served.plug(SimPepper(served.socket(1), Field())).field
    page = phone(HERE, "director", (360, 740))
    page.get_by_text("Find what is plugged in").click()
    expect(page.get_by_text("8: off")).to_be_visible()
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.get_by_text("Lay a card on seat 1.")).to_be_visible()
    served.jump(1)
    for antenna, then in ((5, "Lay a card on seat 2."), (2, "Lay a card on seat 3.")):
        with served.wire:
            field.clear()
            field.put(UID, antenna)
        expect(page.get_by_text(then)).to_be_visible()
    assert UID not in page.content()
    served.until(lambda: "seat 3" in served.display.scene.setting_up)
    for _ in range(13):
        post(served, "skip")
    with served.wire:
        field.clear()
        field.put(UID, 8)
    expect(page.get_by_text("Take the card off.")).to_be_visible()
    with served.wire:
        field.clear()
    page.get_by_text("Read the cards").click()
    served.until(lambda: served.night.table.state.tracking == "cards")
    assert saved(served).readers[0].roles == ("off", "seat 2", "off", "off", "seat 1", "off", "off", "shoe")
    assert not served.display.scene.pad.error


def test_a_pepper_is_remembered_with_its_roles_and_another_in_its_socket_is_named(served):
    first = served.plug(SimPepper(served.socket(1), Field()))
    post(served, "find")
    post(served, "roles", role="seat 1")
    served.until(lambda: served.setup.identities)
    served.jump(1)
    with served.wire:
        first.field.put(UID, 3)
    served.until(lambda: served.setup.settings.readers[0].identity)
    post(served, "stop")
    assert saved(served).readers[0].identity == first.identity
    other = Field()
    with served.wire:
        first.unplug()
        second = SimPepper(served.socket(1), other)
        second.identity = "Pepper_C1-MUX-000002"
    served.plug(second)
    served.until(lambda: "Swap the plugs back" in served.setup.faults().get("pepper1", ""))
    assert "Swap the plugs back" in served.director.get(HERE).text
    post(served, "remove", name="pepper1")
    post(served, "find")
    assert [(r.identity, set(r.roles)) for r in saved(served).readers] == [("", {"off"})]


def test_a_card_already_lying_there_gives_no_role_and_a_new_shoe_ends_the_old(served, monkeypatch):
    line_reader(served)
    served.plug(SimPn532(served.socket(2), Field()))
    post(served, "find")
    monkeypatch.setattr("tablectl.runtime.device_tasks.SETTLE_SECONDS", 60)
    post(served, "roles", role="shoe")
    for roles in (["shoe", "desk"], ["off", "shoe"]):
        served.table.post(TagArrived(UID, 0, "reader2"))
        served.jump(0)
        assert [reader.role for reader in saved(served).readers] == roles
        served.jump(60)


def test_keys_and_lights_are_tested_without_touching_the_game(served):
    served.do("house standard", *SEATED)
    post(served, "build", build="starter")
    # The state thread notes the missing muck reader a moment after the fault is known.
    served.until(lambda: "muck" in served.setup.faults() and served.night.table.state.muck_antenna is False)
    before = served.night.table.state
    post(served, "test", seat=4)
    served.until(lambda: [n for n, pin in enumerate(LEDS, 1) if served.pin_factory.pin(pin).sourcing] == [4])
    for key in Key:
        served.table.post(KeyPress(key, 0))
    served.jump(0)
    assert served.director.get(HERE).text.count('class="worked"') == 32
    assert served.night.table.state == before
    served.table.post(KeyHold(Key.CLR, 0))
    served.until(lambda: not served.setup.running and not served.pin_factory.pin(LEDS[3]).sourcing)


def test_the_panels_buttons_are_tested_at_the_wire(served):
    panel = served.plug(SimPanel(served.socket(1), time.monotonic))
    post(served, "find")
    post(served, "test", seat=2)
    served.until(lambda: panel.pixels and any(panel.pixels[3]))
    with served.wire:
        panel.down(4, 0)
    served.until(lambda: served.setup.task.pressed == {(1, "fold")} and any(panel.pixels[0]))


@pytest.mark.parametrize("action", ["roles", "test"])
def test_a_forgotten_task_ends_by_itself(served, action):
    line_reader(served)
    post(served, action, role="shoe")
    served.until(lambda: served.display.scene.setting_up)
    served.jump(121)
    served.until(lambda: not served.display.scene.setting_up)


def test_a_hand_ends_a_task_keeps_its_cards_and_refuses_changes(served):
    reader = line_reader(served)
    served.do("house standard", *SEATED)
    post(served, "roles", role="muck")
    served.do("hand")
    text = served.config.read_text()
    reader.present(UID)
    served.until(lambda: "none of this table's decks" in served.display.scene.pad.error)
    for action in ("build", "find", "roles", "test", "remove"):
        assert "between hands" in post(served, action, build="full", role="all", name="reader1")
    assert served.config.read_text() == text


def test_settings_that_cannot_be_saved_change_nothing(served, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("tablectl.files.table_settings_writer.atomic_file.write", full)
    assert "No space left" in post(served, "build", build="full")
    assert not saved(served).readers


def test_only_the_director_may(served):
    for action in ("build", "find", "add", "remove", "roles", "skip", "test", "stop", "track"):
        assert served.client().post(f"{HERE}/{action}", data={"build": "full"}).status_code == 403


@pytest.mark.parametrize("shoe_in", [1, 2])
def test_a_card_tells_the_starters_shoe_from_its_muck(served, shoe_in):
    post(served, "build", build="starter")
    fields = {n: served.plug(SimPn532(served.socket(n), Field())).field for n in (1, 2)}
    assert "which is the shoe" in post(served, "find")
    served.jump(1)
    with served.wire:
        fields[shoe_in].put(UID, 1)
    served.until(lambda: "Take the card off" in served.display.scene.setting_up)
    with served.wire:
        fields[shoe_in].clear()
    served.until(lambda: not served.setup.running and not served.setup.faults())
    assert [(r.name, r.role, r.port) for r in saved(served).readers] == [
        ("shoe", "shoe", str(served.socket(shoe_in))),
        ("muck", "muck", str(served.socket(3 - shoe_in))),
    ]


def test_a_starter_with_only_a_shoe_has_no_fault_and_can_gain_a_muck(served):
    served.do("house standard", *SEATED)
    post(served, "build", build="starter")
    served.plug(SimPn532(served.socket(1), Field()))
    assert post(served, "find") == "PN532 reader found."
    post(served, "remove", name="muck")
    served.until(lambda: served.setup.health == dict.fromkeys(("shoe", "keypad", "seat LEDs")))
    assert served.night.table.state.muck_antenna is False
    field = served.plug(SimPn532(served.socket(2), Field())).field
    assert "choose The muck" in post(served, "find")
    post(served, "roles", role="muck")
    served.jump(1)
    with served.wire:
        field.put(UID, 1)
    served.until(lambda: served.night.table.state.muck_antenna)
    assert [r.role for r in saved(served).readers] == ["shoe", "muck"]
