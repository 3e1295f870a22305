"""Whether a game slows as the box fills: a hand, and reopening, at ten times the hands or the past nights."""

import random
import shutil
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks import season_page
from benchmarks.figures import Figure, folder_on_disk
from tablectl.devices.inputs import Input
from tablectl.files import atomic_file
from tablectl.files.house_file import load_house
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.session import Session
from tablectl.sim import host
from tablectl.sim.dealer import SimDealer
from tablectl.sim.seat import DealerSeat

# The hands so far, and the past nights. Each of the others is compared with the first.
SIZES = {"200 hands and 30 nights": (200, 30), "2,000 hands": (2000, 30), "300 nights": (200, 300)}
TIMED = 100
HOUSE, PLAYERS, SEED = "club", 6, 1


class Game(DealerSeat):
    """A cash game, which times the box alone: not the simulators, and not the dealer."""

    def __init__(self, session: Session, hands: int) -> None:
        self.seconds, self.inputs = 0.0, 0
        session.open_house(load_house(HOUSE))
        super().__init__(session, HOUSE, SEED)
        self._dealer = SimDealer(self, SEED)
        self._dealer.set_up(PLAYERS)
        for _ in range(hands):
            self.play_hand()
        self.seconds, self.inputs, self.reopenings = 0.0, 0, list[float]()

    def play_hand(self) -> None:
        self.press(*host.rebuys(self.view))
        self._dealer.start_hand()
        self._dealer.finish_hand()

    def reopen(self) -> None:
        """From a copy of the open journal, as a crash would leave it, beside the same past nights."""
        data = self.runner.session.data
        assert data
        copy = shutil.copytree(data, data.with_name("copy"), copy_function=_copy_or_link)
        atomic_file.sync(copy)
        began = time.perf_counter()
        with Session(copy) as session:
            NightRunner(session, time.monotonic, random.Random(SEED))
            assert session.view()
            self.reopenings.append(time.perf_counter() - began)
        shutil.rmtree(copy)

    def _take(self, item: Input | None) -> None:
        began = time.perf_counter()
        super()._take(item)
        self.seconds += time.perf_counter() - began
        self.inputs += 1


def measure() -> list[Figure]:
    with folder_on_disk() as folder, ExitStack() as stack:
        games = []
        for name, (hands, nights) in SIZES.items():
            season_page.build(folder / name, nights, 200)
            games.append(stack.enter_context(Game(stack.enter_context(Session(folder / name)), hands)))
        # In turn, so that all meet the same disk and load. The state's size varies from hand to hand.
        for game in games * TIMED:
            game.play_hand()
            game.reopen()
    # The games deal different hands, so all are scaled to the same number of keys and scans.
    in_a_hand = sum(game.inputs for game in games) / (len(games) * TIMED)
    return [
        *_compared("a hand", [in_a_hand * game.seconds / game.inputs for game in games]),
        *_compared("reopening", [median(game.reopenings) for game in games]),
    ]


def _copy_or_link(source: str, target: str) -> None:
    if Path(source).name.startswith("journal-"):
        Path(target).hardlink_to(source)
    else:
        # Or opening would pay for writing the copy out.
        atomic_file.sync(Path(shutil.copy2(source, target)))


def _compared(what: str, seconds: list[float]) -> list[Figure]:
    (first, base), *others = zip(SIZES, seconds, strict=True)
    return [
        Figure(f"{what}, at {first}", 1000 * base, "ms"),
        *(Figure(f"{what}, at {name}, against that", each / base, "x", 1.2) for name, each in others),
    ]
