"""The clock page hides nothing, on a TV or a phone."""

import pytest
from msgspec.structs import replace

from tablectl.files.house_file import load_house
from tablectl.model.amounts import UNIT
from tablectl.model.houses.settings import Level, Shares

SIZES = ((1280, 720), (1024, 768), (844, 390), (360, 640))
# Each piece of lettering that is small, or not wholly inside both the window and the clock's face.
UNREADABLE = """() => [...document.querySelectorAll("#tv :is(b, small, span, p)")].filter((each) => {
  const box = each.getBoundingClientRect(), face = (each.closest(".face") || tv).getBoundingClientRect();
  const outside = box.left < 0 || box.right > face.right + 1
    || box.top < face.top - 1 || box.bottom > face.bottom + 1;
  return each.textContent.trim() && (outside || parseFloat(getComputedStyle(each).fontSize) < 12);
}).map((each) => each.textContent)"""


def open_night(served, small, places):
    house = load_house("standard")
    levels = tuple(
        Level(
            minutes=20, small=n * small * UNIT, big=2 * n * small * UNIT, ante=small * UNIT, break_minutes=5
        )
        for n in (1, 2, 3)
    )
    shares = (Shares(players=1, percent=(100 - 5 * (places - 1), *[5] * (places - 1))),)
    house = replace(house, levels=levels, prizes=replace(house.prizes, entry=5000 * UNIT, shares=shares))
    served.ask(lambda runner: runner.open_house(house))
    served.do(*(f"register P{number}" for number in range(places + 1)), "seat 1 Ann", "seat 2 Bob", "start")


@pytest.mark.parametrize(
    ("small", "places", "last"), [(1000, 9, "9th"), (10_000, 9, "9th"), (1_000_000, 15, "and 3 more")]
)
def test_the_next_blinds_and_the_prizes_can_be_read_at_every_size(served, phone, small, places, last):
    open_night(served, small, places)
    page = phone("/clock")
    assert last in page.locator("footer").inner_text()
    assert f"{2 * small:,} / {4 * small:,}" in page.locator(".next").inner_text()
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(UNREADABLE) == [], (width, height)
