"""Hidden cards are in no byte of any file once their hand cannot be undone, and never on the stick."""

import os
import random
import re
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import Path
from uuid import UUID

import pytest

from tablectl.files.house_file import load_house
from tablectl.files.script import parse_line
from tablectl.model import commands as c
from tablectl.model.card import DECK, Scan
from tablectl.model.refusal import Refusal
from tablectl.runtime.session import Session
from tablectl.storage.hidden_cards import CARD_FIELDS
from tablectl.storage.journal import Journal, files, mirror
from tests.support.live import seat_three, status, tablectl
from tests.support.samples import BACKUP, SAMPLES, shown, unpack

SEATED = "seat 1 Ann; seat 2 Bob; seat 3 Cy; button 1; start"
# Scans are `h` for a card that stays hidden, and `u` for one that comes face up.
HANDS = {
    "won unseen": ("standard", "hand; hhhhhh; call; undo; fold; fold"),
    "a flop and its burn": ("standard", "hand; hhhhhh; call; call; check; huuu; bet; fold rest"),
    "a misdeal": ("standard", "hand; hhhh; unscan; misdeal"),
    "abandoned": ("standard", "hand; hhhhhh; call; abandon"),
    "keyed": ("standard", "track bets; hand; hole 1 {} {}; undo; force hole 2 {} {}; fold; fold"),
    "antennas": ("standard", "hand; sense 1 {}@04AAAAAA; sense 1 {}; sense muck {}; fold; fold"),
    "stud": ("dealers-choice", "hand stud; hhhhhhuuu; bet; fold; fold"),
    "a draw": ("dealers-choice", f"hand draw; {'h' * 15}; check round; draw 2; hhh; abandon"),
    "a burn and a hole card": ("blackjack", "shuffle; hand; bets; huuuuuuuh; abandon"),
}
# Two tags of a sample, one of its hole cards in the log and in the state, and any logged scan.
IN_THE_SAMPLE = (b"04A1", b"04AA02", b'"Qs"', b"\xa2Qs", b'"scans":')


def raw(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.name != BACKUP
    }


def holding(folder, *wanted):
    return sorted(name for name, data in raw(folder).items() if any(each in data for each in wanted))


def tag(card):
    return f"04C0FFEE{DECK.index(card):02X}"


def play(session, script, seed):
    """Gives the hidden cards, which differ with the seed."""
    hidden = random.Random(seed).sample(DECK[12:], 20)
    piles = {"u": iter(DECK[:12]), "h": iter(hidden)}
    for line in script.format(*hidden).split("; "):
        if set(line) <= set(piles):
            for card in [next(piles[kind]) for kind in line]:
                session.submit(c.Scans((Scan(card, tag(card)),)))
        else:
            session.submit(parse_line(line))
    return hidden


@pytest.fixture
def same_night(monkeypatch):
    """As if each were the same night, opened at the same moment."""
    monkeypatch.setattr("uuid.uuid4", lambda: UUID(int=1))
    monkeypatch.setattr("time.time_ns", lambda: 10**18)


@pytest.fixture
def folder_as_stick(tmp_path, monkeypatch):
    monkeypatch.setattr(mirror, "absence", lambda *_: "")
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


@pytest.mark.parametrize("case", HANDS)
def test_once_the_next_hand_starts_other_hidden_cards_would_change_no_byte(tmp_path, same_night, case):
    house, script = HANDS[case]
    during, after = [], []
    for seed in (1, 2):
        with Session(data := tmp_path / str(seed)) as session:
            session.open_house(load_house(house))
            play(session, f"{SEATED}; {script}", seed)
            during.append(Journal.read(data).parts())
            play(session, "hand", seed)
            # With the box still on, as a pulled plug would leave them. The index holds no content.
            after.append({name: data for name, data in raw(data).items() if not name.endswith("-shm")})
    assert during[0] != during[1]
    assert after[0] == after[1]


def test_all_night_the_files_hold_only_the_tags_of_the_hand_in_play(tmp_path):
    with Session(tmp_path) as session:
        seat_three(session)
        for hand in range(30):
            play(session, "hand", 0)
            assert holding(tmp_path, b"BEEF") == []
            for number, card in enumerate(random.Random(hand).sample(DECK, 6)):
                session.submit(c.Scans((Scan(card, f"BEEF{hand:02}{number}"),)))
            play(session, "call; call; undo; call; raise 100; fold; call; abandon", 0)
            assert holding(tmp_path, b"BEEF%02d" % hand)
            play(session, "stack 1 1000; stack 2 1000; stack 3 1000", 0)


@pytest.mark.parametrize(
    "ending",
    [
        lambda session: play(session, "finish", 0),
        lambda session: play(session, "move Ann 2 1", 0),
        lambda session: session.open_house(load_house("club")),
        Session.close_night,
    ],
    ids=["finished", "a player moved", "a new night", "closed"],
)
def test_a_last_hand_is_forgotten_too(tmp_path, ending):
    with Session(tmp_path) as session:
        play(seat_three(session), "hand; hhhhhh; fold; fold", 1)
        assert holding(tmp_path, b"C0FFEE")
        ending(session)
        assert holding(tmp_path, b"C0FFEE") == []


def test_a_hand_that_can_be_undone_keeps_its_cards_through_a_restart(tmp_path):
    with Session(tmp_path) as session:
        seat_three(session, "hand", "card Ac Kh 7d Ad Kd 2c", "fold", "fold")
    with Session(tmp_path) as session:
        play(session, "undo; allin; call; card 4c 9c 8d 3h 5d Jc 6d 2d; show all", 0)
    assert status(tmp_path)["state"]["stacks"] == {"1": 2000, "3": 1000}


def test_a_deal_pressed_too_soon_can_be_undone_and_the_hand_shown(tmp_path):
    with Session(tmp_path) as session:
        seat_three(session, "hand", "card Ac Kh 7d Ad Kd 2c", "fold", "fold", "hand", "undo", "show 2")
    assert status(tmp_path)["state"]["face_up"] == {"2": ["Kh", "Kd"]}


def test_a_blackjack_card_lying_on_the_reader_at_a_restart_is_not_counted_twice(tmp_path):
    with Session(tmp_path) as session:
        session.open_house(load_house("blackjack"))
        play(session, f"{SEATED}; shuffle; hand; bets; huu", 1)
    with Session(tmp_path) as session, pytest.raises(Refusal, match="already come out"):
        play(session, "u", 1)


def test_a_deal_is_saved_before_its_screen_and_the_last_hand_is_cleared_straight_after(tmp_path):
    with Session(tmp_path) as session:
        play(seat_three(session), "hand; hhhhhh; fold; fold", 1)
        with session.emptying_log_afterwards():
            play(session, "hand", 0)
            assert Journal.read(tmp_path).commands == session.journal_now().commands
            assert holding(tmp_path, b"C0FFEE")
        assert holding(tmp_path, b"C0FFEE") == []


def test_a_reader_only_puts_the_forgetting_off(tmp_path):
    with Session(tmp_path) as session:
        play(seat_three(session), "hand; hhhhhh; fold; fold", 1)
        with closing(sqlite3.connect(tmp_path / files.NAME)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM parts").fetchall()
            play(session, "hand", 0)
            assert not session.not_saving
        session.save()
        assert holding(tmp_path, b"C0FFEE") == []


def test_cards_inside_a_command_that_another_carries_are_not_logged(tmp_path):
    with Session(tmp_path) as session:
        seat_three(session, "hand").submit(c.At(1, c.CallFloor("A ruling", c.Hole(1, ("Qs", "Qh")))))
    *_, last = Journal.read(tmp_path).entries()
    assert b"hole" in last.command
    assert holding(tmp_path, b'"Qs"') == []


def test_every_field_of_a_command_that_holds_cards_is_kept_out_of_the_log():
    source = "".join(path.read_text() for path in Path(c.__file__).parent.glob("*.py"))
    fields = set(re.findall(r"^ +(\w+): .*\b(?:Card|Scan)\b", source, re.MULTILINE))
    assert fields == set(CARD_FIELDS)


@pytest.mark.parametrize("case", HANDS)
def test_the_stick_is_never_given_a_byte_that_depends_on_a_hidden_card(
    tmp_path, same_night, folder_as_stick, monkeypatch, case
):
    house, script = HANDS[case]
    # A copy after every command, on this thread.
    monkeypatch.setattr(
        mirror.Mirror, "follow", lambda self, night, parts, _: copies.append(self._stick.copy(night, parts()))
    )
    monkeypatch.setattr(mirror.Mirror, "close", lambda self: self._stick.close())
    save, written = mirror.schema.save, []

    def noted(db, head, entries, stored):
        if "stick" in db.execute("PRAGMA database_list").fetchone()[2].removeprefix(str(tmp_path)):
            written[-1].append((head, list(entries)))
        save(db, head, entries, stored)

    monkeypatch.setattr(mirror.schema, "save", noted)
    for seed in (1, 2):
        copies = []
        written.append([])
        shutil.rmtree(folder_as_stick / mirror.FOLDER, ignore_errors=True)
        with Session(tmp_path / str(seed), stick=folder_as_stick) as session:
            session.open_house(load_house(house))
            play(session, f"{SEATED}; {script}", seed)
            assert holding(folder_as_stick, b"C0FFEE") == []
        assert set(copies) == {""}
    assert len(written[0]) > 8
    assert written[0] == written[1]


def earlier_release(folder):
    """A night that was put away in mid-hand, and tonight, between hands."""
    unpack(SAMPLES / "v1/standard-mid-hand.tar.xz", folder)
    (folder / files.NAME).rename(folder / "journal-2026-10-30-120000.sqlite")
    unpack(SAMPLES / "v1/charity-finished.tar.xz", folder)
    assert len(holding(folder, *IN_THE_SAMPLE)) == 2
    return folder


def test_an_earlier_releases_nights_lose_only_their_hidden_cards(tmp_path, folder_as_stick):
    data, alone = earlier_release(tmp_path / "data"), tmp_path / "alone"
    on_stick = earlier_release(folder_as_stick / mirror.FOLDER)
    for folder in (data, on_stick):
        shutil.copy(Journal.archives(folder)[0], folder / "journal.sqlite.new")
    before = shown(unpack(SAMPLES / "v1/standard-mid-hand.tar.xz", alone))
    before["status"]["state"]["in_doubt"] = True
    with Session(data, stick=folder_as_stick) as session:
        assert holding(data, *IN_THE_SAMPLE) == []
    assert session.not_mirroring == ""
    assert holding(on_stick, *IN_THE_SAMPLE) == []
    for folder in (data, on_stick):
        shutil.copy(*Journal.archives(folder), alone / files.NAME)
        assert shown(alone) == before


def test_the_night_that_a_spare_puts_away_loses_its_cards(tmp_path, folder_as_stick):
    with Session(tmp_path / "first", stick=folder_as_stick) as session:
        seat_three(session)
    with Session(tmp_path / "spare") as session:
        play(seat_three(session), "hand; hhhhhh", 1)
    assert tablectl("resume", "--data", tmp_path / "spare", "--mirror", folder_as_stick).exit_code == 0
    assert len(Journal.archives(tmp_path / "spare")) == 1
    assert holding(tmp_path / "spare", b"C0FFEE") == []


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_any_line_of_an_upgrade_leaves_the_night_whole(tmp_path):
    original = unpack(SAMPLES / "v1/club-mid-hand.tar.xz", tmp_path / "original")
    # As a pulled plug leaves it, with the latest change only in the log.
    with closing(sqlite3.connect(original / files.NAME)) as db:
        db.executescript("CREATE TABLE logged (x); DROP TABLE logged")
        crashed = shutil.copytree(original, tmp_path / "crashed")
    before = shown(original)

    def trace(frame, event, _):
        nonlocal left
        if frame.f_code.co_name not in ("rewrite", "_write_draft", "empty_log", "_save"):
            return None
        if (left := left - 1) == 0:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    for lines in count(1):
        data, left = shutil.copytree(crashed, tmp_path / str(lines)), lines
        if (child := os.fork()) == 0:
            try:
                sys.settrace(trace)
                Session(data)
            finally:
                os._exit(0)
        killed = os.WIFSIGNALED(os.waitpid(child, 0)[1])
        Session(data).close()
        assert shown(data) == before
        assert holding(data, b'"scans":') == []
        if not killed:
            break
    assert lines > 30
