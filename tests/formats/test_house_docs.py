import re
from pathlib import Path

import pytest
from msgspec import inspect

from tablectl.formats.house_file import load_house
from tablectl.formats.toml_values import options
from tablectl.houses.settings import House
from tablectl.refusal import SetupError

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "houses.md").read_text("utf-8")
DEFAULTS = dict(re.findall(r"^\| `([a-z_.]+)` \| (.*?) \|", PAGE, re.MULTILINE))


def settings_of(kind, prefix="", in_list=False):
    for option in options(kind):
        if isinstance(option, inspect.CollectionType):
            yield from settings_of(option.item_type, prefix, in_list=True)
        elif isinstance(option, inspect.StructType):
            for field in option.fields:
                if not isinstance(options(field.type)[0], inspect.StructType):
                    yield prefix + field.encode_name, in_list
                yield from settings_of(field.type, f"{prefix}{field.encode_name}.", in_list)


SETTINGS = dict(settings_of(inspect.type_info(House)))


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


def test_the_examples_load(tmp_path):
    examples = re.findall(r"```toml\n(# (\S+)\n.*?)```", PAGE, re.DOTALL)
    assert len(examples) == PAGE.count("```toml")
    houses = {}
    for text, name in examples:
        (tmp_path / name).write_text(text, "utf-8")
        houses[name] = load_house(str(tmp_path / name))
    assert (houses["turbo.toml"].prizes.entry, len(houses["turbo.toml"].levels)) == (750, 4)


def test_the_errors_are_quoted_truly(tmp_path):
    rows = re.findall(r"^\| `(.* = .*)` \| `(.*)` \|$", PAGE, re.MULTILINE)
    assert rows
    for text, said in rows:
        (tmp_path / "bad.toml").write_text(text, "utf-8")
        with pytest.raises(SetupError, match=re.escape(said)):
            load_house(str(tmp_path / "bad.toml"))


@pytest.mark.parametrize("page", sorted((DOCS / "houses").glob("*.md")), ids=lambda page: page.stem)
def test_a_houses_page_names_real_settings_and_its_example_loads(page, tmp_path):
    text = page.read_text("utf-8")
    assert f"(houses/{page.name})" in PAGE
    assert set(re.findall(r"`([a-z_]+\.[a-z_]+)`", text)) <= set(SETTINGS)
    for example in re.findall(r"```toml\n(.*?)```", text, re.DOTALL):
        (tmp_path / "example.toml").write_text(example, "utf-8")
        assert load_house(str(tmp_path / "example.toml")).levels == load_house(page.stem).levels
