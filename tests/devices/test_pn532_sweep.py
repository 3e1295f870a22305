"""What holds for both readers."""

import pytest

from tablectl.devices.pn532.commands import RANDOM_UID
from tablectl.devices.pn532.sweep import MOST_TAGS
from tests.support.chip_readers import CARDS, acr122u, pn532


@pytest.fixture(params=["pn532", "acr122u"])
def reader(request, tmp_path):
    with pn532(tmp_path) if request.param == "pn532" else acr122u() as reader:
        reader.run(0.1)
        yield reader


def test_a_deck_dealt_quickly_arrives_in_order(reader):
    reader.deal(CARDS, 0.05)
    reader.run(1.1)
    assert reader.arrived == reader.left == CARDS
    assert reader.problems == [None]


def test_stacked_cards_arrive_once_in_order_and_leave_singly(reader):
    stack = ["1ADA7444", *CARDS[:3], "04112233445566778899"]
    for uid in stack:
        reader.field.put(uid)
        reader.run(0.1)
    reader.run(2)
    assert (reader.arrived, reader.left) == (stack, [])
    reader.field.take(stack[2])
    reader.run(1.2)
    assert (reader.arrived, reader.left) == (stack, [stack[2]])


def test_a_sweep_is_capped(reader):
    for uid in CARDS:
        reader.field.put(uid)
    reader.run(1.5)
    assert len(reader.arrived) == MOST_TAGS
    assert reader.problems == [None]


def test_a_bank_card_hides_no_card(reader):
    reader.sim.chip.bank_cards.add("01020304")
    reader.field.put("01020304")
    reader.run(0.1)
    reader.deal(CARDS[:3], 0.1)
    assert reader.arrived == ["01020304", *CARDS[:3]]


def test_a_phone_is_one_tag_whatever_it_calls_itself(reader):
    reader.deal(["08A1B2C3", "08D4E5F6", "08778899"], 0.05)
    assert reader.arrived == [RANDOM_UID]


def test_a_sleeping_chip_is_woken_with_no_fuss(reader):
    reader.deal(CARDS[:1], 0.1)
    reader.sim.sleep()
    reader.deal(CARDS[1:2], 0.3)
    assert reader.arrived == CARDS[:2]
    assert reader.problems == [None]


def test_a_card_that_will_not_halt_does_not_hide_its_partner(reader):
    reader.field.reader_faults.repeat = 1
    for uid in CARDS[:2]:
        reader.field.put(uid)
    reader.run(2)
    assert (sorted(reader.arrived), reader.left) == (sorted(CARDS[:2]), [])


@pytest.mark.parametrize(
    ("kind", "chance"), [("split", 1), ("corrupt", 0.05), ("drop", 0.2), ("repeat", 0.5)]
)
def test_reader_faults_lose_double_and_invent_no_card(reader, kind, chance):
    setattr(reader.field.reader_faults, kind, chance)
    reader.deal(CARDS, 0.4)
    assert reader.arrived == CARDS
    assert reader.problems == [None]


def test_ghosts_come_and_go_around_the_real_cards(reader):
    reader.field.reader_faults.ghost = 0.1
    reader.deal(CARDS, 0.1)
    reader.field.reader_faults.ghost = 0
    reader.run(1.2)
    assert [uid for uid in reader.arrived if uid in CARDS] == CARDS
    assert len(reader.arrived) > len(CARDS)
    assert sorted(reader.left) == sorted(reader.arrived)


def test_nothing_but_garbage_is_one_steady_problem_and_no_card_leaves(reader, monkeypatch):
    reader.field.put(CARDS[0])
    reader.run(0.1)
    with monkeypatch.context() as patch:
        reader_faults = reader.field.reader_faults
        patch.setattr(reader_faults, "pieces", lambda frame: [reader_faults.rng.randbytes(len(frame))])
        reader.run(5)
    reader.run(0.5)
    well, ill, recovered = reader.problems
    assert well is recovered is None
    assert "does not answer" in ill
    assert (reader.arrived, reader.left) == (CARDS[:1], [])


def test_silence_is_reported_until_it_ends(reader, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(reader.sim.chip, "answer", lambda body: None)
        reader.run(5)
    assert len(reader.problems) == 2
    assert "does not answer" in reader.problems[1]
    reader.deal(CARDS[:1], 0.5)
    assert (reader.arrived, reader.problems[2:]) == (CARDS[:1], [None])


@pytest.mark.parametrize("at_boot", [True, False])
def test_an_unplugged_reader_is_named_and_comes_back(reader, at_boot):
    reader.posted.clear()
    if at_boot:
        reader.worker.release()
    reader.sim.unplug()
    reader.run(3)
    (problem,) = reader.problems
    assert "Plug it in" in problem
    reader.sim.plug()
    reader.deal(CARDS[:1], 1.2)
    assert (reader.arrived, reader.problems) == (CARDS[:1], [problem, None])
