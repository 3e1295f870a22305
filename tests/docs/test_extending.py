"""The guide's changes are made to a copy of the source, and its examples are run there."""

import os
import re
import shutil
import subprocess
import sys
from typing import get_args

import pytest

from tablectl.model.houses.settings import GameName
from tablectl.rules.poker.games import GAMES
from tests.support import manual
from tests.support.manual import ROOT

PAGE = "docs/extending.md"
BLOCKS = manual.blocks(PAGE)


def apply(diff, root):
    """Each file has one hunk, which is found by its lines, since line numbers would soon be stale."""
    for name, hunk in re.findall(r"^--- (\S+)\n((?:(?!--- ).*\n)+)", diff, re.MULTILINE):
        lines = hunk.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
        source = (root / name).read_text("utf-8")
        assert source.count(old) == 1, f"{name} has changed: bring the example in {PAGE} up to date"
        (root / name).write_text(source.replace(old, new), "utf-8")


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    root = tmp_path_factory.mktemp("extended")
    for folder in ("src", "tests/support"):
        shutil.copytree(ROOT / folder, root / folder)
    manual.write_files(PAGE, root)
    for block in BLOCKS:
        if block.language == "diff":
            apply(block.text, root)
    shutil.copy(root / "garage.toml", root / "src/tablectl/model/houses/presets")

    def run(*arguments, typed=None):
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=root,
            env=os.environ | {"PYTHONPATH": str(root / "src")},
            input=typed,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize("block", [block for block in BLOCKS if block.language == "script"], ids=str)
def test_a_script_ends_as_it_says(python, block):
    assert "# expect" in block.text
    manual.check_script(block, python("-m", "tablectl", "script", block.file, "--json"))


def test_a_file_among_the_presets_is_a_preset(python):
    assert "The Garage" in python("-m", "tablectl", "script", "-", typed="house garage\n")


def test_the_readers_own_test_passes(python):
    (test,) = [block.file for block in BLOCKS if block.language == "python" and "tests/" in block.file]
    assert "1 passed" in python("-m", "pytest", "--disable-plugin-autoload", "-q", test)


def test_a_game_is_named_in_both_places():
    assert set(get_args(GameName)) == set(GAMES)
