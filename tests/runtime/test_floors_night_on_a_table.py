"""A room's floor has failed, and its night is taken up on a box that has a table of its own."""

from random import Random

from tablectl.files.script import parse_line
from tablectl.files.table_settings import TableSettings
from tablectl.runtime.box import TableBox
from tablectl.runtime.session import Session
from tablectl.storage import backup
from tests.support.samples import BACKUP, SAMPLES, unpack


def started(session):
    return TableBox(session, TableSettings(), lambda: 0.0, Random(0))


def test_the_box_starts_again_and_can_take_the_table_over(tmp_path):
    found = backup.decode(
        (unpack(SAMPLES / "v1/room-floor.tar.xz", tmp_path / "floor") / BACKUP).read_bytes()
    )
    with Session(tmp_path / "box") as session:
        started(session).runner.restore(found)
    with Session(tmp_path / "box") as session:
        box = started(session)
        assert box.take(None).scene.view.event.entrants
        box.runner.submit(parse_line("unbox 1"))
        assert session.night.table.state.seats and session.night.table.state.confirm
