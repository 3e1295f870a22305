import subprocess
import sys

import pytest
from click.testing import CliRunner

from tablectl.cli import deck as cli
from tablectl.cli.main import main
from tablectl.files.deck_file import Deck, TaggedCard, load_deck, save_deck
from tablectl.files.table_settings import LineReaderSettings, PepperSettings
from tablectl.runtime.decks.jobs import desk_reader
from tablectl.runtime.decks.pack import NEW_PACK

BANK = ("08AABBCC",)


def tag(number):
    return f"04{number:04X}D2286B85"


def scans(*numbers):
    return [(tag(number),) for number in numbers]


def whole(name, packs=1, first=0):
    cards = (TaggedCard(card, tag(n)) for n, card in enumerate(NEW_PACK * packs, start=first))
    return Deck(name=name, packs=packs, cards=tuple(cards))


@pytest.fixture
def red(tmp_path):
    return tmp_path / "red.toml"


@pytest.fixture
def run(hands, red, tmp_path, monkeypatch):
    save_deck(tmp_path / "blue.toml", whole("blue", first=1000))
    config = tmp_path / "table.toml"
    config.write_text(
        f'decks = ["red.toml", "blue.toml"]\n[[readers]]\nkind = "line"\nport = "{hands.reader.path}"'
    )

    def run(words, *gestures, gap=1.1):
        monkeypatch.setattr(cli, "Surroundings", lambda **_: hands.doing(*gestures, gap=gap))
        return CliRunner().invoke(main, ["deck", *words.split(), str(red), "--config", str(config)])

    return run


def held(path):
    return [(entry.card, int(entry.tag[2:6], 16)) for entry in load_deck(path).cards]


def test_a_stopped_shoe_resumes_with_its_packs_and_jokers(run, red):
    first = run("enroll --packs 6 --jokers 2", *scans(*range(60)), gap=0.4)
    assert first.exit_code == 1 and "60 of 314" in first.output
    second = run("enroll", *scans(*range(60, 314)), gap=0.4)
    assert second.exit_code == 0 and "60/314 Scan the 9 of spades (pack 2)" in second.output
    assert held(red) == list(zip([*NEW_PACK * 6, "joker", "joker"], range(314), strict=True))
    assert "has all its 314" in run("enroll").output
    assert "already has 6 packs" in run("enroll --packs 2").output


def test_back_skip_and_jump(run, red):
    run("enroll", *scans(1, 2), "b", *scans(3), "s", *scans(4), "QH", *scans(5), "nonsense", "q", *scans(6))
    assert held(red) == [("As", 1), ("2s", 3), ("4s", 4), ("Qh", 5)]
    assert "Scan the jack of hearts" in run("enroll", "b").output
    assert held(red) == [("As", 1), ("2s", 3), ("4s", 4)]


def test_back_restores_a_tag_that_was_scanned_over(run, red):
    run("enroll", *scans(1), "as", *scans(2), "b")
    assert held(red) == [("As", 1)]


def test_a_duplicate_is_refused_by_name_and_can_be_moved(run, red):
    assert "already the ace of spades" in run("enroll", *scans(1, 2, 1)).output
    assert held(red) == [("As", 1), ("2s", 2)]
    run("enroll", *scans(1), "m")
    assert held(red) == [("2s", 2), ("3s", 1)]


def test_two_at_once_the_other_deck_and_a_bank_card_are_not_enrolled(run, red):
    output = run("enroll", *scans(1), (tag(2), tag(3)), *scans(1000), BANK, *scans(3)).output
    assert "2 tags at once" in output and 'ace of spades of the deck "blue"' in output and "bank" in output
    assert held(red) == [("As", 1), ("2s", 3)]


def test_two_tags_a_moment_apart_count_as_together(run, red):
    assert "2 tags at once" in run("enroll", *scans(1, 2), *[lambda: None] * 5, gap=0.1).output
    assert not red.exists()


def test_another_kind_of_tag_is_taken_when_scanned_twice(run, red):
    run("enroll", *scans(1), BANK, BANK)
    assert load_deck(red).cards[1].tag == BANK[0]


def test_enrolment_outlives_an_unplugged_reader(run, red, hands):
    output = run("enroll", *scans(1), hands.reader.unplug, hands.reader.plug, lambda: None, *scans(2)).output
    assert "Nothing is connected" in output and "works again" in output
    assert len(held(red)) == 2


def test_a_reader_missing_at_the_start_is_an_error(run, hands):
    hands.reader.unplug()
    result = run("enroll")
    assert result.exit_code == 2 and "Plug it in" in result.output


@pytest.mark.parametrize(
    ("packs", "gestures", "place"),
    [(1, scans(5, 900), 0), (3, scans(7, 52, 0, 900), 52), (3, ["u", *scans(0, 0, 900, 104, 52, 900)], 52)],
)
def test_replacing_changes_only_the_damaged_card(run, red, packs, gestures, place):
    save_deck(red, whole("red", packs))
    red.chmod(0o640)
    expected = held(red)
    assert run("enroll --replace As", *gestures[:-1]).exit_code == 1 and held(red) == expected
    assert run("enroll --replace As", *gestures).exit_code == 0
    expected[place] = ("As", 900)
    assert held(red) == expected and red.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("gestures", "code", "words"),
    [
        ([*scans(*range(52)), BANK], 0, "Unknown tags, not counted: 1"),
        ([*scans(*range(52), 1001)], 1, 'Take out the 2 of spades of the deck "blue"'),
        ([*scans(*range(1, 51), 1), ""], 1, "Missing (2): ace of spades, ace of hearts."),
    ],
)
def test_verify(run, red, gestures, code, words):
    save_deck(red, whole("red"))
    before = red.read_bytes()
    result = run("verify", *gestures)
    assert (result.exit_code, red.read_bytes()) == (code, before) and words in result.output


def test_with_no_terminal_the_count_ends_by_itself(hands, red):
    save_deck(red, whole("red"))
    words = ["deck", "verify", red, "--reader", f"line:{hands.reader.path}", "--idle", "0.01"]
    done = subprocess.run(
        [sys.executable, "-m", "tablectl", *words], stdin=subprocess.DEVNULL, capture_output=True, timeout=60
    )
    assert done.returncode == 1 and b"Missing (52)" in done.stdout


def test_the_desk_comes_before_the_shoe_and_only_its_antenna_is_on():
    shoe = LineReaderSettings(port="a")
    reader, antenna = desk_reader([shoe, PepperSettings(port="b", antennas=("muck", "desk", "board"))])
    assert (reader.port, reader.roles, antenna) == ("b", ("off", "shoe"), 2)
    assert desk_reader([LineReaderSettings(port="c", role="muck"), shoe])[0] == shoe
