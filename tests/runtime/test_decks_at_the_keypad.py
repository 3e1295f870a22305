"""Decks from the keypad alone: edges on mock pins, and bytes from a simulated reader."""

import random
from contextlib import ExitStack
from pathlib import Path

import pytest
from msgspec.structs import replace

from tablectl.files.deck_file import load_deck
from tablectl.files.script import parse_line
from tablectl.files.table_settings import load_table_settings
from tablectl.files.table_settings_writer import write_settings
from tablectl.model.commands import CloseHand
from tablectl.model.keys import Key
from tablectl.model.refusal import Refusal
from tablectl.runtime.box import TableBox
from tablectl.runtime.decks.live_decks import LiveDecks
from tablectl.runtime.decks.pack import NEW_PACK, spoken
from tablectl.runtime.session import Session
from tablectl.sim.bench import Bench
from tablectl.sim.clock import SimClock
from tablectl.sim.stepper import Stepper
from tests.support.live import SEATED
from tests.support.pixels import drawn, wording

HOLES = ("Tc", "9h", "Kh", "8h", "Qd", "Kd")
TASKS = ("1 DRAW CALL", "2", "3 1")


class Table:
    def __init__(self, folder, stack, build="line", house="standard", *, enrolled=True, packs=1):
        self.clock, self.config = SimClock(), folder / "table.toml"
        self.bench = bench = stack.enter_context(Bench(1, self.clock, build, packs=packs))
        bench.tags["spare"] = "04FFFF11223344"
        settings = write_settings(self.config, replace(bench.settings, decks=bench.settings.decks * enrolled))
        self.session = stack.enter_context(Session(folder / "data"))
        self.box = TableBox(self.session, settings, self.clock, random.Random(0), house, config=self.config)
        self.stepper = stack.enter_context(Stepper(bench, self.box.take))
        self.presses = self.scans = 0

    @property
    def scene(self):
        return self.box.take(None).scene

    @property
    def pad(self):
        return self.scene.pad

    @property
    def decks(self):
        return [load_deck(Path(path)) for path in load_table_settings(self.config).decks]

    def do(self, *lines):
        for line in lines:
            self.box.submit(parse_line(line))
        return self

    def keys(self, words):
        for word in words.split():
            self.stepper.press(Key(word))
            self.presses += 1
        return self

    def scan(self, *cards):
        for card in cards:
            self.stepper.scan(card)
            self.stepper.jump(0.3)
            self.box.take(None)
            self.scans += 1
        return self

    def deal(self, holes=HOLES):
        self.keys("DEAL").scan(*holes)
        assert (self.pad.error, self.scene.view.table.phase) == ("", "betting")
        return self


@pytest.fixture
def make(tmp_path):
    with ExitStack() as stack:
        yield lambda *arguments, **options: Table(tmp_path, stack, *arguments, **options)


@pytest.fixture
def table(make):
    return make().do(*SEATED)


@pytest.mark.parametrize("build", ["line", "starter", "full"])
def test_a_deck_enrolled_at_the_keypad_is_dealt_at_once(make, build):
    table = make(build, enrolled=False).do(*SEATED).keys("MENU CARD 3 1")
    for card in NEW_PACK:
        assert table.pad.title == f"Scan the {spoken(card)}"
        table.scan(card)
    table.keys("OK").deal()
    (deck,) = table.decks
    assert {each.card: each.tag for each in deck.cards} == {card: table.bench.tags[card] for card in NEW_PACK}
    assert table.session.night.table.state.hand.cards.deck == deck.name == "Deck 1"


def test_slips_in_enrolling_are_put_right_and_it_can_be_carried_on(make):
    table = make(house=None, enrolled=False).keys("CARD 3 2").scan("As", "3s").keys("UNDO").scan("As")
    assert "already the ace of spades" in table.pad.error
    table.stepper.scan("2s")
    table.scan("3s")
    assert "2 tags at once" in table.pad.error
    table.scan("2s").keys("1").scan("4s").keys("OK")
    assert "3 of 53" in table.pad.text
    assert table.keys("OK CARD 5").pad.title == "Scan the 5 of spades"
    assert [(each.card, each.tag) for each in table.decks[0].cards] == [
        (card, table.bench.tags[card]) for card in ("As", "2s", "4s")
    ]


def test_a_scan_wakes_the_box_as_soon_as_no_second_tag_can_follow(table):
    table.keys("MENU CARD 2").stepper.scan("As")
    assert table.box.take(None).until_next_second(table.clock()) == pytest.approx(0.2)


def test_a_lost_card_is_replaced_between_hands_in_seven_presses_and_one_scan(table):
    table.deal().keys("FOLD FOLD")
    table.presses = table.scans = 0
    table.keys("MENU CARD 1 DRAW CALL OK").scan("spare").keys("OK")
    assert (table.presses, table.scans) == (7, 1)
    assert "none of this table's decks" in table.keys("DEAL").scan("Qh").pad.error
    table.scan("spare", *HOLES[1:])
    assert table.session.night.table.state.hand.cards.tags["Qh"] == table.bench.tags["spare"]


def test_verifying_finds_the_lost_card_and_offers_to_replace_it(table):
    table.keys("MENU CARD 2").scan(*(card for card in NEW_PACK if card != "7d")).keys("OK")
    assert "Missing (1): 7 of diamonds" in table.pad.text
    table.keys("1").scan("spare").keys("OK")
    assert table.box.setup.tags._decks.find(table.bench.tags["spare"]) == ("bench", "7d")


def test_two_cards_enrolled_in_each_others_place_are_exchanged(table):
    tags = table.bench.tags
    tags["Qh"], tags["Jh"] = tags["Jh"], tags["Qh"]
    assert "already the jack of hearts" in table.keys("MENU CARD 1 DRAW CALL").scan("Qh").pad.error
    table.keys("2 OK")
    assert all(tags[each.card] == each.tag for each in table.decks[0].cards)


def test_a_task_shows_over_an_open_menu_and_an_old_error(table):
    table.keys("MENU")
    LiveDecks(table.box.runner, table.box.setup).verify("bench")
    assert table.pad.title == "Scan each card, in any order"
    pad = table.keys("DEAL").scan("As").pad
    assert (pad.error, pad.entry) == ("", "Counted the ace of spades.")


def test_a_shoe_loses_only_the_copy_that_was_not_found(make):
    table = make(packs=2).do(*SEATED).keys("MENU CARD 1 DRAW CALL 1").scan("Qh2", "spare").keys("OK")
    tags = {each.tag for each in table.decks[0].cards if each.card == "Qh"}
    assert tags == {table.bench.tags["Qh2"], table.bench.tags["spare"]}


def test_a_removed_deck_is_no_longer_known_but_its_file_stays(table):
    table.keys("MENU CARD 4 OK")
    assert table.decks == []
    assert Path(table.bench.settings.decks[0]).exists()
    assert "none of this table's decks" in table.keys("DEAL").scan("As").pad.error


@pytest.mark.parametrize("tracking", ["cards", "bets"])
def test_nothing_begins_in_a_hand(table, tracking):
    table.do(f"track {tracking}", "hand").keys("MENU CARD")
    assert "A hand is in play" in table.pad.error
    with pytest.raises(Refusal, match="A hand is in play"):
        table.box.submit(CloseHand())


@pytest.mark.parametrize("task", TASKS)
def test_a_hand_that_begins_while_the_menu_is_open_is_not_named(table, task):
    *first, last = task.split()
    table.keys(" ".join(["MENU CARD", *first])).do("hand", f"card {' '.join(HOLES)}").keys(last)
    assert "A hand is in play" in table.pad.error
    assert table.box.setup.running is None


@pytest.mark.parametrize("lines", [("hand", "abandon"), ("track button",), ("track clock",)])
def test_it_asks_first_where_a_hand_may_be_in_play_without_the_box(table, lines):
    table.deal().keys("FOLD FOLD").do(*lines).box.submit(CloseHand())
    table.keys("MENU CARD 2").scan("Kd")
    assert "nobody holds any" in table.pad.text
    assert table.box.setup.running is None
    table.stepper.jump(31)
    table.keys("OK").scan("Kd")
    assert "king of diamonds" in wording(drawn(table.scene, "dealer"))


@pytest.mark.parametrize("task", TASKS)
def test_a_hand_is_either_open_to_undo_or_open_to_naming_but_never_both(table, task):
    table.deal().keys(f"FOLD FOLD MENU CARD {task}")
    assert "UNDO will no longer" in table.pad.text
    table.scan("Kd")
    assert "king of diamonds" not in wording(drawn(table.scene, "dealer"))
    assert table.keys("UNDO UNDO").scene.view.table.in_hand
    # That scan counts as the start of a deal until it is dropped.
    table.stepper.jump(31)

    table.keys(f"FOLD MENU CARD {task} OK").scan("Kd")
    assert "king of diamonds" in wording(drawn(table.scene, "dealer"))
    table.keys("CLR UNDO")
    assert "nothing left to undo" in table.pad.error
    assert not table.scene.view.table.in_hand


@pytest.mark.parametrize("task", TASKS)
def test_a_hand_begun_from_elsewhere_ends_the_task_and_its_waiting_scan(table, task):
    before = table.decks
    table.keys(f"MENU CARD {task}").stepper.scan("As")
    table.do("hand").scan(*HOLES)
    assert table.scene.view.table.phase == "betting"
    assert " of " not in f"{table.pad.title} {table.pad.entry} {table.pad.error}"
    assert table.decks == before


def test_the_last_hand_of_a_finished_night_is_closed_too(table):
    table.deal().keys("FOLD FOLD").do("out 1", "out 2", "finish")
    assert table.scene.view.event.finished
    assert table.keys("MENU CARD 2 OK").pad.title == "Scan each card, in any order"


def test_a_blackjack_shoe_must_be_shuffled_once_its_cards_may_have_been_seen(make):
    table = make(house="blackjack").do("seat 1 Ann", "seat 2 Bob", "hand", "bet 200", "bet 200")
    table.do("card Th Tc 9d Ts Td Qd")
    assert "A hand is in play" in table.keys("MENU CARD").pad.error
    table.do("stand", "stand", "show", "pay").keys("MENU CARD 2")
    assert "must be shuffled" in table.pad.text
    table.keys("OK OK OK UNDO")
    assert table.session.night.table.state.contest.shoe.burn_due


def test_a_task_keeps_keys_from_play_and_lets_go_when_forgotten(table):
    assert "OK goes back to play" in table.keys("MENU CARD 2 DEAL").pad.error
    table.stepper.jump(301)
    assert not table.pad.title
    table.deal()
