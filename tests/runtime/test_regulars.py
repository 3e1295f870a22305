"""The keypad offers names from the register."""

from tablectl.files.house_file import load_house
from tests.support.own_box import Evening


def test_two_letters_on_the_keypad_offer_a_regular_who_has_no_seat(tmp_path):
    evening = Evening("standard", data=tmp_path).run('seat 1 "Łukasz Bąk"; seat 2 Lucy; seat 3 Bob')
    evening.box.open_house(load_house("standard"))
    evening.run("seat 1 Lucy").keys("SEAT 2 OK")
    evening.box._own._regulars.reading.result()
    assert not evening.keys("5 5 5").scene.pad.choices
    assert [each.label for each in evening.keys("8 8").scene.pad.choices] == ["Łukasz Bąk"]
    assert [each.name for each in evening.keys("CHECK OK").scene.view.table.seats] == ["Lucy", "Łukasz Bąk"]
    evening.session.close()
