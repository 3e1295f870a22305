import os
import random
from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import replace

from tablectl.files.deck_file import Deck, TaggedCard, load_deck, load_decks, save_deck
from tablectl.files.keymap_file import load_keymap
from tablectl.files.table_settings import ReaderSettings, TableSettings, load_table_settings
from tablectl.model.card import DECK
from tablectl.model.keys import Key
from tablectl.model.refusal import SetupError
from tablectl.sim.bench import new_deck

SAMPLES = Path(__file__).parent.parent / "samples"


def edited(tmp_path, name, old, new):
    for sample in ("deck-v1.toml", "keymap-v1.toml", "table-settings-v1.toml"):
        (tmp_path / sample).write_text((SAMPLES / sample).read_text())
    text = (tmp_path / name).read_text()
    assert old in text
    (tmp_path / name).write_text(text.replace(old, new, 1))
    return tmp_path / name


def test_the_version_1_samples_open_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = load_table_settings(SAMPLES / "table-settings-v1.toml")
    assert (settings.readers[0].baud, settings.readers[0].gone_after) == (115200, 0.5)
    assert (settings.screen.layout, settings.screen.size) == ("separate", (1920, 1080))
    assert settings.load_keymap().rows[3][7] is Key.BET
    cards = load_deck(SAMPLES / "deck-v1.toml").cards
    decks = settings.load_decks()
    assert [decks.find(entry.tag) for entry in cards] == [("red", card) for card in DECK]
    assert decks.find("DEADBEEF") is None


def test_the_sample_with_every_section_opens():
    settings = load_table_settings(SAMPLES / "table-settings-full-v1.toml")
    assert {type(reader) for reader in settings.readers} == set(get_args(ReaderSettings))
    assert all(getattr(settings, section) for section in settings.__struct_fields__)
    roles = settings.roles()
    assert (roles["desk", 1], roles["felt", 2], roles["felt", 3]) == ("desk", "seat 10", "off")
    assert (settings.pin_factory, settings.panel.brightness, settings.panel.buzzer) == ("rpigpio", 25, False)
    assert settings.load_decks().find("0400027A10C380") == ("blue", "joker")


def test_the_sample_with_jokers_is_what_saving_writes(tmp_path):
    sample = SAMPLES / "deck-jokers-v1.toml"
    deck = load_deck(sample)
    assert (deck.jokers, [entry.card for entry in deck.cards]) == (2, [*DECK, "joker", "joker"])
    save_deck(tmp_path / "blue.toml", deck)
    assert (tmp_path / "blue.toml").read_text() == sample.read_text()


def test_an_empty_settings_file_means_nothing_attached(tmp_path):
    (tmp_path / "table.toml").touch()
    assert load_table_settings(tmp_path / "table.toml") == TableSettings()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[18, ", "[17, ", "GPIO 17 is used twice, by keypad.columns and leds.pins"),
        ("[5, 6, ", "[5, 5, ", "GPIO 5 is used twice"),
        ("[5, 6, ", "[5, ", "keypad.rows lists 3 pins"),
        ("[18, ", "[40, ", "leds.pins"),
        ("baud", "buad", "baud"),
        ('kind = "line"', "", "kind"),
        ('name = "shoe"', 'name = "keypad"', "used twice"),
        (
            "[keypad]",
            '[[readers]]\nkind = "line"\nname = "b"\nport = "/dev/ttyUSB0"\n[keypad]',
            "ttyUSB0 is used",
        ),
        ("version = 1", "version = 2\npanels = []", "newer"),
    ],
)
def test_wrong_settings_are_refused(tmp_path, old, new, message):
    with pytest.raises(SetupError, match=message):
        load_table_settings(edited(tmp_path, "table-settings-v1.toml", old, new))


def test_the_default_key_map_reaches_every_key_from_the_keyboard():
    keymap = load_keymap()
    assert set(keymap.keyboard.values()) == set(Key)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"UNDO"', '"OK"', "no place for UNDO"),
        ('"7", ', "", "differ in length"),
        ('"FOLD"', '"FLOD"', "FOLD"),
    ],
)
def test_a_wrong_key_map_is_refused(tmp_path, old, new, message):
    with pytest.raises(SetupError, match=message):
        load_keymap(edited(tmp_path, "keymap-v1.toml", old, new))


def test_a_shoe_with_jokers_and_an_awkward_name_survives_saving(tmp_path):
    faces = [*DECK, "joker", "joker"] * 6
    cards = tuple(TaggedCard(card, f"{number:014X}") for number, card in enumerate(faces))
    shoe = Deck(name='Zoë\'s "blue" \\ 🂡\x7f', packs=6, cards=cards)
    save_deck(tmp_path / "shoe.toml", shoe)
    assert load_deck(tmp_path / "shoe.toml") == shoe


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('card = "Kd", tag = "04:0e:3b:d2:28:6b:85"', "entry 1 has the same tag"),
        ('card = "ac", tag = "040E3BD2286B86"', "one Ac too many"),
        ('card = "??", tag = "040E3BD2286B86"', "not a card"),
        ('card = "040E3BD2286B86", tag = "Kd"', "not a card"),
        ('card = "Kd", tag = "040E3BD2286B"', "not a tag"),
        ('card = "Kd", tag = 040E3BD2286B86', "line 4"),
        ('"040E3BD2286B86" = "Kd"', "not a setting"),
    ],
)
def test_a_wrong_deck_is_refused_without_quoting_a_tag(tmp_path, entry, message):
    path = tmp_path / "deck.toml"
    path.write_text(f'name = "red"\ncards = [\n{{ card = "Ac", tag = "040E3BD2286B85" }},\n{{ {entry} }},\n]')
    with pytest.raises(SetupError, match=message) as refusal:
        load_deck(path)
    assert "3BD2" not in str(refusal.value)


def test_two_decks_are_told_apart_and_may_share_no_tag_or_name(tmp_path):
    red, blue = new_deck("red", random.Random(1)), new_deck("blue", random.Random(2))
    paths = [tmp_path / "red.toml", tmp_path / "blue.toml"]
    save_deck(paths[0], red)
    save_deck(paths[1], blue)
    assert load_decks(paths).find(blue.cards[0].tag) == ("blue", "2c")
    for wrong, message in (
        (replace(red, name="blue"), "also in"),
        (replace(blue, name="red"), "also called"),
    ):
        save_deck(paths[1], wrong)
        with pytest.raises(SetupError, match=message):
            load_decks(paths)


def test_a_failed_save_leaves_the_old_deck(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path, red = tmp_path / "deck.toml", new_deck("red", random.Random(1))
    save_deck(path, red)
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(SetupError, match="No space"):
        save_deck(path, replace(red, name="blue"))
    assert load_deck(path) == red
    assert list(tmp_path.iterdir()) == [path]
