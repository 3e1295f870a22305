"""One backup holds every night and box file, and restoring it only ever adds."""

import itertools
import random
import zlib
from datetime import datetime
from pathlib import Path
from uuid import UUID

import pytest
from msgspec.structs import replace

from tablectl.files import reports
from tablectl.files.reports.as_csv import as_csv
from tablectl.model import commands as c
from tablectl.model.card import DECK, Scan
from tablectl.model.refusal import SetupError
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.past_night import PastRunner
from tablectl.storage import backup, night_marks, nights, packed_nights, whole_box
from tablectl.storage.journal import Journal
from tablectl.storage.saved_events import SavedEvents
from tests.support.game import house_with
from tests.support.paperwork import Kept, league_night

SAMPLES = Path(__file__).parents[1] / "samples"
RED = (SAMPLES / "deck-v1.toml").read_bytes()


@pytest.fixture
def box(tmp_path):
    opened = []
    yield lambda name: opened.append(Kept(tmp_path / name)) or opened[-1]
    for each in opened:
        each.session.close()


@pytest.fixture
def club(box):
    game = box("club")
    for winner in ("Ann", "Cy", "Dee"):
        game.night("league", league_night(winner, "Bob"))
    game.night("league", "track clock; seat 1 Eve; seat 2 Bob; start")
    SavedEvents(game.session.data).save(replace(house_with("charity", ""), title="Spring Gala"))
    (game.session.data / "decks").mkdir()
    (game.session.data / "decks/red.toml").write_bytes(RED)
    return game


def saved(game):
    return game.session.documents().backup()


def restore(game, data, now=None):
    found, target = backup.decode(data), whole_box.before_restore(game.session.data)
    NightRunner(game.session, lambda: 0.0, random.Random(0), lambda: now).restore(found)
    return whole_box.restore(target, found, game.session.journal_id)


def listed(game):
    return game.session.documents().nights().listed


def winners(game):
    return [name for each in listed(game) if not each.other_copy for name in each.winners]


def every_report(night):
    data = PastRunner(night.path).session.documents().report_data()
    return as_csv([reports.report(name, data) for name in reports.available(data) if name != "season"])


def rename(night, old, new):
    PastRunner(night.path).submit(c.Desk(c.Rename(old, new)))


def test_an_empty_box_gets_everything_and_nothing_twice(club, box):
    nights.set_dropped(club.session.data, listed(club)[1], True)
    spare, data = box("spare"), saved(club)
    assert restore(spare, data) == " Added: 3 past nights, 1 season, 1 saved event, 1 deck."
    assert restore(spare, data) == ""
    assert [(each.result, each.notes) for each in listed(spare)] == [
        (e.result, e.notes) for e in listed(club)
    ]
    assert list(map(every_report, listed(spare)[:3])) == list(map(every_report, listed(club)[:3]))
    assert spare.rows("season", "Standings") == club.rows("season", "Standings")
    assert [*SavedEvents(spare.session.data).all().values()] == [
        *SavedEvents(club.session.data).all().values()
    ]
    assert [path.read_bytes() for path in spare.session.data.glob("decks/*")] == [RED]


def test_an_old_backup_undoes_nothing_done_to_the_box_since(club):
    folder = club.session.data
    nights.set_dropped(folder, listed(club)[1], True)
    old = saved(club)
    nights.set_dropped(folder, listed(club)[1], False)
    rename(listed(club)[0], "Ann", "Anna")
    (folder / "decks/red.toml").write_bytes(RED + b"# mended\n")
    club.play("out Bob")
    assert "red-restored-1.toml" in restore(club, old)
    assert restore(club, old) == ""
    assert [row[2] for row in club.rows("season", "Nights counted")][:3] == ["Anna", "Cy", "Dee"]
    assert winners(club) == ["Anna", "Cy", "Dee", "Eve"]
    assert (folder / "decks/red.toml").read_bytes().endswith(b"# mended\n")


def test_a_night_that_was_deleted_comes_back_only_from_a_backup_that_has_it(club, box):
    old = saved(club)
    nights.delete(club.session.data, listed(club)[0], listed(club))
    restore(spare := box("spare"), saved(club))
    assert winners(spare) == ["Cy", "Dee"]
    restore(club, old)
    assert winners(club) == ["Ann", "Cy", "Dee"]


def test_a_correction_travels_and_a_night_corrected_on_both_boxes_is_kept_twice(club, box):
    restore(spare := box("spare"), saved(club))
    rename(listed(spare)[1], "Cy", "Cyril")
    rename(listed(club)[0], "Ann", "Anna")
    rename(listed(club)[1], "Cy", "Cyrus")
    for _ in range(2):
        restore(spare, saved(club))
        assert sorted(name for each in listed(spare) for name in each.winners) == [
            "Anna",
            "Cyril",
            "Cyrus",
            "Dee",
        ]
        assert winners(spare) == ["Anna", "Cyrus", "Dee"]


def test_certificates_travel_with_a_correction_that_awaits_the_next_event(box):
    game, spare = box("club"), box("spare")
    final = "stage final; seat 1 Ann 9000; seat 2 Bob 8000; seat 3 Cy 7000; hand; bets; result all push"
    game.night("blackjack", final, "[blackjack]\nfinal_hands = 1").night("club", "track bets")
    rename(listed(game)[0], "Ann", "Anna")
    data = saved(game)
    for each in (spare, game):
        restore(each, data)
        assert each.night("club", "track bets")["certificates"] == {"Anna": [1], "Bob": [2], "Cy": [3]}


def test_times_of_day_survive_a_restore_on_another_day(box):
    game, spare = box("club").night("club", "track bets"), box("spare")
    game.session.submit(c.Desk(c.SetTime(19 * 3_600_000)))
    game.session.pass_time(25 * 60_000)
    game.play("seat 1 Ann 100")
    restore(spare, saved(game), datetime(2027, 3, 9, 10, 5))
    spare.session.pass_time(60_000)
    spare.play("seat 2 Bob 100")
    for name in ("ledger", "chips"):
        rows = as_csv([spare.report(name)]).decode().splitlines()
        assert any("19:25" in row and "Ann" in row for row in rows)
        assert any("10:06" in row and "Bob" in row for row in rows)


def test_past_nights_and_decks_give_away_no_hidden_card(box, monkeypatch):
    monkeypatch.setattr("time.time_ns", lambda: 10**18)
    found = []
    for seed in (1, 2):
        ids = itertools.count()
        monkeypatch.setattr("uuid.uuid4", lambda ids=ids: UUID(int=next(ids)))
        game, cards = box(str(seed)), random.Random(seed).sample(DECK, 4)
        (game.session.data / "decks").mkdir()
        (game.session.data / "decks/red.toml").write_bytes(RED)
        for ending in ("fold", "call", "call"):
            game.night("standard", "seat 1 Ann; seat 2 Bob; button 1; start; hand")
            game.session.submit(c.Scans(tuple(Scan(card, tag=f"tag-{card}") for card in cards)))
            game.play(ending)
        # Their names are the time at which they were put away.
        for number, path in enumerate(Journal.archives(game.session.data)):
            path.rename(path.with_stem(f"journal-{number}"))
        found.append(saved(game))
    assert found[0] == found[1]
    past = backup.decode(found[0]).past
    assert len(past) == 2
    assert b"tag-" not in b"".join([found[0], *map(zlib.decompress, past)])


def test_what_cannot_be_read_or_does_not_fit_is_named_and_the_rest_is_saved(club, box, monkeypatch):
    first, second, _ = Journal.archives(club.session.data)
    second.write_bytes(b"spoilt")
    (club.session.data / night_marks.NAME).write_text("{")
    said = restore(spare := box("spare"), saved(club))
    assert f"without season marks, seasons, {second.name}" in said
    assert winners(spare) == ["Ann", "Dee"]
    monkeypatch.setattr(backup, "LARGEST", len(saved(club)) + whole_box._SPARE_BYTES - 500)
    assert first.name in backup.decode(saved(club)).left_out


def test_a_full_disk_is_named_and_the_same_file_finishes_the_job(club, box, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    restore(spare := box("spare"), backup.encode(replace(backup.decode(saved(club)), past=())))
    with monkeypatch.context() as patch, pytest.raises(SetupError, match=r"full.*same file again"):
        patch.setattr(packed_nights.files, "create", full)
        restore(spare, saved(club))
    assert restore(spare, saved(club)) == " Added: 3 past nights."


def changed(packed, old, new):
    return zlib.compress(zlib.decompress(packed).replace(old, new))


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda b: {"past": (b.past[0][:-9],)}, "damaged"),
        (lambda b: {"past": (changed(b.past[0], b'"journal-', b'"../journal-'),)}, "damaged"),
        (lambda b: {"past": (changed(b.past[0], b'"current":1', b'"current":9'),)}, "damaged"),
        (
            lambda b: {
                "past": (zlib.compress(zlib.decompress(b.past[0]) + b" " * packed_nights.LARGEST, 1),)
            },
            "damaged",
        ),
        (lambda b: {"box": {"decks": {"../table.toml": RED}}}, "damaged"),
        (lambda b: {"box": {"season marks": {"nights.json": b"{"}}}, "damaged"),
        (lambda b: {"box": {"saved events": {"1": b"seats = 99"}}}, "saved event in that backup"),
        (lambda b: {"box": {"trophies": {}}}, "newer tablectl"),
    ],
)
def test_any_bad_part_is_refused_as_the_file_is_read(club, spoil, said):
    found = backup.decode(saved(club))
    with pytest.raises(SetupError, match=said):
        backup.decode(backup.encode(replace(found, **spoil(found))))


def test_the_first_releases_nights_travel_whole(box, tmp_path):
    (tmp_path / "club").mkdir()
    for number, kind in enumerate(("cash", "tournament", "blackjack")):
        sample = SAMPLES / f"journal-{kind}-v1.sqlite"
        (tmp_path / f"club/journal-2026-01-0{number + 1}-230000.sqlite").write_bytes(sample.read_bytes())
    club, spare = box("club").night("club", "track bets"), box("spare")
    assert restore(spare, saved(club)) == " Added: 3 past nights."
    before, after = ([every_report(e) for e in listed(game) if not e.is_tonight] for game in (club, spare))
    assert before == after
