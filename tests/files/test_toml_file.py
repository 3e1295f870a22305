from contextlib import suppress
from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Meta, Struct

from tablectl.files.toml_file import load_toml, parse_toml
from tablectl.files.toml_settings import build_settings
from tablectl.model.houses.settings import Amount
from tablectl.model.refusal import SetupError


class Serial(Struct, tag_field="kind", tag="serial"):
    port: str


class Usb(Struct, tag_field="kind", tag="usb"):
    pass


class Step(Struct):
    big: Amount

    def __post_init__(self):
        if self.big == 1300:
            raise ValueError("13 is unlucky")


class Lights(Struct, rename="kebab"):
    on_at_start: bool = True
    pins: dict[int, int] = {}


class Box(Struct):
    version: int = 2
    fee: Amount | None = None
    mode: Literal["quiet", "loud"] = "quiet"
    share: Annotated[float, Meta(gt=0)] = 1.0
    size: tuple[int, int] = (1, 1)
    steps: tuple[Step, ...] = ()
    lights: Lights | None = None
    reader: Serial | Usb | None = None


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "box.toml").write_text(text, "utf-8")
        return load_toml(tmp_path / "box.toml", Box)

    return load


def test_every_kind_of_setting_loads(load):
    text = """
        version = 1
        mode = "loud"
        share = 0.25
        size = [3, 4]
        reader = { kind = "serial", port = "a" }
        lights = { on-at-start = false, pins = { 1 = 17 } }
        [[steps]]
        big = 2
    """
    assert load(text) == Box(1, None, "loud", 0.25, (3, 4), (Step(200),), Lights(False, {1: 17}), Serial("a"))


@pytest.mark.parametrize(
    ("written", "held"),
    [("25", 2500), ("0", 0), ("0.29", 29), ("1.1", 110), ('"1,500"', 150_000), ("1_500.50", 150_050)],
)
def test_amounts_are_held_exactly_in_hundredths(load, written, held):
    assert load(f"fee = {written}").fee == held


@pytest.mark.parametrize("written", ["-1", "0.001", "1.500", '"1.500"', "true", "nan", "1e99", "[1]", '""'])
def test_a_doubtful_amount_is_not_guessed_at(load, written):
    with pytest.raises(SetupError, match=r"fee is .* must be an amount"):
        load(f"fee = {written}")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("mdoe = 1", 'mdoe is not a setting. Did you mean "mode"?'),
        ("zzz = 1", "The settings here are: version, fee, mode"),
        ("steps = [{big = 1}, {bog = 1}]", 'steps[2].bog is not a setting. Did you mean "big"?'),
        ("steps = [{big = 1}, {}]", "steps[2].big is missing"),
        ("steps = [{big = 1}, {big = 13}]", "steps[2]: 13 is unlucky"),
        ("[steps]\nbig = 1", "steps is a table, but must be a list"),
        ("pins = 1", "It belongs under [lights]."),
        ("pinz = 1", 'Did you mean "pins"? That belongs under [lights].'),
        ("big = 1", "It belongs in an item of steps."),
        ("[lights]\nmode = 1", "lights.mode is not a setting here. It belongs at the top of the file"),
        ('mode = "Lowd"', 'must be "loud" or "quiet". Did you mean "loud"?'),
        ("share = 0", "must be a number (more than 0)"),
        ('share = "2"', "Write it without quotes"),
        ("share = inf", "must be a number"),
        ("size = [1]", "with 2 items"),
        ("size = [1, true]", "size[2] is true, but must be a whole number"),
        ("lights.on-at-start = 1", "must be true or false"),
        ("lights.pins.a = 1", 'a name in lights.pins is "a", but must be a whole number'),
        ("lights.pins = {1 = 1, 01 = 2}", "given twice"),
        ('reader.kind = "ubs"', 'reader.kind is "ubs", but must be "serial" or "usb"'),
        ('reader.port = "a"', "reader.kind is missing"),
        ("novelty = 1\nversion = 3", "Upgrade tablectl"),
        ("version = 0", "versions start at 1"),
        ("\n\nfee = 1,500", "line 3: Write a number without commas"),
        ("\nmode = “loud”", "line 2: Use straight quotes"),
        ("mode = loud", "line 1: Put text in quotes"),
        ("fee = $5", "Write the number alone"),
        ("lights.on-at-start = True", "Write true or false"),
        ("fee = 1\nfee = 2", "line 2: This setting or table is given twice"),
        ("\nsize = [1,\n2\n", "line 3: This is not valid TOML"),
        pytest.param("size = " + "[" * 20 + "]" * 20, "nested too deeply", id="deep"),
        pytest.param("size = " + "[" * 100_000, "nested too deeply", id="very deep"),
        pytest.param("a." * 100_000 + "a = 1", "nested too deeply", id="long key"),
        pytest.param("fee = " + "9" * 5000, "far too large", id="long number"),
        pytest.param("fee = 0x" + "f" * 5000, "fee is a huge number", id="long hex"),
        pytest.param("#" * 300_000, "too large", id="large file"),
    ],
)
def test_a_fault_is_named_with_its_file_and_fix(load, text, said):
    with pytest.raises(SetupError, match=r"box\.toml") as refused:
        load(text)
    assert said in str(refused.value)


NAMES = st.sampled_from([*Box.__struct_fields__, "big", "kind", "pins", "port", "1"])
VALUES = st.recursive(
    st.sampled_from(["1", "-1", "0.5", "nan", "1e999", '"usb"', '""', "true", "2030-01-01", "12:00:00"]),
    lambda inner: (
        st.lists(inner, max_size=2).map(lambda items: f"[{', '.join(items)}]")
        | st.tuples(NAMES, inner).map(lambda pair: f"{{ {pair[0]} = {pair[1]} }}")
    ),
    max_leaves=4,
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(NAMES, VALUES)
def test_any_value_in_any_place_loads_or_is_a_setup_error(name, value):
    with suppress(SetupError):
        assert isinstance(build_settings(parse_toml(f"{name} = {value}", "box"), Box, "box"), Box)
