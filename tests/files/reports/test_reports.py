import html

import pytest

from tablectl.files import reports
from tablectl.files.reports.as_csv import as_csv
from tablectl.files.reports.as_html import as_html
from tablectl.model import commands as c
from tablectl.storage.journal import Journal
from tests.support.live import tablectl
from tests.support.paperwork import league_night

THREE = "track clock; seat 1 Ann; seat 2 Bob; seat 3 Cy; start"


@pytest.mark.parametrize("house", ["standard", "club", "charity", "league", "dealers-choice"])
@pytest.mark.parametrize("script", ["", "seat 1 Ann; seat 2 Bob; hand"])
def test_c12_the_licence_number_is_on_every_report(box, house, script):
    game = box().night(house, script, 'licence = "AB-0042"')
    for name in reports.available(game.session.documents().report_data()):
        for write in (as_csv, as_html):
            assert b"AB-0042" in write([game.report(name)])


def test_the_cash_sheet_says_who_took_the_cash_and_where_it_goes(box):
    game = box().night("charity")
    game.session.submit(c.Desk(c.Register("Ann", phone="555 0100", bought_by="Zed"), by="Pat"))
    game.play(THREE + "; rebuy Bob; rebuy Cy; undo; out Cy; out Bob; finish")
    assert game.rows("cash", "Cash taken") == [
        ["Tickets", "3", "120"],
        ["Re-buys", "1", "20"],
        ["Total", "", "140"],
    ]
    assert game.rows("cash", "Where it goes") == [
        ["Prizes", "70"],
        ["Organiser's share", "70"],
        ["Total", "140"],
    ]
    assert game.rows("cash", "Who took the cash") == [
        ["Pat", "1", "0", "40"],
        ["dealer at table 1", "2", "1", "100"],
    ]
    assert game.rows("cash", "Tickets")[0] == ["1", "Ann", "Pat", "40", "Bought by Zed"]
    assert game.rows("cash", "Prizes")[-1] == ["", "Total", "70", ""]
    assert b"0100" not in as_csv([game.report("cash")])


def test_the_chip_ledger_leaves_out_what_was_undone(box):
    game = box().night("charity", THREE + "; rebuy Bob; rebuy Cy; undo")
    assert [row[1:] for row in game.rows("chips", "Every line")[2:]] == [
        ["Starting stack", "Cy", "1500", "4500"],
        ["Re-buy", "Bob", "1500", "6000"],
    ]
    assert game.rows("chips", "By table")[-1] == ["The tables agree with the ledger."]


def test_rulings_show_who_made_them_and_whether_they_stood(box):
    game = box().night("standard", THREE)
    for name in ("Ann", "Bob"):
        game.session.submit(c.Force(c.Rebuy(name, 100_00), "Pat", f"{name} was misinformed"))
    game.play("undo")
    game.session.submit(c.Desk(c.Warn("Cy", "String bet"), by="Pat"))
    stood, undone = game.rows("rulings", "Rulings")
    assert stood[2:] == ["Ann was misinformed", "Pat", ""]
    assert undone[2:] == ["Bob was misinformed", "Pat", "18:00"]
    assert game.rows("rulings", "Warnings and penalties") == [["18:00", "Cy", "Warning", "String bet", "Pat"]]


def test_the_clubs_ledger_says_who_pays_whom(box):
    game = box().night("club", "seat 1 Ann 100; seat 2 Bob 100; stack Ann 130; stack Bob 70; finish")
    assert game.rows("ledger", "Who pays whom") == [["Bob", "Ann", "30"]]
    assert [row[-1] for row in game.rows("ledger", "Accounts")] == ["30", "-30", "0"]


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+Al", "-Al", "@Al", "007", "1e5", "May 5", "TRUE", "＝Al", "'Al", "$5", "#N/A"],
)
def test_a_name_that_a_spreadsheet_would_change_is_marked_as_text(box, name):
    game = box().night("standard")
    game.session.submit(c.SeatPlayer(1, name))
    assert game.rows("seating", "By name") == [["'" + name, "1", "1"]]


def test_names_stay_text_in_spreadsheets_and_pages(box):
    game = box().night("standard")
    for seat, name in enumerate(["<b>Al</b>", "Al;=1+1", "May", 'Zoë "Z", Jr'], 1):
        game.session.submit(c.SeatPlayer(seat, name))
    assert [row[0] for row in game.rows("seating", "By name")] == [
        "<b>Al</b>",
        "Al;'=1+1",
        "May",
        'Zoë "Z", Jr',
    ]
    assert as_csv([game.report("seating")]).startswith(b"\xef\xbb\xbf")
    page = as_html([game.report("seating")]).decode()
    assert "<b>Al" not in page
    assert html.escape("<b>Al</b>") in page


def test_the_season_adds_up_its_own_finished_nights(box):
    game = box().night("league", league_night("Ann", "Bob", "Cy"))
    game.night("league", league_night("Cy", "Ann"), 'title = "Another pub"\n[league]\nseason = "Spring"')
    game.night("league", league_night("Cy", "Ann"), 'title = "Another pub"\n[league]\nseason = "spring"')
    game.night("league", THREE + "; out Ann")
    game.night("league", league_night("BOB", "Dee", "Cy", "Ann"))
    assert game.rows("season", "Standings") == [
        ["1", "BOB", "6", "2", "1", "1"],
        ["2", "Ann", "4", "2", "1", "1"],
        ["3", "Cy", "3", "2", "0", "3"],
        ["3", "Dee", "3", "1", "0", "2"],
    ]


def test_the_season_names_an_archive_that_it_cannot_read(box, tmp_path):
    game = box().night("league", league_night("Ann", "Bob")).night("league", league_night("Bob", "Ann"))
    assert len(game.rows("season", "Nights counted")) == 2
    (archive,) = Journal.archives(tmp_path / "data")
    archive.write_bytes(b"torn")
    assert len(game.rows("season", "Nights counted")) == 1
    assert archive.name in game.rows("season", "Standings")[-1][0]


def test_export_writes_reports_beside_a_live_night(box, tmp_path):
    box().night("league", league_night("Ann", "Bob"))

    def export(*options):
        return tablectl("export", "--data", tmp_path / "data", *options)

    assert "1,Ann,1,2" in export("--report", "results").stdout
    assert export("--format", "html").stdout.count("<h1>") == 8
    for options, said in [
        (["--report", "ledger"], "It has: results"),
        (["--report", "cash", "--format", "phh"], "csv"),
    ]:
        result = export(*options)
        assert (result.exit_code, said in result.stderr) == (2, True)
