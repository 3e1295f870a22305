import hashlib
import json
import random
from itertools import permutations
from pathlib import Path
from uuid import UUID

import pytest

from tablectl.files import reports
from tablectl.files.reports.as_csv import as_csv
from tablectl.model import commands as c
from tablectl.model.card import DECK, Scan
from tablectl.model.refusal import SetupError
from tablectl.runtime.night_runner import NightRunner
from tablectl.storage import backup
from tablectl.storage.journal import Journal
from tests.support.paperwork import league_night

SAMPLE = Path(__file__).parents[2] / "samples" / "backup-v1.json"
SEATED = "seat 1 Ann; seat 2 Bob; seat 3 Cy; button 1; start"


def saved(game):
    return game.session.documents().backup()


def restore(game, data):
    NightRunner(game.session, lambda: 0.0, random.Random(0)).restore(backup.decode(data))
    return game


def hidden_and_shown(seed):
    """The `h` cards differ with the seed, and the `u` cards do not."""
    return {"u": DECK[:12], "h": random.Random(seed).sample(DECK[12:], 40)}


# Scans are `h` for a card that stays hidden, and `u` for one that comes face up.
HANDS = {
    "part of a deal": ("standard", ["hand", "hhhh"]),
    "a flop and a fold": ("standard", ["hand", "hhhhhh", "fold; call; check", "huuu", "check", "h"]),
    "won unseen": ("standard", ["hand", "hhhhhh", "fold; fold"]),
    "the hand after": ("standard", ["hand", "hhhhhh", "fold; fold; hand", "hhhhhh", "call; undo"]),
    "a misdeal": ("standard", ["hand", "hhhhhh", "misdeal"]),
    "stud": ("dealers-choice", ["hand stud", "hhhhhhuuu", "check; check; check", "huuu"]),
    "a draw": ("dealers-choice", ["hand draw", "h" * 15, "check; check; check; draw 2", "hhh"]),
    "anaconda": (
        "dealers-choice",
        ["hand anaconda", "h" * 21, "check; check; check; pass; pass; pass; roll 2c 2d 2h"],
    ),
}


@pytest.mark.parametrize("case", HANDS)
def test_changing_the_hidden_cards_changes_no_byte(box, case, monkeypatch):
    # As if it were the same night, opened at the same moment.
    monkeypatch.setattr("uuid.uuid4", lambda: UUID(int=1))
    monkeypatch.setattr("time.time_ns", lambda: 10**18)
    house, lines = HANDS[case]
    files, nights = [], []
    for seed in (1, 2):
        game = box(str(seed)).night(house, SEATED)
        piles = {kind: iter(cards) for kind, cards in hidden_and_shown(seed).items()}
        for line in lines:
            if set(line) <= set(piles):
                cards = [next(piles[kind]) for kind in line]
                game.session.submit(c.Scans(tuple(Scan(card, tag=f"04{card}") for card in cards)))
            else:
                game.play(line)
        nights.append(game.session.night)
        files.append(saved(game))
        before, after = (
            game.session.view().table,
            restore(box(f"new {seed}"), saved(game)).session.view().table,
        )
        assert (after.board, after.seats, after.turn) == (before.board, before.seats, before.turn)
    assert nights[0] != nights[1]
    assert files[0] == files[1]


def test_a_hand_in_play_comes_back_with_its_cards_unknown_and_plays_on(box):
    game = box().night(
        "standard", SEATED + "; hand; card As Ks Qs Ah Kh Qh; allin; fold; call; card 2c 3d 8c 9d"
    )
    other = restore(box("other"), saved(game))
    assert other.session.view().clock.status == "paused"
    assert other.refused("show Ann") == "cards_unknown"
    other.play("board 3d 8c 9d 4h Jc; show Ann Qs Qh; show Cy Ks Kh")
    other.session.submit(c.Pay())
    assert [place.name for place in other.session.view().event.places] == ["Ann"]


def test_another_box_gets_the_reports_the_season_and_the_message_numbers(box):
    game = box().night("league", league_night("Ann", "Bob")).night("league", "track clock; " + SEATED)
    game.session.submit(c.Force(c.Rebuy("Ann", 100_00), "Pat", "A gift"))
    game.play("out Cy; out Bob")
    other = restore(box("other"), saved(game))
    other.session.close()
    other = box("other")
    for name in reports.available(game.session.documents().report_data()):
        assert as_csv([other.report(name)]).count(b"\n") == as_csv([game.report(name)]).count(b"\n")
    assert other.rows("season", "Standings") == game.rows("season", "Standings")
    assert other.rows("rulings", "Rulings")[0][2:4] == ["A gift", "Pat"]
    was, now = game.session.night, other.session.night
    assert now.floor.tables[1].heard == was.floor.tables[1].heard > 0
    assert now.table.outbox == was.table.outbox
    other.night("league", league_night("Cy", "Bob"))
    assert len(other.rows("season", "Nights counted")) == 3


def test_restoring_keeps_the_present_night_and_counts_no_night_twice(box, tmp_path):
    game = box().night("league", league_night("Ann", "Bob"))
    restore(game, saved(game))
    assert len(Journal.archives(tmp_path / "data")) == 1
    assert len(game.rows("season", "Nights counted")) == 1
    game.night("league", league_night("Ann", "Bob"))
    assert game.rows("season", "Standings")[0][:4] == ["1", "Ann", "4", "2"]


def test_a_night_whose_journal_has_gone_can_still_be_backed_up(box, tmp_path):
    game = box().night("standard", SEATED)
    (tmp_path / "data" / "journal.sqlite").unlink()
    other = restore(box("other"), saved(game))
    assert len(other.stacks) == 3
    assert "may be missing" in other.rows("rulings", "Rulings")[0][1]
    assert "missing" in other.rows("chips", "By table")[-1][0]


def test_the_sample_restores(box):
    game = restore(box(), SAMPLE.read_bytes())
    assert game.session.view().table.board == ("3d", "8c", "9d")
    assert game.rows("season", "Standings")[0][:3] == ["1", "Ann", "2"]


def resealed(data, old, new):
    head, body = data.rstrip()[:-1].split(b',"backup":')
    body = body.replace(old, new)
    return head[:-65] + hashlib.sha256(body).hexdigest().encode() + b'","backup":' + body + b"}"


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda data: b"", "not a tablectl backup"),
        (lambda data: b"Name,Ticket\n", "not a tablectl backup"),
        (lambda data: data[:-40], "damaged"),
        (lambda data: data.replace(b"Ann", b"Amy"), "damaged"),
        (lambda data: data.replace(b"Ann", b"\xff\xfe"), "damaged"),
        (lambda data: resealed(data, b'"current":1', b'"current":9'), "damaged"),
        (lambda data: data.replace(b'backup":1', b'backup":99'), "newer tablectl"),
        (lambda data: data + b" " * backup.LARGEST, "over 50 MB"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(spoil, said):
    with pytest.raises(SetupError, match=said):
        backup.decode(spoil(SAMPLE.read_bytes()))


@pytest.mark.parametrize("order", list(permutations(["tablectl_backup", "sha256", "backup"])))
def test_a_backup_is_known_and_restored_with_its_keys_in_any_order(order):
    file = json.loads(SAMPLE.read_bytes())
    reordered = json.dumps({key: file[key] for key in order}, indent=4, ensure_ascii=False).encode()
    assert backup.decode(reordered) == backup.decode(SAMPLE.read_bytes())


def test_one_that_is_sorted_throughout_is_refused_since_its_order_has_meaning():
    with pytest.raises(SetupError, match="edited or sorted"):
        backup.decode(json.dumps(json.loads(SAMPLE.read_bytes()), sort_keys=True).encode())
