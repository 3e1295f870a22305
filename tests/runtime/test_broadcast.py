"""What the delayed overlay is given, and when. The web pages' bytes are in tests/web/test_broadcast.py."""

import gc
import random

import pytest

from tablectl.files.house_file import load_house
from tablectl.files.script import parse_line
from tablectl.files.table_settings import TableSettings
from tablectl.model.commands import Desk, Force, SetTime
from tablectl.model.refusal import Refusal
from tablectl.runtime.box import TableBox
from tablectl.runtime.broadcast import recording
from tablectl.runtime.broadcast.deal import Deal
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.odds import odds
from tablectl.runtime.session import Session
from tablectl.sim.clock import SimClock
from tests.support.live import seat_three
from tests.support.pixels import drawn, wording
from tests.support.room import Hall

SEATS = ("track cards", "seat 1 Ann", "seat 2 Bob", "seat 3 Cy", "button 3", "start")
DEAL = "card As Kd 2c Ah Kc 7d"
HOLE = {1: ("As", "Ah"), 2: ("Kd", "Kc"), 3: ("2c", "7d")}


class Studio:
    def __init__(self, data, house="standard", seats=SEATS):
        self.data, self.clock = data, SimClock()
        self._start()
        self.runner.open_house(load_house(house))
        self.do(*seats)

    def _start(self):
        self.runner = NightRunner(Session(self.data), self.clock, random.Random(0))
        self.broadcasts = self.runner.broadcasts

    def restart(self):
        self.close()
        self._start()
        self.broadcasts.follow()

    def close(self):
        self.broadcasts.close()
        self.runner.session.close()

    def do(self, *lines):
        """A second apart."""
        for line in lines:
            self.wait(1)
            self.runner.submit(parse_line(line) if isinstance(line, str) else line)
            self.broadcasts.follow()

    def wait(self, seconds):
        """Returns what is shown at each second."""
        shown = []
        for _ in range(seconds):
            self.clock.advance(1)
            self.runner.keep_time(idle=False)
            self.broadcasts.follow()
            shown += (self.broadcasts.shown(1) or ())[:1]
        return shown

    def cards(self, seconds=200):
        return cards_in(self.wait(seconds))


def cards_in(shown):
    return {card for each in shown for cards in each.hole.values() for card in cards} - {"??"}


ALL = {card for cards in HOLE.values() for card in cards}


@pytest.fixture
def studio(tmp_path):
    made = []

    def make(*options, minutes=2):
        made.append(Studio(tmp_path / str(len(made)), *options))
        if minutes:
            made[-1].broadcasts.start(1, minutes)
        return made[-1]

    yield make
    for each in made:
        each.close()


def test_a_hand_is_replayed_after_the_delay_with_its_cards_and_odds_and_then_forgotten(studio):
    s = studio()
    s.do("hand", DEAL, "fold", "fold", "hand")
    assert s.wait(114) == []
    waiting, begun, dealt, folded, paid, _ = s.wait(6)
    assert (waiting.hole, cards_in([begun]), dealt.hole, paid.hole) == ({}, set(), HOLE, {})
    assert folded.hole == {1: HOLE[1], 2: HOLE[2]}
    assert "2c" not in folded.race.unseen
    assert odds(folded.race).shares[1] == pytest.approx(0.81, abs=0.03)
    gc.collect()
    assert not any(isinstance(each, Deal) and each.closed for each in gc.get_objects())


def test_a_hand_has_backs_and_no_odds_until_no_undo_can_reopen_it(studio):
    s = studio(minutes=2)
    s.do("hand", DEAL)
    first = s.wait(150)
    s.do("fold", "fold")
    first += s.wait(30)
    s.do("undo")
    first += s.wait(30)
    s.do("fold")
    first += s.wait(30)
    assert first[-1].view.table.in_hand
    assert not any(each.hole or each.race for each in first)
    s.do("hand")
    assert s.wait(1)[0].hole == HOLE


@pytest.mark.parametrize(
    "play",
    [
        ("misdeal", "hand"),
        ("abandon", "stack 1 1000", "stack 2 1000", "stack 3 1000", "hand"),
        ("fold", "card 9h", "fold", "hand"),
    ],
    ids=["misdeal", "abandoned", "a stray scan"],
)
def test_cards_that_may_be_wrong_or_still_in_play_are_never_shown(studio, play):
    s = studio()
    s.do("hand", DEAL, *play)
    assert s.cards() == set()


def test_a_redeal_shows_its_own_cards_alone(studio):
    s = studio()
    s.do("hand", "card 3s 3h 4s 4h 5s 5h", "misdeal", "hand", DEAL, "fold", "fold", "hand")
    shown = s.wait(130)
    assert cards_in(shown) == ALL
    assert sum(each.hole == HOLE for each in shown) == 1


def test_a_scan_that_was_taken_back_is_never_shown(studio):
    s = studio()
    s.do("hand", "card As Kd 2c Ah Kc 9s", "unscan", "card 7d", "fold", "fold", "hand")
    assert s.cards() == ALL


def test_a_hand_that_is_keyed_over_its_scans_puts_every_hand_in_doubt(studio):
    s = studio()
    s.do(
        "hand",
        DEAL,
        "fold",
        "allin",
        "call",
        "card 3h 4h 9s Jc 3d Qd 3c 8s",
        "show 1 6c 6d",
        "winner 1",
        "hand",
    )
    assert s.cards() == set()


@pytest.mark.parametrize("before", [(), ("fold", "fold")])
def test_no_undo_puts_an_earlier_hand_under_broadcast_or_takes_the_notice_away(studio, before):
    s = studio(minutes=0)
    s.do("hand", DEAL, *before)
    assert not s.broadcasts.notice(1)
    s.broadcasts.start(1, 2)
    s.do(*("undo", "undo") * bool(before), "fold", "fold", "hand", "undo")
    assert "2 min" in s.broadcasts.notice(1)
    s.do("hand", "card 3s 3h 4s 4h 5s 5h", "fold", "fold", "hand")
    assert s.cards() == {"3s", "3h", "4s", "4h", "5s", "5h"}


def test_a_deal_that_had_begun_at_the_switch_is_not_recorded(studio):
    s = studio(minutes=0)
    s.do("lead cards", "card As Kd")
    s.broadcasts.start(1, 2)
    s.do("card 2c Ah Kc 7d", "fold", "fold", "card 3s 3h 4s 4h 5s 5h", "fold", "fold", "hand")
    assert s.cards() == {"3s", "3h", "4s", "4h", "5s", "5h"}


def test_a_shorter_delay_or_a_new_time_releases_nothing_early_and_a_longer_applies_at_once(studio):
    s = studio(minutes=4)
    s.do("hand", DEAL, "fold", "fold", "hand")
    s.broadcasts.start(1, 2)
    s.do(Desk(SetTime(23 * 3600_000)))
    assert s.wait(233) == []
    assert s.wait(1)
    s.broadcasts.start(1, 5)
    assert s.wait(59) == []
    assert s.cards(10) == ALL


@pytest.mark.parametrize("minutes", [0, 1, 61, -5])
def test_the_delay_has_limits(studio, minutes):
    with pytest.raises(Refusal, match="2 to 60"):
        studio(minutes=minutes or None).broadcasts.start(1, minutes)


def test_a_restart_keeps_the_switch_and_the_address_but_no_card(studio):
    s = studio()
    key = s.broadcasts.switches[1].key
    s.do("hand", "card 3s 3h 4s 4h 5s 5h", "fold", "fold", "hand", DEAL)
    s.restart()
    assert (s.broadcasts.is_on(1), s.broadcasts.table_at(key)) == (True, 1)
    s.do("fold", "fold", "hand")
    assert s.wait(116) == []
    assert s.cards() == set()
    assert (s.data / "broadcast.json").stat().st_mode & 0o077 == 0
    assert [path.name for path in s.data.glob("*.*") if key.encode() in path.read_bytes()] == [
        "broadcast.json"
    ]


def test_stopping_shows_the_closed_hands_and_never_the_open_one(studio):
    s = studio()
    s.do("hand", DEAL, "fold", "fold", "hand", "card 3s 3h 4s 4h 5s 5h")
    s.broadcasts.stop(1)
    assert not s.broadcasts.notice(1)
    s.broadcasts.start(1, 2)
    s.do("fold", "fold", "hand")
    s.broadcasts.stop(1)
    assert s.cards() == ALL
    assert s.broadcasts.shown(1) is None


def test_the_next_night_closes_the_last_hand_and_is_not_broadcast(studio):
    s = studio()
    s.do("hand", DEAL, "fold", "fold")
    s.runner.open_house(load_house("standard"))
    s.do(*SEATS, "hand", "card 3s 3h 4s 4h 5s 5h", "fold", "fold", "hand")
    assert (s.broadcasts.is_on(1), s.cards()) == (False, ALL)


def test_the_nights_last_hand_is_closed_before_its_cards_go_out(studio):
    s = studio()
    s.do(
        "hand",
        DEAL,
        "allin",
        "call",
        "call",
        "card 3h 4h 9s Jc 3d Qd 3c 8s",
        "show 1",
        "show 2",
        "show 3",
    )
    s.do("pay")
    assert s.runner.session.view().event.finished
    s.wait(60)
    assert s.runner.session.night.table.steps
    assert s.cards() == ALL
    assert not s.runner.session.night.table.steps


def test_stud_shows_the_down_cards(studio):
    s = studio("home", ("track cards", "seat 1 Ann 50", "seat 2 Bob 50", "button 2"))
    s.do(Force(parse_line("hand stud"), "director", ""), "card As Kd Ah Kc 2c 9d", "call", "fold")
    s.broadcasts.close_hand(1)
    race = next(each.race for each in s.wait(130) if each.race)
    assert race.hands == ((1, ("As", "Ah", "2c")), (2, ("Kd", "Kc", "9d")))


@pytest.mark.parametrize(
    ("play", "turned"),
    [(("stand", "show", "pay"), True), (("abandon", "stack 1 5000", "stack 2 5000"), False)],
)
def test_blackjack_shows_only_a_hole_card_that_was_turned_since_the_shoe_goes_on(studio, play, turned):
    s = studio("blackjack", ("track cards", "seat 1 Ann", "seat 2 Bob"))
    s.do("hand", "bet 200", "bet 200", "card Th Tc 9d 8s 8c Qd", "stand", *play)
    s.do("hand")
    playing = [each.view.table.board for each in s.wait(140) if each.view.table.phase == "playing"]
    assert set(playing) == {("9d", "Qd") if turned else ("9d",)}


def test_past_the_limit_the_oldest_frames_are_dropped(studio, monkeypatch):
    monkeypatch.setattr(recording, "MOST_FRAMES", 2)
    s = studio()
    s.do("hand", DEAL, "fold", "fold", "hand")
    assert s.wait(118) == []
    assert s.cards() == set()


def test_a_table_with_its_own_box_is_switched_at_the_floor_and_nothing_secret_crosses_the_link(tmp_path):
    hall, heard, shown = Hall(tmp_path), [], []
    hall.pipe.overhear = lambda *message: heard.append(message[1])
    floor, box = hall.floor.runner.broadcasts, hall.box(1).runner.broadcasts
    floor.start(1, 2)
    hall.wait(3)
    key = floor.switches[1].key
    assert (box.is_on(1), box.table_at(key), floor.reports[1].order) == (True, 1, floor.order(1))
    for line in ("button 3", "hand", DEAL, "fold", "fold"):
        hall.key(1, line)
        box.follow()
    floor.close_hand(1)
    hall.wait(3)
    hall.jump(100)
    for _ in range(20):
        hall.wait(1)
        box.follow()
        shown += (box.shown(1) or ())[:1]
    assert cards_in(shown) == ALL
    assert floor.shown(1) is None
    assert not [each for each in (key, *(f'"{card}"' for card in ALL)) if each.encode() in b"".join(heard)]
    floor.stop(1)
    hall.wait(3)
    assert not box.notice(1)
    box.close()
    hall.close()


def test_what_is_shown_after_a_draw_is_never_taken_for_what_was_dealt(studio):
    s = studio("home", ("track cards", "seat 1 Ann 50", "seat 2 Bob 50", "button 2"))
    s.do(
        Force(parse_line("hand draw"), "director", ""), "card As Kd Ah Kc 2c 9d 3c 9h 4d 9s", "call", "check"
    )
    s.do("draw 3", "draw 0", "check", "check", "show 1 As Ah Qs Qh Jd", "show 2", "pay", "hand")
    shown = s.wait(130)
    assert {each.hole[1] for each in shown if 1 in each.hole} == {("??",) * 5, ("As", "Ah", "2c", "3c", "4d")}
    assert not any(each.race for each in shown)


def test_the_wall_and_the_dealers_screen_say_so():
    session = seat_three(Session())
    box = TableBox(session, TableSettings(), SimClock(), random.Random(0))

    def said():
        return ["BROADCAST" in wording(drawn(box.take(None).scene, screen)) for screen in ("wall", "dealer")]

    assert said() == [False, False]
    box.runner.broadcasts.start(1, 10)
    assert said() == [True, True]
    box.runner.broadcasts.close()
