"""The copy on a USB stick, which is a real file system here, and a spare box that carries on from it."""

import json
import random
import threading
import time

import pytest

from tablectl.files.house_file import load_house
from tablectl.files.script import parse_line
from tablectl.files.table_settings import TableSettings
from tablectl.model.refusal import SetupError
from tablectl.runtime.box import TableBox
from tablectl.runtime.room.box_list import BoxList
from tablectl.runtime.session import Session
from tablectl.sim.clock import SimClock
from tablectl.storage import stored_night
from tablectl.storage.hidden_cards import public_night
from tablectl.storage.journal import Journal, mirror
from tests.support.live import TIMEOUT, script_of, seat_three, status, tablectl
from tests.support.pixels import drawn, wording
from tests.support.web import serving

MID_HAND = ("hand", "card Ac Kh 7d Ad Kd 2c", "fold", "allin")
TO_THE_END = "call\nboard 9c 8d 3h Jc 2d\nshow 1 Ac Ad\nshow 2 Kh Kd\n"


def until(wanted):
    """The mirror has a real thread."""
    deadline = time.monotonic() + TIMEOUT
    while not wanted():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def do(session, *lines):
    for line in lines:
        session.submit(parse_line(line))


def play(data, stick, script):
    return tablectl("script", "-", "--data", data, "--mirror", stick.root, stdin=script)


def resume(data, stick):
    return tablectl("resume", "--data", data, "--mirror", stick.root)


def whole(journal):
    """All but the hidden cards and the undo steps."""
    night = public_night(stored_night.decode(journal.parts(), "test"))
    return journal.id, journal.commands, night, list(journal.entries())


def doctor(data, root):
    findings = json.loads(tablectl("doctor", "--json", "--data", data, "--mirror", root).stdout)["findings"]
    return next((each["status"], each["detail"]) for each in findings if each["check"] == "USB stick")


def test_a_spare_box_finishes_the_hand_with_the_decks_and_earlier_nights(tmp_path, stick):
    first, spare = tmp_path / "first", tmp_path / "spare"
    with Session(first) as session:
        session.open_house(load_house("league"))
        session.close_night()
    (first / "decks").mkdir()
    (first / "decks/red.toml").write_text("# red")
    (first / "access.json").write_text("{}")
    assert play(first, stick, script_of(*MID_HAND)).stderr == ""
    stick.cut_power()
    assert resume(spare, stick).exit_code == 0
    assert whole(Journal.read(spare)) == whole(Journal.read(first))
    assert len(Journal.archives(spare)) == 1
    assert (spare / "decks/red.toml").read_text() == "# red"
    assert not list(stick.root.rglob("access.json"))
    assert play(spare, stick, TO_THE_END).exit_code == 0
    assert status(spare)["state"]["stacks"] == {"1": 2000, "3": 1000}
    assert whole(mirror.night_on(stick.root)) == whole(Journal.read(spare))

    # The first box comes back to life, behind the stick, and must not write over it.
    assert "that this box lacks" in play(first, stick, "fold\n").stderr
    assert whole(mirror.night_on(stick.root)) == whole(Journal.read(spare))


def test_the_desk_carries_on_from_the_stick_and_keeps_its_own_night(tmp_path, stick):
    first, spare = tmp_path / "first", tmp_path / "spare"
    first.mkdir()
    BoxList(first).revoke("table/2")
    (stick.root / mirror.FOLDER).mkdir()
    (stick.root / mirror.FOLDER / "boxes.json.before").write_text("{}")
    play(first, stick, script_of(*MID_HAND))
    with serving(spare, has_table=True, stick=stick.root) as served:
        served.do("house club")
        desk = served.client("director")
        until(lambda: served.ask(lambda runner: runner.session.not_mirroring))
        assert "holds another box" in desk.get("/desk").text
        assert "Carry on from the stick" in desk.get("/desk/reports").text
        assert doctor(spare, stick.root) == ("warn", mirror.ANOTHER_NIGHT)
        assert "The clock is paused" in desk.post("/desk/resume").text
        assert not list(stick.root.rglob("boxes.json*"))
        served.do("call")
        assert "is copied to the stick" in desk.get("/desk/reports").text
    assert status(spare)["state"]["pot"] == 2000
    assert len(Journal.archives(spare)) == 1
    assert whole(mirror.night_on(stick.root)) == whole(Journal.read(spare))
    assert doctor(spare, stick.root)[0] == "warn", "this stick is small"


@pytest.mark.parametrize(
    ("spoil", "mend", "why"), [("unmount", "mount", "No stick"), ("fill", "make_room", "full")]
)
def test_a_pulled_or_full_stick_is_shown_and_then_caught_up(tmp_path, stick, spoil, mend, why):
    with Session(tmp_path, stick=stick.root) as session:
        box = TableBox(seat_three(session), TableSettings(), SimClock(), random.Random(0))
        until((stick.root / "tablectl/journal.sqlite-wal").exists)
        getattr(stick, spoil)()
        do(session, *MID_HAND)
        until(lambda: why in session.not_mirroring)
        scene = box.take(None).scene
        assert "USB stick" in wording(drawn(scene, "both"))
        assert not scene.not_saving
        if spoil == "unmount":
            assert doctor(tmp_path, stick.root)[0] == "fail"
            assert not list(stick.root.iterdir()), "nothing is written to the bare mount point"
        getattr(stick, mend)()
        until(lambda: not session.not_mirroring)
        assert not box.take(None).scene.faults
    assert whole(mirror.night_on(stick.root)) == whole(Journal.read(tmp_path))


@pytest.mark.parametrize("spoil", [lambda card: card.fill(), lambda card: card.refuse_writes()])
def test_the_stick_takes_what_the_card_cannot(tmp_path, card, stick, spoil):
    with Session(card.root / "data", live=True, stick=stick.root) as session:
        seat_three(session)
        spoil(card)
        do(session, *MID_HAND)
        assert session.not_saving
    assert resume(tmp_path, stick).exit_code == 0
    with Session(tmp_path) as spare:
        assert spare.night == public_night(session.night)


def test_a_stick_that_never_answers_holds_up_no_command(tmp_path, monkeypatch):
    entered, freed = threading.Event(), threading.Event()
    monkeypatch.setattr(mirror.Stick, "copy", lambda *_: entered.set() or (freed.wait(TIMEOUT) and ""))
    monkeypatch.setattr(mirror, "_PATIENCE_SECONDS", 0.01)
    with Session(tmp_path, stick=tmp_path / "stick") as session:
        assert entered.wait(TIMEOUT)
        seat_three(session, *MID_HAND)
        assert session.not_mirroring == ""
        monkeypatch.setattr(mirror, "STUCK_SECONDS", 0)
        assert "too slow" in session.not_mirroring
        with pytest.raises(SetupError, match="not answering"):
            session.resume()
        freed.set()


def test_resuming_from_an_empty_older_or_damaged_stick_changes_nothing(tmp_path, stick):
    with Session(tmp_path, stick=stick.root) as session:
        with pytest.raises(SetupError, match="no night"):
            session.resume()
        seat_three(session)
    tablectl("script", "-", "--data", tmp_path, stdin="hand\n")
    before = whole(Journal.read(tmp_path))
    assert "holds more of this night" in resume(tmp_path, stick).stderr
    (stick.root / "tablectl/journal.sqlite").write_bytes(b"?" * 5000)
    assert "damaged" in resume(tmp_path, stick).stderr
    assert doctor(tmp_path, stick.root) == ("fail", "The copy on the stick cannot be read.")
    assert (whole(Journal.read(tmp_path)), Journal.archives(tmp_path)) == (before, [])


def test_a_folder_on_the_same_disk_is_no_stick(tmp_path):
    result = tablectl("script", "-", "--data", tmp_path / "data", "--mirror", tmp_path, stdin=script_of())
    assert result.exit_code == 0
    assert "No stick is plugged in" in result.stderr
    assert not (tmp_path / "tablectl").exists()


def test_a_practice_script_leaves_the_tables_stick_alone(tmp_path, stick, monkeypatch):
    monkeypatch.setenv("TABLECTL_MIRROR", str(stick.root))
    assert tablectl("script", "-", "--data", tmp_path, stdin=script_of()).exit_code == 0
    assert mirror.night_on(stick.root) is None
