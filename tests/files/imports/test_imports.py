import io
import json
import zipfile
from datetime import time
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from tablectl.cli.main import main
from tablectl.files.imports import LARGEST_IMPORT, Period, Player, as_levels, read_players, read_structure
from tablectl.model.refusal import SetupError

SHARED = Path(__file__).resolve().parents[4] / "shared" / "imports"
NIGHT = [Period(20, 50_000, 100_000), Period(10, is_break=True), Period(20, 150_000, 300_000, 30_000)]
PEOPLE = [Player("Renée Öst", "004"), Player("Íde Muñoz", "017")]


def workbook(*sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.skipif(not SHARED.is_dir(), reason="the organisers' files in ../shared/imports are absent")
@pytest.mark.parametrize("folder", [SHARED, SHARED / "untidy"], ids=["tidy", "untidy"])
def test_real_files_read_as_expected(folder):
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        result = CliRunner().invoke(main, ["import", name.split("-")[0], str(folder / name), "--json"])
        assert ("refused" if result.exit_code == 2 else json.loads(result.stdout)) == expected, name


def test_the_command_prints_no_phone_number_in_its_json():
    result = CliRunner().invoke(
        main, ["import", "players", "-", "--json"], input="Name,Tel\nAl,555 0100 22\n"
    )
    assert json.loads(result.stdout) == [{"name": "Al"}]


@pytest.mark.parametrize(
    "text",
    [
        'Minutes,Small blind,Big blind,Ante\n20,500,"1,000",0\n10,Break\n20,"1,500","3,000",300',
        "Friday;;\n\nANTE;BB;SB;DAUER\n-;1.000;500;20\nPause;;;10\n300;3.000;1.500;20\nTotal;;;50",
        "Level\tBlinds\tTime\n1\t500 - 1 000\t20:00\n10 minute break\n2\t1.5k/3k (300)\t20:00",
        "| SB | BB | Ante | Length | Break after |\n|--|--|\n| 500 | 1k | | 20m | 10 |\n|1500|3k|300|20'||",
        "Start,Duration (secs),small_blind,BigBlind,BB Ante\n19:00,1200,500,1000,\n"
        ",600,BREAK\n,1200,1500,3000,300",
        "All levels 20 minutes\nLevel 1: 500/1,000\nBreak (10 min)\nLevel 2: 1,500/3,000 ante 300",
        "1. 500/1000 20 min\nbreak 10\n2. 1 500/3 000/300 - 20 mins",
        "TIME\tSB\tBB\tANTE\nLEVEL 1\t20\t500\t1000\nColor up\t10\nLEVEL 2\t20\t1500\t3000\t300",
        "```csv\nminutes,small,big,ante,break\n20,500,1000,0,false\n10,,,,true\n20,1500,3000,300,\n```",
        "Level,1,Break,2\nSmall,500,,1500\nBig,1000,,3000\nAnte,0,,300\nMinutes,20,10,20",
        "Level Small Big Ante Minutes\n1 500 1000 0 20\nBreak 10 min\n2 1500 3000 300 20",
        "Our blinds\nLevel\nSB\nBB\nAnte\nTime\n1\n500\n1000\n-\n20\nBreak\n10 min\n2\n1500\n3000\n300\n20",
        "<table><tr><th>Blinds<th>Ante<th>Mins<tr><td>500/1000<td><td>20"
        "<tr><td colspan=2>Break<td>10"
        "<tr><td>1500/3000<td>300<td>20</table>",
        'new Tournament({Title: "new GameRound({Minutes: 1})", L: ['
        "new GameRound({Minutes: 20, SmallBlind: 500,"
        " BigBlind: 1000, X: {Ante: 9}}), new GameBreak({Minutes: 10}), /* ) */"
        ' new GameRound({"Ante": 300, BigBlind: 3000, SmallBlind: 1500, Minutes: 20})]})',
    ],
)
def test_every_spelling_of_a_structure_reads_the_same(text):
    assert read_structure(text.encode(), "f") == NIGHT


def test_bare_numbers_are_read_when_only_one_reading_fits():
    assert read_structure(b"1,25,50,15\n2,50,100,15\n3,75,150,15", "f")[2] == Period(15, 7500, 15_000)


def test_blinds_in_one_cell_need_no_heading():
    assert read_structure(b"25/50,20\n50/100,20\nBreak,10\n75/150,20", "f")[3] == Period(20, 7500, 15_000)


def test_a_break_joins_the_level_before_it():
    assert [level.break_minutes for level in as_levels(NIGHT)] == [10, 0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac_roman"])
@pytest.mark.parametrize(
    "text",
    [
        "Players\r\nTicket No.;Player name\r\n004;Renée Öst\r\n017;Íde Muñoz\r\nTotal;2",
        'sep=,\nSURNAME,First Name,ticket\nÖst,Renée,="004"\nMuñoz,Íde,017',
        "004\tRenée Öst\n017\tÍde Muñoz",
        "```\nName Ticket\nRenée Öst 004\nÍde Muñoz 017\n```",
        "Poker on Friday\nRenée Öst #004\nÍde Muñoz #017\nWaiting list:\nAl",
        "Who is in?\n1) Renée Öst #004\n2) Íde Muñoz (ticket 017) - paid\n3)\nSee you there",
    ],
)
def test_every_spelling_of_a_list_reads_the_same(text, encoding):
    assert read_players(text.encode(encoding), "f") == PEOPLE


@pytest.mark.parametrize(("name", "encoding"), [("Michał Wałęsa", "cp1250"), ("Иван Петров", "cp1251")])
def test_other_alphabets(name, encoding):
    assert read_players(name.encode(encoding), "f") == [Player(name)]


@pytest.mark.parametrize("text", ["Name,Mobile\nAl Fox,+1 555 0100", "- Al Fox 👍🏽 +1 555 0100\n- Bo"])
def test_phone_numbers_are_kept(text):
    assert read_players(text.encode(), "f")[0] == Player("Al Fox", "", "+1 555 0100")


def test_a_workbook_gives_the_sheet_that_fits():
    levels = [
        ["SB", "BB", "Ante", "Time"],
        [500, 1000.0, None, time(0, 20)],
        ["Break", None, None, time(0, 10)],
    ]
    data = workbook([["Title"], ["Name", "Ticket"], ["Al", 7]], [*levels, [1500, 3000, 300, time(0, 20)]])
    assert read_players(data, "f") == [Player("Al", "7")]
    assert read_structure(data, "f") == NIGHT


def swollen():
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(17 << 20))
    return saved.getvalue()


@pytest.mark.parametrize(
    ("read", "data", "cause"),
    [
        (read_structure, b"10,20,40\n20,40,80\n40,80,160", "column holds the small blinds"),
        (read_structure, b"SB,BB,Mins\n100,50,20", "line 2: the small blind, 100, is more"),
        (read_structure, b"SB,BB\n25,50", "no length"),
        (read_structure, b"SB,BB,Mins\n500,1,000,20", "more values"),
        (read_structure, b"SB,BB,Mins\n25,5O,20", "not an amount"),
        (read_structure, b"SB,BB,Time\n1,2,19:00\n2,4,19:20\n3,6,19:40", "when each level starts"),
        (read_structure, b"25/50 20 min\nBreak 2", "how long this break"),
        (read_structure, b"new GameRound({Minutes: 5, SmallBlind: f(), BigBlind: 2})", "not an amount"),
        (read_structure, b"new GameRound({Minutes: 5", "cut short"),
        (read_structure, b"new Tournament(" + b"[" * 100, "nested too deeply"),
        (read_structure, b"1/2 5 min\n" * 201, "limit is 200"),
        (read_players, b"Al,Bo\nCy,Di", "Which column holds the names"),
        (read_players, b"Name,Name\nAl,Bo", "--column name="),
        (read_players, workbook([["Name", "Tel"], ["Al"]], [["Name", "Tel"], ["Bo"]]), "Which sheet"),
        (read_players, b" \n", "empty"),
        (read_players, b"Al\n" * 5001, "too many rows"),
        (read_players, b"a" * (LARGEST_IMPORT + 1), "too large"),
        (read_players, swollen(), "once unpacked"),
        (read_players, b"PK\x03\x04 and no more", "damaged"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refusal_names_the_cause(read, data, cause):
    with pytest.raises(SetupError, match=cause):
        read(data, "f")


PIECES = [
    *',;\t|\n\n\n"/:.- ²',
    "Name",
    "SB",
    "BB",
    "Blinds",
    "Time",
    "Break",
    "Level 1",
    "25",
    "0",
    "k",
    "min",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from([read_players, read_structure]))
def test_any_text_is_read_or_refused_by_name(pieces, read):
    try:
        assert read("".join(pieces).encode(), "list.csv")
    except SetupError as error:
        assert "list.csv" in str(error)
