import random

import pytest
from pepper_c1 import Command, CommandError, PepperC1, UARTTransport

from tablectl.devices.pepper.codec import LONGEST_FRAME, PepperCodec, frame
from tablectl.devices.pepper.reader import SWAPPED
from tablectl.files.table_settings import PepperSettings
from tablectl.sim.pepper import SimPepper
from tablectl.sim.reader_faults import Field, ReaderFaults
from tests.support.readers import Wired

ROLES = ("seat 1", "seat 2", "off", "seat 4", "board", "muck", "seat 3", "shoe")
CARD, CLASSIC, SLIX = "040E3BD2286B85", "1ADA7444", "E004015012345678"
PLACED = [(CARD, 1), (SLIX, 2), (CLASSIC, 8)]


def wire(tmp_path, placed=PLACED, roles=ROLES, kind=SimPepper, **reader_faults):
    field = Field(ReaderFaults(**reader_faults))
    for uid, antenna in placed:
        field.put(uid, antenna)
    sim = kind(tmp_path / "pepper", field)
    return Wired(sim, PepperSettings(port=str(sim.path), antennas=roles))


@pytest.mark.parametrize(
    ("payload", "whole"),
    [("01", "F50300FCFF01D1F1"), ("0600", "F50400FBFF0600A9B7"), ("000202", "F50500FAFF000202BC8A")],
)
def test_known_frames(payload, whole):
    assert frame(bytes.fromhex(payload)) == bytes.fromhex(whole)
    codec = PepperCodec()
    assert [got for byte in bytes.fromhex(whole) for got in codec.feed(bytes([byte]))] == [
        bytes.fromhex(payload)
    ]


def test_random_bytes_stay_bounded_and_the_next_good_frame_is_found():
    rng, codec = random.Random(1), PepperCodec()
    for _ in range(1000):
        cut_short = frame(rng.randbytes(rng.randrange(1, 2000)))[:-3]
        codec.feed(
            rng.choice([rng.randbytes(300), bytes(rng.choices(b"\xf5\x00\xff\x03\xfc", k=99)), cut_short])
        )
        assert codec.pending <= LONGEST_FRAME
        good = rng.randbytes(12)
        assert codec.feed(frame(good))[-1] == good


def test_eccels_client_sweeps_the_simulator(tmp_path):
    field = Field()
    for uid, antenna in PLACED:
        field.put(uid, antenna)
    sim = SimPepper(tmp_path / "pepper", field)
    sim.reboot()

    class Served(UARTTransport):
        def _read_chunk(self, n):
            sim.serve()
            return super()._read_chunk(n)

    found = []
    with PepperC1(Served(str(sim.path), timeout=0.001)) as client:
        client.set_polling(False)
        assert client.async_events
        assert "simulator" in client.get_version()
        assert client.get_device_name() == sim.identity
        for antenna in range(1, 9):
            client.set_active_antenna(antenna)
            found += [(client.get_uid(n).hex(), antenna) for n in range(client.get_tag_count())]
        client.set_active_antenna(2)
        assert client.icode_inventory_start().hex() == "78563412500104e00000"
        with pytest.raises(CommandError):
            client.send_command(Command.ICODE_INVENTORY_NEXT, b"\0")
    sim.unplug()
    assert found == [("0100040e3bd2286b85", 1), ("240078563412500104e0", 2), ("04081ada7444", 8)]


def test_both_families_arrive_once_and_leave_and_an_off_antenna_is_skipped(tmp_path):
    with wire(tmp_path, [*PLACED, ("01020304", 3)]) as table:
        table.run(1.5)
        table.sim.field.take(SLIX)
        table.run(1.2)
    assert sorted(table.arrived()) == sorted(PLACED)
    assert table.left() == [(SLIX, 2)]
    assert table.problems() == [None]


def test_more_than_five_tags_on_one_antenna(tmp_path):
    muck = [(CARD, 6), *((f"E0040150123456{n:02X}", 6) for n in range(20))]
    with wire(tmp_path, muck) as table:
        table.run(0.2)
    assert table.arrived() == muck


def test_the_shoe_catches_every_card_that_is_there_for_two_looks(tmp_path):
    cards = [f"04{n:012X}" for n in range(52)]
    with wire(tmp_path, []) as table:
        for uid in cards:
            table.sim.field.put(uid, 8)
            table.run(0.017)
            table.sim.field.take(uid)
            table.run(0.005)
    assert table.arrived() == [(uid, 8) for uid in cards]


@pytest.mark.parametrize(
    "reader_faults", [{"split": 1}, {"corrupt": 0.2, "split": 0.3}, {"drop": 0.2}, {"repeat": 1}]
)
def test_misbehaviour_neither_loses_nor_doubles_nor_moves_a_tag(tmp_path, reader_faults):
    with wire(tmp_path, **reader_faults) as table:
        table.run(5)
    assert sorted(table.arrived()) == sorted(PLACED)
    assert (table.left(), table.problems()) == ([], [None])


def test_a_ghost_arrives_and_leaves_like_any_tag(tmp_path):
    with wire(tmp_path, [], ghost=1) as table:
        table.run(0.05)
        table.sim.field.reader_faults.ghost = 0
        table.run(1.2)
    assert table.arrived()
    assert sorted(table.left()) == sorted(table.arrived())


@pytest.mark.parametrize(("seconds", "reported"), [(0, False), (1, False), (5, True)])
def test_a_reboot_or_silence_loses_no_tag_and_only_a_long_one_is_reported(tmp_path, seconds, reported):
    with wire(tmp_path) as table:
        table.run(0.2)
        table.sim.reboot()
        table.sim.deaf = bool(seconds)
        table.run(seconds)
        table.sim.deaf = False
        table.run(1)
    assert not table.sim.own_polling
    assert (sorted(table.arrived()), table.left()) == (sorted(PLACED), [])
    assert [problem and "does not answer" in problem for problem in table.problems()] == [None] + [
        True,
        None,
    ] * reported


def test_late_replies_never_put_a_tag_on_another_antenna(tmp_path):
    rng = random.Random(2)

    class Slow(SimPepper):
        def serve(self):
            return rng.random() > 0.1 and super().serve()

    with wire(tmp_path, kind=Slow, corrupt=0.1) as table:
        table.run(120)
    assert set(table.arrived()) == set(PLACED)


class NoMultiplexer(SimPepper):
    def _obey(self, command, arguments):
        return None if command == Command.SET_ACTIVE_ANTENNA else super()._obey(command, arguments)


def test_a_reader_without_the_multiplexer_works_as_one_antenna_and_is_a_fault_as_more(tmp_path):
    with wire(tmp_path, roles=("shoe",), kind=NoMultiplexer) as table:
        table.run(0.1)
    assert (table.arrived(), table.problems()) == ([(CARD, 1)], [None])
    with wire(tmp_path, roles=("board", "muck"), kind=NoMultiplexer) as table:
        table.run(0.1)
    assert table.arrived() == []
    assert "antenna 1, 2" in table.problems()[-1]


def test_it_reconnects_after_being_unplugged(tmp_path):
    with wire(tmp_path, []) as table:
        table.run(0.1)
        table.sim.unplug()
        table.run(3)
        table.sim.plug()
        table.sim.field.put(CARD, 5)
        table.run(1.2)
    assert table.arrived() == [(CARD, 5)]
    assert [problem and "Plug it in" in problem for problem in table.problems()] == [None, True, None]


def test_another_pepper_gives_no_card_until_the_right_one_is_back(tmp_path):
    field = Field()
    field.put(CARD, 1)
    sim = SimPepper(tmp_path / "pepper", field)
    with Wired(sim, PepperSettings(port=str(sim.path), antennas=ROLES, identity="Ours")) as wired:
        wired.run(1)
        assert (wired.arrived(), wired.problems()[-1]) == ([], SWAPPED)
        sim.identity = "Ours"
        wired.run(1)
        assert (wired.arrived(), wired.problems()[-1]) == ([(CARD, 1)], None)
        # Swapped at the adapter, so that the port stays open.
        sim.deaf = True
        wired.run(1)
        sim.deaf, sim.identity = False, "Theirs"
        field.put(SLIX, 2)
        wired.run(2)
        assert (wired.arrived(), wired.problems()[-1]) == ([(CARD, 1)], SWAPPED)


def test_firmware_that_ignores_the_question_of_its_name_still_reads_cards(tmp_path):
    class Nameless(SimPepper):
        def _answer(self, command, arguments):
            if command != Command.PROTO_CONFIG:
                super()._answer(command, arguments)

    with wire(tmp_path, kind=Nameless) as wired:
        wired.run(2)
        assert (sorted(wired.arrived()), wired.problems()) == (sorted(PLACED), [None])
