"""Each build, played by the simulated dealer through its real drivers."""

from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import pytest
from msgspec.structs import replace

from tablectl.devices.inputs import KeyPress, SeatPress, TagArrived
from tablectl.files.table_settings import load_table_settings
from tablectl.runtime.session import Session
from tablectl.sim.builds import BUILDS
from tablectl.sim.dealer import SimDealer
from tablectl.sim.seat import DealerSeat
from tests.support.live import seat_three
from tests.support.pixels import drawn, wording

HW = Path(__file__).parents[2] / "hw"
# Its first hand reaches a showdown, and its second has a flop.
SEED = 32


class HeardSeat(DealerSeat):
    """Counts what reaches the box: tags by their antenna's role, and presses by their kind."""

    def __init__(self, session, build):
        self.heard = Counter()
        super().__init__(session, "standard", SEED, build=build)

    def _take(self, item):
        tag = isinstance(item, TagArrived)
        self.heard[self.bench.settings.roles()[item.device, item.antenna] if tag else type(item)] += 1
        super()._take(item)


@contextmanager
def table(build):
    with Session() as session, HeardSeat(seat_three(session), build) as seat:
        yield seat, SimDealer(seat, SEED)


@pytest.fixture(scope="module")
def usual_hand():
    with table("line") as (seat, dealer):
        dealer.play(1)
        assert len(dealer.felt.hands) > 1
        return seat.table


def outcome(view):
    return view.board, view.awards, [(seat.stack, seat.face_up) for seat in view.seats]


@pytest.mark.parametrize("build", ["starter", "full"])
def test_the_simulated_build_is_the_documented_one(build):
    real, simulated = load_table_settings(HW / build / "table.toml"), BUILDS[build](Path("/dev/tablectl"))
    in_play = tuple(reader for reader in real.readers if reader.roles != ("desk",))
    assert replace(real, decks=(), readers=in_play, screen=simulated.screen) == simulated


@pytest.mark.parametrize(
    ("build", "also_heard"),
    [("starter", {"muck"}), ("full", {"seat 1", "seat 2", "seat 3", "board", "muck", SeatPress})],
)
def test_each_build_plays_the_same_hand_with_all_its_devices(build, also_heard, usual_hand):
    with table(build) as (seat, dealer):
        dealer.start_hand()
        seat.wait(0.1)
        assert seat.bench.led(seat.table.turn.seat)
        dealer.finish_hand()
        assert outcome(seat.table) == outcome(usual_hand)
        assert seat.heard["shoe"] == 6 + 3 + 5
        assert set(seat.heard) >= {KeyPress, *also_heard}
        assert not seat.scene.faults


@pytest.mark.parametrize(
    ("build", "device", "sends"),
    [
        ("line", "shoe", "shoe"),
        ("starter", "shoe", "shoe"),
        ("full", "pepper1", "shoe"),
        ("full", "pepper2", "muck"),
        ("full", "panel", SeatPress),
    ],
)
def test_a_device_unplugged_in_mid_hand_is_named_and_comes_back(build, device, sends, usual_hand):
    with table(build) as (seat, dealer):
        dealer.start_hand()
        seat.bench.ports[device].unplug()
        seat.wait(0.1)
        assert list(seat.scene.faults) == [device]
        assert f"{device}: Nothing is connected" in wording(drawn(seat.scene, "dealer"))

        seat.heard.clear()
        dealer.finish_hand()
        assert outcome(seat.table) == outcome(usual_hand)
        assert not seat.heard[sends]

        seat.bench.ports[device].plug()
        seat.wait(1.0)
        assert not seat.scene.faults
        dealer.play(2)
        assert seat.heard[sends]
        assert not seat.scene.faults
