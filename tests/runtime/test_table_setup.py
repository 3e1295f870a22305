"""Changing a running table's settings, and what a set-up task may borrow."""

import random

import pytest
from msgspec.structs import replace

from tablectl.devices.inputs import DeviceHealth, KeyPress, TagArrived, TagLeft
from tablectl.devices.rig import Rig
from tablectl.files.script import parse_line
from tablectl.files.table_settings import LineReaderSettings, load_table_settings
from tablectl.model.keys import Key
from tablectl.model.refusal import Refusal, SetupError
from tablectl.runtime.box import TableBox
from tablectl.runtime.session import Session
from tablectl.runtime.table_setup import Task
from tablectl.sim.clock import SimClock
from tests.support.live import seat_three

UID = "040E3BD2286B85"
SETTINGS = """
[[readers]]
kind = "pn532"
port = "/none/shoe"
[[readers]]
kind = "acr122u"
name = "desk"
role = "desk"
"""


class Noting(Task):
    def __init__(self, *, outlasts_hands=False):
        self.outlasts_hands, self.taken = outlasts_hands, []

    def take(self, item):
        self.taken.append(item.device)


@pytest.fixture
def box(tmp_path):
    (path := tmp_path / "table.toml").write_text(SETTINGS)
    return TableBox(
        seat_three(Session()), load_table_settings(path), SimClock(), random.Random(0), config=path
    )


def reaches_play(box, item):
    box.take(KeyPress(Key.CLR, 0))
    return "none of this table's decks" in box.take(item).scene.pad.error


def test_in_a_hand_a_deck_may_be_added_and_nothing_else_changed(box, tmp_path):
    box.submit(parse_line("hand"))
    box.setup.change(lambda old: replace(old, decks=(str(tmp_path / "red.toml"),)))
    for change in ({"decks": ()}, {"readers": ()}):
        with pytest.raises(Refusal, match="between hands"):
            box.setup.change(lambda old, change=change: replace(old, **change))
    assert load_table_settings(box.setup.path) == box.setup.settings
    assert box.setup.settings.decks


def test_an_edit_made_since_the_start_is_kept_and_bad_settings_are_not_saved(box):
    box.setup.path.write_text(text := SETTINGS + "[screen]\nsound = false\n")
    with pytest.raises(SetupError, match="used twice"):
        box.setup.change(lambda old: replace(old, readers=old.readers * 2))
    assert box.setup.path.read_text() == text
    box.setup.change(lambda old: replace(old, readers=()))
    assert not load_table_settings(box.setup.path).screen.sound


def test_in_a_hand_a_task_gets_only_the_desks_tags(box):
    box.setup.begin(task := Noting(outlasts_hands=True))
    box.submit(parse_line("hand"))
    assert [reaches_play(box, TagArrived(UID, 0, name)) for name in ("shoe", "desk")] == [True, False]
    assert task.taken == ["desk"]


def test_a_card_that_set_up_left_on_a_reader_is_not_dealt_until_it_is_laid_again(box):
    box.setup.begin(Noting())
    box.take(TagArrived(UID, 0, "shoe"))
    box.submit(parse_line("hand"))
    assert not reaches_play(box, TagArrived(UID, 0, "shoe"))
    box.take(TagLeft(UID, 0, "shoe"))
    assert reaches_play(box, TagArrived(UID, 0, "shoe"))


def test_clr_ends_a_task(box):
    box.setup.begin(task := Noting())
    box.take(KeyPress(Key.CLR, 0))
    assert task.over


def test_a_change_opens_only_what_is_new(box):
    posted, shoe = [], replace(box.setup.settings, readers=box.setup.settings.readers[:1])
    rig = Rig(shoe, posted.append, clock=SimClock())
    rig.poll()
    rig.change(replace(shoe, readers=(*shoe.readers, LineReaderSettings(name="new", port="/none/new"))))
    rig.poll()
    assert [item.device for item in posted if isinstance(item, DeviceHealth)] == ["shoe", "new"]
