"""A room's earlier night is corrected on the floor, while its boxes play the next."""

from tablectl.files.house_file import load_house
from tablectl.files.script import parse_line
from tablectl.model.commands import CheckIn, Desk
from tablectl.runtime.past_night import PastRunner
from tablectl.storage import erasing, nights
from tablectl.storage.register import Known


def test_an_erasure_reaches_the_boxes_even_one_that_was_cut_off(hall):
    def names_flo(table):
        files = hall.box(table).session.data.rglob("*")
        return any(b'"Flo"' in path.read_bytes() for path in files if path.is_file())

    hall.floor.runner.open_house(load_house("charity"))
    hall.wait(6)
    assert names_flo(2)
    hall.cut(2)
    known = Known(hall.floor.session.data)
    erasing.begin(known, known.register.id_of("Flo"))
    hall.wait(6)
    hall.mend()
    hall.wait(6)
    assert not names_flo(1)
    assert not names_flo(2)
    assert [each.is_tonight for each in nights.all_nights(hall.box(2).session.data).listed] == [False, True]


def test_it_is_finished_without_its_boxes_and_they_hear_nothing_of_it(hall):
    hall.floor.runner.open_house(load_house("charity"))
    hall.wait(6)
    hall.desk(CheckIn("Ann", 1, 1), CheckIn("Bob", 1, 2))
    walls, folder = [hall.wall(1), hall.wall(2)], hall.floor.session.data
    runner = PastRunner(nights.all_nights(folder).listed[0].path)
    for name in ("Ann", "Bob", "Cy", "Di", "Ed"):
        runner.submit(Desk(parse_line(f"out {name}")))
    hall.wait(3)
    assert [hall.wall(1), hall.wall(2)] == walls
    assert [each.winners for each in nights.all_nights(folder).listed] == [("Flo",), ()]
    assert nights.all_nights(hall.box(1).session.data).listed[0].state == nights.IN_A_ROOM
