"""A room's earlier night is corrected on the floor, while its boxes play the next."""

from tablectl.files.house_file import load_house
from tablectl.files.script import parse_line
from tablectl.model.commands import CheckIn, Desk
from tablectl.runtime.past_night import PastRunner
from tablectl.storage import nights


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
