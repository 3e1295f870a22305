import re
from pathlib import Path

import pytest

from tablectl.files.house_file import load_house
from tablectl.model.refusal import SetupError
from tests.support.houses import SETTINGS
from tests.support.manual import write_files

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "houses.md").read_text("utf-8")
DEFAULTS = dict(re.findall(r"^- `([a-z_.]+)` \((.*?)\)(?::|$)", PAGE, re.MULTILINE))


def test_the_page_names_every_setting_and_no_other():
    assert set(DEFAULTS) == {"extends", *SETTINGS}


def test_the_defaults_are_those_of_the_standard_house(tmp_path):
    lines = [
        f"{name} = {default.strip('`')}"
        for name, default in DEFAULTS.items()
        if default.startswith("`") and not SETTINGS.get(name)
    ]
    assert lines
    (tmp_path / "defaults.toml").write_text("\n".join(lines), "utf-8")
    assert load_house(str(tmp_path / "defaults.toml")) == load_house("standard")


def test_tables_merge_and_lists_replace_as_the_example_says(tmp_path):
    write_files("docs/houses.md", tmp_path)
    turbo = load_house(str(tmp_path / "turbo.toml"))
    assert (turbo.prizes.entry, len(turbo.levels)) == (750, 2)


def test_the_errors_are_quoted_truly(tmp_path):
    rows = re.findall(r"`([^`]* = [^`]*)` gives `(.*?)`", PAGE)
    assert rows
    for text, said in rows:
        (tmp_path / "bad.toml").write_text(text, "utf-8")
        with pytest.raises(SetupError, match=re.escape(said)):
            load_house(str(tmp_path / "bad.toml"))


def test_the_page_lists_every_preset():
    presets = DOCS.parent.glob("src/tablectl/model/houses/presets/*.toml")
    listed = re.findall(r"^- `([a-z-]+)`:", PAGE, re.MULTILINE)
    assert sorted(listed) == sorted(path.stem for path in presets)
