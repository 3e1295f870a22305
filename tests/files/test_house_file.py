from pathlib import Path

import pytest

from tablectl.files.house_file import load_house, presets
from tablectl.model.refusal import SetupError

SAMPLE = Path(__file__).parents[1] / "samples" / "house-v1.toml"


@pytest.fixture
def load(tmp_path):
    def load(**texts):
        for name, text in texts.items():
            (tmp_path / f"{name}.toml").write_text(text)
        return load_house(str(tmp_path / f"{next(iter(texts))}.toml"))

    return load


def test_the_version_1_sample_loads():
    house = load_house(str(SAMPLE))
    assert (house.title, house.seats, house.betting.ante_from) == ("Café night", 9, "big-blind")
    assert [level.big for level in house.levels] == [50, 1000, 150_000]
    assert (house.prizes.entry, house.prizes.shares[1].percent) == (1250, (62.5, 37.5))


def test_presets_load_in_any_letter_case():
    assert presets()[0][0] == "standard"
    for name, title in presets():
        assert load_house(name.upper()).title == title


def test_an_unknown_house_suggests_the_nearest(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "friday.toml").touch()
    for name, said in [
        ("standrad", 'Did you mean "standard"'),
        ("friday", 'Did you mean "friday.toml"'),
        ("monday.toml", "no such file"),
        ("", "presets: standard"),
        ("x" * 300, "presets: standard"),
    ]:
        with pytest.raises(SetupError, match=said):
            load_house(name)


def test_a_file_extends_the_standard_house_but_an_empty_one_is_refused(load):
    assert load(bare="version = 1") == load_house("standard")
    with pytest.raises(SetupError, match="holds no settings"):
        load(empty="# nothing")


def test_tables_merge_and_lists_replace(load):
    house = load(
        child='extends = "base.toml"\nchips.stack = 500\nlevels = [{minutes = 5, small = 5, big = 10}]',
        base="chips = {smallest = 5, stack = 100}",
    )
    assert (house.chips.smallest, house.chips.stack, len(house.levels)) == (500, 50_000, 1)
    assert house.prizes == load_house("standard").prizes


@pytest.mark.parametrize(
    ("child", "base", "said"),
    [
        ('extends = "base.toml"', "seats = 11", r"base\.toml: seats is 11"),
        ('extends = "base.toml"', "seats = ", r"base\.toml, line 1"),
        ('extends = "base.toml"\nversion = 1', "version = 99", r"base\.toml is for a newer"),
        ('extends = "base.toml"\nseats = 11', "seats = 6", r"child\.toml: seats is 11"),
        ('extends = "base.toml"', 'extends = "./child.toml"', r"base\.toml: extends goes round in a loop"),
        ('extends = "child.toml"', "", "loop"),
        ('extends = "gone.toml"', "", r"child\.toml: extends: there is no file .*gone\.toml"),
        ('extends = "standrd"', "", r'child\.toml: extends: .*Did you mean "standard"'),
        ("extends = 3", "", "extends must be one preset or path"),
        ('extend = "standard"', "", 'Did you mean "extends"'),
        ('[chips]\nextends = "standard"', "", "belongs at the top"),
        ("chips.smallest = 100", "", r"child\.toml: level 1 cannot be paid"),
        ("levels = [{minutes = 5, small = 50, big = 25}]", "", r"child\.toml: levels\[1\]: the small blind"),
    ],
)
def test_an_error_names_the_file_that_holds_the_fault(load, child, base, said):
    with pytest.raises(SetupError, match=said):
        load(child=child, base=base)


def test_a_chain_has_a_limit(load):
    with pytest.raises(SetupError, match="more than 16 houses"):
        load(**{f"h{n}": f'extends = "h{n + 1}.toml"' for n in range(20)})
