import json
import re
from importlib import import_module
from pathlib import Path

import pytest

from benchmarks.fuzz.mutation import unzipped, zipped
from benchmarks.fuzz.play import workbook
from tablectl.files import link_json, script
from tablectl.files.imports import read_players, source, web_table
from tablectl.files.imports import workbook as sheets
from tablectl.files.json_limits import LARGEST_INTEGER, within_limits
from tablectl.files.phh import files as phh
from tablectl.files.table_settings import load_table_settings
from tablectl.files.toml_file import parse_toml
from tablectl.model.refusal import Refusal, SetupError
from tablectl.rules.link.wire import TableMessage
from tablectl.storage import backup

ROOT = Path(__file__).parents[2]
BACKUP = (ROOT / "tests/samples/backup-v1.json").read_bytes()
ROW = re.compile(r"\|[^|]*\| ([\d,]+) ?(KiB|MiB)?[^|]*\| `([\w.]+)\.(\w+)` \|")


def test_the_manual_states_the_limits_in_the_code():
    table = (ROOT / "docs/limits.md").read_text("utf-8").split("\n## ")[1]
    rows = [line for line in table.split("\n") if line.startswith("| ")][1:]
    assert len(rows) > 20
    for row in rows:
        number, unit, module, name = ROW.fullmatch(row).groups()
        stated = int(number.replace(",", "")) << {None: 0, "KiB": 10, "MiB": 20}[unit]
        assert stated == getattr(import_module(f"tablectl.{module}"), name), row


def test_a_script_may_have_so_many_lines_and_no_more(tmp_path):
    (path := tmp_path / "night.txt").write_bytes(b"\r\n" * script.MOST_LINES)
    assert len(script.read_script(path)) == script.MOST_LINES
    path.write_bytes(b"\r" * (script.MOST_LINES + 1))
    with pytest.raises(SetupError, match="too many lines"):
        script.read_script(path)


def sheet_of(xml):
    parts, name = unzipped(workbook([["Name"], ["Ann"]])), "xl/worksheets/sheet1.xml"
    return zipped(parts | {name: parts[name].replace(b"</sheetData>", xml + b"</sheetData>")})


BAD_LISTS = {
    "many tags": (lambda: b"<td>" + b"<br>" * web_table.MOST_TAGS, "too large a web page"),
    "long tag": (lambda: b"<td><a " + b" " * 2 * web_table.LONGEST_TAG, "too large a web page"),
    "broken entity": (lambda: b"<td>&#" + b"9" * 5000 + b";</td>", "damaged web page"),
    "ruled lines": (lambda: b"|\n" * 500_000, "too many rows"),
    "accents": (lambda: b"a" + "\u0301\u0316".encode() * 100_000, "too long"),
    "many cells": (lambda: sheet_of(b"<c/>" * sheets.MOST_ELEMENTS), "holds too much"),
    "zip bomb": (lambda: sheet_of(b" " * sheets.LARGEST_UNPACKED), "too large once unpacked"),
    "wide": (lambda: b"Name,Ticket\n" + b"a," * (source.MOST_COLUMNS + 1), "too long"),
    "formula error": (lambda: b"Name,Ticket\nAnn,#DIV/0!", 'line 2: the spreadsheet saved "#DIV/0!"'),
    "lost name": (lambda: b"Name,Ticket\n#N/A,7", 'saved "#N/A"'),
    "rounded ticket": (lambda: b"Name,Ticket\nAnn,1.23E+11", 'saved "1.23E+11"'),
}


@pytest.mark.parametrize("case", BAD_LISTS)
def test_a_list_is_refused_with_the_cause(case):
    make, cause = BAD_LISTS[case]
    with pytest.raises(SetupError, match=re.escape(cause)):
        read_players(make(), "list")


def test_a_saved_page_may_hold_a_long_program():
    program = b"<script>" + b"x = 1;" * web_table.LONGEST_TAG + b"</script>"
    page = b"<table><tr><th>Name<th>Ticket<tr><td>Ann" + program + b"<td>7</table>"
    assert [(each.name, each.ticket) for each in read_players(page, "list")] == [("Ann", "7")]


@pytest.mark.parametrize("ticket", ["1 200", "1,200", "1.200", "1,200.00", "１２００"])
def test_a_ticket_loses_its_number_format(ticket):
    assert read_players(f"Name;Ticket\nAnn;{ticket}".encode(), "list")[0].ticket == "1200"


def entries(tmp_path, text):
    (path := tmp_path / "night.phhs").write_text(text)
    return list(phh.read_entries(path))


def test_an_overlong_or_broken_hand_loses_no_other(tmp_path):
    hands = [f'["hand #{n}"]\nnote = "{"x" * 1000}"\n' for n in range(600)]
    hands[300] = '["hand #300"]\nnote = "' + "x" * phh.LONGEST_HAND + '"\n'
    hands[590] = '["hand #590"]\nnote = \n'
    found = entries(tmp_path, "".join(hands))
    assert [entry.name for entry in found] == [f"hand #{n}" for n in range(600)]
    assert [n for n, entry in enumerate(found) if entry.error] == [300, 590]
    assert "too long for one hand" in found[300].error
    assert "at line 1182" in found[590].error


def test_a_hand_history_may_nest_so_deep_and_no_more(tmp_path):
    def error(depth):
        return entries(tmp_path, "actions = " + "[" * depth + "]" * depth)[0].error

    assert error(phh.DEEPEST) is None
    assert "not valid TOML" in error(phh.DEEPEST + 1)


def test_too_many_hands_are_refused_before_any_is_played(tmp_path):
    with pytest.raises(SetupError, match="too many hands"):
        entries(tmp_path, "[1]\n" * (phh.MOST_HANDS + 1))


@pytest.mark.parametrize(
    ("value", "fits"),
    [
        ([[[1]], {"a": []}], True),
        ([[[[1]]]], False),
        (["[[[[", '\\"]]', "\\", "", "{"], True),
        ([LARGEST_INTEGER, -LARGEST_INTEGER, 1e300, f'",{2**70}'], True),
        (["a", LARGEST_INTEGER + 1], False),
        ({"a": -(10**19)}, False),
    ],
)
def test_json_limits_count_nothing_inside_a_string(value, fits):
    assert within_limits(json.dumps(value).encode(), deepest=3) == fits


@pytest.mark.parametrize(
    "asked",
    [b"%d" % 2**64, b'1,"a":' + b"[" * 16 + b"]" * 16, b'1,"a":"' + b'\\"' * 400_000],
    ids=["number", "deep", "endless string"],
)
def test_a_message_past_a_limit_is_refused(asked):
    message = b'{"version":2,"journal":"j","asked":%s}'
    assert link_json.decode(message % b"1", TableMessage).asked == 1
    with pytest.raises(Refusal, match="not a well-formed"):
        link_json.decode(message % asked, TableMessage)


@pytest.mark.parametrize("extra", [b"[" * backup.DEEPEST + b"]" * backup.DEEPEST, b"%d" % 2**64])
def test_a_backup_past_a_limit_is_refused(extra):
    assert backup.decode(b'{"a":1,' + BACKUP[1:])
    with pytest.raises(SetupError, match="damaged"):
        backup.decode(b'{"a":%s,' % extra + BACKUP[1:])


def test_a_backup_survives_being_laid_out_afresh():
    indented = json.dumps(json.loads(BACKUP), indent=2, ensure_ascii=False).encode()
    assert backup.decode(indented) == backup.decode(BACKUP)


def test_a_vast_exponent_is_refused(tmp_path):
    (path := tmp_path / "table.toml").write_text(
        '[[readers]]\nkind = "line"\nname = "shoe"\nport = "a"\ngone_after = 1e999999999999'
    )
    with pytest.raises(SetupError, match=r"gone_after is 1E\+9+, but must be a number"):
        load_table_settings(path)


def test_a_pasted_fence_is_named():
    with pytest.raises(SetupError, match="line 1: Delete this line"):
        parse_toml("```toml\nversion = 1\n```", "house")
