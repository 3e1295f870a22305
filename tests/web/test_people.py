"""The register and erasure, through the desk."""

import os
import re
import shutil
import stat
import zlib
from base64 import b64decode
from pathlib import Path

import msgspec
import pytest

from tablectl.files import people
from tablectl.model.commands import Desk, Force, Register, Rename, Unregister, Warn
from tablectl.model.players import player_id
from tablectl.rules.night import public_view
from tablectl.runtime.session import Session
from tablectl.runtime.spare import take_from_stick
from tablectl.storage import club_wall, erasing, stored_night
from tablectl.storage.journal import Journal, files, mirror
from tablectl.storage.nights import all_nights
from tablectl.storage.register import Known
from tests.support.samples import SAMPLES, unpack
from tests.support.web import serving

ZOFIA = "Zofia Wałęsa"
SECRETS = ("zofia", "wałęsa", "walensa", "sophie", "zuzu", "555 0142", "5550142", "owes the bar")


def play(served, *names, finish=True):
    served.do("house league", "track clock", *(Desk(Register(name)) for name in names))
    served.do(*(f'seat {seat} "{name}"' for seat, name in enumerate(names, 1)), "start")
    served.do(*(f'out "{name}"' for name in reversed(names[1:]) if finish), *["finish"] * finish)


def post(desk, path, **form):
    reply = desk.post(path, data=form)
    assert reply.status_code == 200, reply.text
    return reply.json()


def at(served, name):
    return f"/desk/people/{Known(served.data).register.id_of(name)}"


def at_door(desk, typed):
    return re.findall(
        'data-name="(.*?)"', desk.get("/desk/people/find", params={"for": "door", "find": typed}).text
    )


def leaks(folder, secrets=SECRETS):
    found = {
        path.name: path.read_bytes().decode(errors="ignore").lower()
        for path in folder.rglob("*")
        if path.is_file()
    }
    return [(name, secret) for name, text in found.items() for secret in secrets if secret.lower() in text]


def places(folder):
    return [[(p.name, p.place, p.points) for p in each.result.places] for each in all_nights(folder).listed]


def restore(desk, backup):
    reply = desk.post("/desk/restore", files={"backup": ("backup.json", backup)})
    assert reply.status_code == 200, reply.text


def club(served):
    """Zofia has two spellings, a corrected name, a nickname, a phone and notes, and is in tonight's hand."""
    desk = served.client("director")
    play(served, "Bob", "Sophie Walensa", "Cy")
    served.do("house standard", "track bets", Desk(Register("Zofia Walensa", phone="555 0142")))
    served.do(
        Desk(Rename("Zofia Walensa", ZOFIA)),
        Desk(Register("Bob", phone="555 0199", bought_by=ZOFIA), by="Zuzu"),
    )
    served.do(f'seat 1 "{ZOFIA}"', "seat 2 Bob", "button 1", "start", "hand", "fold")
    served.do(Desk(Warn("Bob", "rude to ZOFIA WAŁĘSA, ring zuzu on 5550142")))
    play(served, ZOFIA, "Bob", "Cy")
    served.do(
        "house standard", "track bets", f'seat 1 "{ZOFIA}"', "seat 2 Bob", "seat 3 Cy", "button 3", "start"
    )
    served.do("hand", "fold", "fold", "hand", "call")
    post(
        desk, at(served, ZOFIA) + "/edit", name=ZOFIA, nickname="Zuzu", phone="555 0142", notes="Owes the bar"
    )
    post(desk, at(served, ZOFIA) + "/merge", other=at(served, "Sophie Walensa").split("/")[-1])
    return desk


def erase(served, desk, name=ZOFIA):
    return re.search("“(.*)”", post(desk, at(served, name) + "/erase", word="erase")["echo"])[1]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("lu", "Łukasz Bąk"), ("ŁU", "Łukasz Bąk"), ("ba lu", "Łukasz Bąk"), ("so", "Søren Groß"),
        ("soe", "Søren Groß"), ("gross", "Søren Groß"), ("iv", "Иван"), ("ив", "Иван"), ("on", "Pat O’Neil"),
    ],
)  # fmt: skip
def test_a_few_letters_find_a_regular_whatever_the_accents(served, typed, name):
    play(served, "Łukasz Bąk", "Søren Groß", "Иван", "Pat O’Neil", "Player 5")
    served.do("house standard")
    assert at_door(served.client("director"), typed) == [name]


def test_the_register_follows_the_nights_and_keeps_no_mistake(served):
    served.do(
        "house standard",
        Desk(Register("Anm", phone="555 0142")),
        Desk(Rename("Anm", "Ann")),
        'seat 2 "Player 2"',
    )
    assert [(each.name, each.phone) for each in Known(served.data).find("")] == [("Ann", "555 0142")]


def test_it_is_built_from_a_version_1_box(tmp_path):
    known = Known(unpack(SAMPLES / "v1" / "league-season.tar.xz", tmp_path / "data"))
    played = {name for night in places(known.folder) for name, *_ in night}
    assert played and played <= {each.name for each in known.find("")}


def test_the_sample_opens_whole(tmp_path):
    shutil.copy(SAMPLES / "people-v1.json", tmp_path / people.NAME)
    register = people.read(tmp_path)
    assert (
        register.who("night-1", "lucy bak")
        == register.who("night-1", "Lucja")
        == ("a1a1a1a1a1a1", "Łucja Bąk")
    )
    assert register.who("night-7", "Lucja").name == "Lucja (2)"
    assert Known(tmp_path).get("a1a1a1a1a1a1")[3:6] == ("Lu", "555 0142", "Deals on Fridays")
    assert register.erasures[0].stand_in("name Bob Ray") == "Erased player 4711"


def test_two_people_share_a_name_on_one_night(served):
    desk = served.client("director")
    play(served, "Ann Lee", "Bob")
    assert desk.post("/desk/people/add", data={"name": "ann lee"}).json()["question"]
    post(desk, "/desk/people/add", name="Ann Lee", nickname="Red", sure="yes")
    assert at_door(desk, "Ann Lee") == ["Ann Lee", "Ann Lee (Red)", "Ann Lee (2)"]
    play(served, "Ann Lee", "Ann Lee (Red)")
    assert [(each.name, len(each.visits)) for each in Known(served.data).find("ann")] == [
        ("Ann Lee", 2),
        ("Ann Lee", 1),
    ]


def test_a_merge_and_an_unmerge_lose_nothing(served):
    desk = served.client("director")
    play(served, "Jon", "Bob")
    play(served, "John", "Bob")
    post(desk, at(served, "Jon") + "/edit", name="Jon", nickname="JJ", phone="555 0101", notes="Left-handed")
    before, jon = Known(served.data).regulars, at(served, "Jon").split("/")[-1]
    assert jon in desk.get(at(served, "John")).text
    post(desk, at(served, "John") + "/merge", other=jon)
    assert [(each.name, each.phone, len(each.visits)) for each in Known(served.data).find("jon")] == [
        ("John", "555 0101", 2)
    ]
    assert desk.post(at(served, "Bob") + "/merge", data={"other": jon}).json()["question"]
    post(desk, at(served, "John") + "/unmerge", other=jon)
    assert Known(served.data).regulars == before
    assert stat.S_IMODE((served.data / people.NAME).stat().st_mode) == 0o600


def test_the_backup_carries_the_register(served, tmp_path):
    backup = club(served).get("/desk/backup").content
    with serving(tmp_path / "spare") as spare:
        restore(spare.client("director"), backup)
        assert Known(spare.data).regulars == Known(served.data).regulars


def test_only_the_director_sees_phones_and_notes(served):
    club(served)
    for path in ("/", "/clock", "/dealer/1", "/desk/people", "/desk/people/find?find=zo", at(served, ZOFIA)):
        assert not re.search("555 0142|Owes", served.client(1).get(path).text)


def test_an_erasure_leaves_no_byte_and_changes_no_result(served):
    desk = club(served)
    before, table = places(served.data), public_view(served.night).table
    assert {secret for _, secret in leaks(served.data)} == set(SECRETS)
    stand_in = erase(served, desk)
    assert leaks(served.data, (*SECRETS, player_id(ZOFIA, {}), player_id("Zofia Walensa", {}))) == []
    assert leaks(served.data, ["555 0199"])
    assert [[p[1:] for p in night] for night in places(served.data)] == [
        [p[1:] for p in night] for night in before
    ]
    assert [len(each.visits) for each in Known(served.data).regulars.values() if each.name == stand_in] == [4]
    assert [seat.stack for seat in public_view(served.night).table.seats] == [
        seat.stack for seat in table.seats
    ]
    served.do("undo", "fold", "fold")
    backup = desk.get("/desk/backup").json()["backup"]
    inside = [zlib.decompress(b64decode(each)) for each in backup["past"]]
    inside += [b64decode(each) for kind in backup["box"].values() for each in kind.values()]
    text = (
        b"".join([msgspec.json.encode(backup["night"]), msgspec.json.encode(backup["log"]), *inside])
        .decode()
        .lower()
    )
    assert [each for each in SECRETS if each in text] == []
    for night in all_nights(served.data).listed[:-1]:
        assert desk.get(f"/desk/past/{night.key}/reports/all").status_code == 200


def test_an_erasure_spares_others_of_that_name_or_phone(served):
    desk = served.client("director")
    play(served, "Ann", "Bob")
    served.do(
        "house league", *(Desk(Register(name, phone="555 0142")) for name in ("Ann", "Ann Lee", "Joanna"))
    )
    post(desk, at(served, "Ann") + "/split", night=Known(served.data).rosters[0].night)
    stand_in = erase(served, desk, "Ann")
    assert [each.phones for each in Known(served.data).rosters] == [
        {"Ann": "", "Bob": ""},
        {stand_in: "", "Ann Lee": "555 0142", "Joanna": "555 0142"},
    ]


def test_an_erasure_in_mid_hand_keeps_the_hidden_cards_through_a_restart(tmp_path):
    with serving(tmp_path) as served:
        served.do("house standard", "track cards", "seat 1 JD", "seat 2 Jack", "button 1", "start", "hand")
        served.do("card Jd Js 2c Jh")
        erase(served, served.client("director"), "JD")
        erase(served, served.client("director"), "Jack")
        hand = served.night.table.state.hand
    with Session(tmp_path) as session:
        assert session.night.table.state.hand == hand
    assert all(card.encode() in msgspec.json.encode(hand) for card in ("Jd", "Js", "Jh"))


def test_an_erasure_spares_a_longer_name_that_only_the_log_has(served):
    served.do("house standard", Desk(Register("Ann")), Desk(Register("Ann Lee")), Desk(Unregister("Ann Lee")))
    stand_in = erase(served, served.client("director"), "Ann")
    assert leaks(served.data, ["Ann Lee"])
    assert not leaks(served.data, [f"{stand_in} Lee"])


@pytest.mark.parametrize("name", ["out", "Jd", "clock", "Table", "7", "ante", "🙂", 'A "B" \\1'])
def test_a_name_that_the_program_also_uses_can_be_erased(served, name):
    served.do("house standard", Desk(Register(name)), Desk(Register("Bob")))
    desk = served.client("director")
    post(desk, "/desk/do/check-in-everyone")
    stand_in = erase(served, desk, name)
    assert sorted(seat.name for seat in public_view(served.night).table.seats) == ["Bob", stand_in]
    assert desk.get("/desk/reports/all").status_code == 200


def test_an_older_backup_does_not_bring_them_back(served):
    desk = club(served)
    old = desk.get("/desk/backup").content
    erase(served, desk)
    for night in all_nights(served.data).listed[:2]:
        post(desk, f"/desk/nights/{night.key}/delete", word="delete")
    restore(desk, old)
    assert leaks(served.data) == []
    assert len(Known(served.data).rosters) == 4
    assert len(all_nights(served.data).listed) == 5


def test_a_newer_backup_erases_them_from_a_spare_box(served, tmp_path):
    desk = club(served)
    with serving(tmp_path / "spare") as spare:
        restore(spare.client("director"), desk.get("/desk/backup").content)
        erase(served, desk)
        restore(spare.client("director"), desk.get("/desk/backup").content)
        assert leaks(spare.data) == []


def test_someone_of_that_name_may_play_later(served):
    desk = club(served)
    erase(served, desk)
    play(served, ZOFIA, "Bob")
    restore(desk, desk.get("/desk/backup").content)
    assert [len(each.visits) for each in Known(served.data).find("zofia")] == [1]


@pytest.fixture
def played(tmp_path):
    with serving(tmp_path / "data") as served:
        club(served)
    return served.data


def begin(data, name=ZOFIA):
    known = Known(data)
    return erasing.begin(known, known.register.id_of(name))


def test_a_power_cut_at_any_write_is_made_good_at_the_next_start(played, tmp_path, monkeypatch):
    begin(played)
    rename, cuts = Path.replace, []

    def copying_first(path, target):
        cuts.append(shutil.copytree(played, tmp_path / f"cut-{len(cuts)}"))
        return rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", copying_first)
        Session(played).close()
    assert len(cuts) == 5
    for folder in cuts:
        Session(folder).close()
        assert (leaks(folder), places(folder)) == ([], places(played))


def test_the_stick_loses_them_and_an_old_stick_does_not_bring_them_back(played, tmp_path, monkeypatch):
    monkeypatch.setattr(mirror, "absence", lambda *_: "")
    (stick := tmp_path / "stick").mkdir()
    Session(played, stick=stick).close()
    old = shutil.copytree(stick, tmp_path / "old")
    assert leaks(stick)
    begin(played)
    with Session(played, stick=stick) as session:
        pass
    assert (session.not_mirroring, leaks(stick), places(stick / mirror.FOLDER)) == ("", [], places(played))
    take_from_stick(old, played)
    Session(played).close()
    assert leaks(played) == []


def test_a_spare_box_gets_the_register_and_the_wall_from_the_stick(played, tmp_path, monkeypatch):
    monkeypatch.setattr(mirror, "absence", lambda *_: "")
    (stick := tmp_path / "stick").mkdir()
    for picture in b"old logo", b"new logo":
        wall = club_wall.ClubWall(logo=club_wall.name_for(picture, ".png"))
        club_wall.change(played, lambda _, wall=wall: wall, {wall.logo: picture})
        begin(played, "Cy" if picture == b"old logo" else "Bob")
        Session(played, stick=stick).close()
    take_from_stick(stick, spare := tmp_path / "spare")
    assert people.read(spare).people == people.read(played).people
    assert leaks(spare, ["owes the bar"])
    assert club_wall.for_backup(spare) == club_wall.for_backup(played) != {}
    assert not leaks(stick, ["old logo"])


def test_an_erasure_spares_the_word_that_a_name_also_is(served):
    served.do("house standard", Desk(Register("Will")), Desk(Register("Bob"), by="will"))
    served.do("seat 1 Will", "seat 2 Bob", Desk(Warn("Bob", "he will not pay Will")))
    stand_in = erase(served, served.client("director"), "Will")
    assert leaks(served.data, [f"he will not pay {stand_in}"])
    assert not leaks(served.data, ["pay will", '"will"'])


def test_a_night_that_cannot_be_read_is_named(served):
    desk = club(served)
    damaged = Journal.archives(served.data)[0]
    os.truncate(damaged, files.PAGE_SIZE + 1)
    assert "except" in post(desk, at(served, ZOFIA) + "/erase", word="ERASE")["echo"]
    assert damaged.name in desk.get("/desk/people").text
    damaged.unlink()
    post(desk, "/desk/people/finish-erasing")
    assert damaged.name not in desk.get("/desk/people").text


@pytest.mark.parametrize(
    "sample",
    ["blackjack-grand-final", "dealers-choice-finished", "room-floor", "charity-in-transit", "club-mid-hand"],
)
def test_a_player_of_a_version_1_night_is_erased(tmp_path, sample):
    data = unpack(SAMPLES / "v1" / f"{sample}.tar.xz", tmp_path / "data")
    (data / "backup.json").unlink(missing_ok=True)
    name = Known(data).find("")[0].name
    stand_in = begin(data, name)
    Session(data).close()
    assert people.read(data).erasures[0].done and not people.read(data).erasures[0].unread
    for path in (*Journal.archives(data), data / files.NAME):
        journal = Journal.read_file(path)
        night = stored_night.decode(journal.parts(), "")
        text = b"".join(
            [msgspec.json.encode(night), *(each.command + each.events for each in journal.entries())]
        )
        assert not re.search(rf"\b{name}\b", text.decode())
    assert stand_in.encode() in text


def test_a_receipt_shows_the_seat_and_what_was_paid(served):
    desk = served.client("director")
    served.do("house charity", Force(Register("Ann", phone="555 0142"), "director"), "seat 4 Ann")
    text = " ".join(re.sub("<.*?>", " ", desk.get("/desk/players/1/slip").text).split())
    assert "Ann Table 1 Seat 4 Ticket 1" in text and "555" not in text
    assert re.search(r"Paid \D(\d+)", text)[1] == str(served.night.house.prizes.entry // 100)
