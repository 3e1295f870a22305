import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tablectl.files.house_file import load_house, ready_made
from tablectl.model.houses.settings import Level
from tests.support.live import tablectl

TOO_WIDE = """[...document.querySelectorAll(".wide")].filter(
    (box) => box.firstElementChild.getClientRects()[0].width > box.getClientRects()[0].width + 1).length"""


def long_house(count):
    """With antes, breaks and seven-figure blinds, eight chips, re-buys, and six sizes of field."""
    levels = tuple(
        Level(
            minutes=30,
            small=n * n * 50_000,
            big=n * n * 100_000,
            ante=n * n * 100_000,
            break_minutes=15 * (n % 4 == 0),
        )
        for n in range(1, count + 1)
    )
    house = replace(load_house("charity"), levels=levels, prizes=load_house("standard").prizes)
    return replace(house, title=f"{count} levels", licence="L-77")


def test_it_prints_on_one_page(served, phone):
    # As wide as A4 between its margins.
    page = phone("/", "director", size=(680, 900))
    page.emulate_media(media="print")
    for house in (*ready_made().values(), *map(long_house, (14, 60, 64, 90, 200))):
        served.ask(lambda runner, house=house: runner.open_house(house))
        page.goto("/desk/reports/structure")
        page.evaluate("document.fonts.ready")
        assert page.evaluate(TOO_WIDE) == 0, house.title
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, (house.title, paper)


@pytest.mark.parametrize(
    ("house", "lines"),
    [
        (
            "charity",
            ["Level,From,Small,Big,Mins,Break", "4,'1h15,100,200,20,", "25,White,10", "Buy-in,'$40"],
        ),
        ("club", ["Usual buy-in,'$200", "1,1,2"]),
        ("dealers-choice", ["1,0.50,120", "Bets are from 0.50 to 1.", "The high hand wins $25 each round."]),
        ("blackjack", ["From hand,Least bet", "11,500"]),
    ],
)
def test_it_is_among_the_exported_reports(tmp_path, house, lines):
    tablectl("script", "-", "--data", tmp_path, stdin=f"house {house}")
    for only in (["--report", "structure"], ["--format", "csv"]):
        assert set(lines) <= set(tablectl("export", "--data", tmp_path, *only).stdout.splitlines())


def test_players_see_it_with_the_level_in_play(served, phone):
    served.do("house standard", "seat 1 Al", "seat 2 Bo", "start")
    page = phone("/")
    page.get_by_text("Blinds, chips and prizes").click()
    served.do("level 5")
    expect(page.locator("#structure [aria-current] td")).to_have_text(["5", "1h30", "200", "400", "20", ""])
    expect(page.get_by_role("cell", name="Purple")).to_be_visible()
    expect(page.get_by_role("cell", name="50%, 30%, 20%")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
