"""Every block in the manual is checked, here or where this file says. One of a new kind fails."""

import json
import re
import tomllib

import pytest
from click.testing import CliRunner

from tablectl.cli.main import main as tablectl
from tablectl.devices.panel.codec import frame
from tablectl.files import mosquitto_files
from tablectl.files.deck_file import load_deck
from tablectl.files.house_file import load_house
from tablectl.files.imports import read_players, read_structure
from tablectl.files.keymap_file import load_keymap
from tablectl.files.table_settings import TableSettings, load_table_settings
from tests.support import manual
from tests.support.manual import PAGES, Block


def toml(block, folder):
    path = folder / (block.file or "example.toml")
    path.write_text(block.text, "utf-8")
    keys = set(tomllib.loads(block.text)) - {"version"}
    if "cards" in keys:
        load_deck(path)
    elif "rows" in keys:
        load_keymap(path)
    elif keys & set(TableSettings.__struct_fields__):
        (folder / "keys.toml").write_text(manual.text_of("src/tablectl/model/keymap.toml"), "utf-8")
        load_table_settings(path)
    else:
        load_house(str(path))


def script(block, folder):
    (folder / "example.txt").write_text(block.text, "utf-8")
    manual.check_script(
        block, CliRunner().invoke(tablectl, ["script", str(folder / "example.txt"), "--json"]).stdout
    )


def keypad(block, _):
    drawn = [line.replace("|", "").split() for line in block.text.splitlines()]
    assert drawn == [[key.value for key in row] for row in load_keymap(None).rows]


def reply(block, _):
    real = json.loads(CliRunner().invoke(tablectl, ["script", "-", "--json"], input="house standard").stdout)
    shown = json.loads(block.text.replace("{...}", "{}"))
    assert (list(shown), shown["version"]) == (list(real), real["version"])


def players(block, _):
    names = re.findall(r"^\d+\. (\D+?) [#\d]", block.text, re.MULTILINE)
    assert [player.name for player in read_players(block.text.encode(), "The list")] == names


def levels(block, _):
    periods = read_structure(block.text.encode(), "The levels")
    assert [(each.minutes, each.is_break) for each in periods] == [(20, False), (10, True), (20, False)]


def panel_frames(block, _):
    for line in block.text.splitlines(keepends=True):
        assert frame(*line.partition("*")[0].split()[1:]).decode() == line


def broker_settings(block, _):
    ours = mosquitto_files.configuration("127.0.0.1", 1883, tls=False, as_root=False)
    assert set(block.text.replace("/etc/mosquitto/", "").splitlines()) <= set(ours.splitlines())


BY_LANGUAGE = {"toml": toml, "script": script}
# Blocks with no language, by how they begin.
BY_OPENING = {
    "7   8   9": keypad,
    '{"version"': reply,
    "Friday, who's in?": players,
    "All levels": levels,
    "$1 ": panel_frames,
    "allow_anonymous": broker_settings,
}
DRAWINGS = ("keypad, readers, script -->", "column ----", "[5]  ", "====== cards")
RUN_ELSEWHERE = {
    ("docs/link.md", "python"): "tests/runtime/broker/test_refusals.py",
    ("docs/extending.md", "diff"): "tests/docs/test_extending.py",
    ("docs/extending.md", "python"): "tests/docs/test_extending.py",
    ("docs/extending.md", "script"): "tests/docs/test_extending.py",
    ("docs/extending.md", "toml"): "tests/docs/test_extending.py",
}


def check(block, folder):
    opening = block.text.lstrip()
    if test := RUN_ELSEWHERE.get((block.page, block.language)):
        assert block.page in manual.text_of(test)
    elif block.language in BY_LANGUAGE:
        manual.write_files(block.page, folder)
        BY_LANGUAGE[block.language](block, folder)
    elif start := next(filter(opening.startswith, BY_OPENING), None):
        BY_OPENING[start](block, folder)
    else:
        assert opening.startswith(DRAWINGS), f"Nothing checks {block}. Add its kind to {__file__}."


# test_command_lines.py has the others.
@pytest.mark.parametrize(
    "block", [block for page in PAGES for block in manual.blocks(page) if not manual.is_shell(block)], ids=str
)
def test_a_block(block, tmp_path):
    check(block, tmp_path)


@pytest.mark.parametrize(
    ("language", "text"),
    [("yaml", "a: 1\n"), ("", "make\n"), ("python", "pass\n"), ("script", "house standard\nfold\n")],
)
def test_an_unknown_or_wrong_block_fails(language, text, tmp_path):
    with pytest.raises(AssertionError):
        check(Block("README.md", 1, language, text), tmp_path)
