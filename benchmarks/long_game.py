"""Whether a game slows as it goes on: a hand, and reopening the journal, at 2,000 hands against 200."""

import shutil
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure, folder_on_disk
from tablectl.devices.inputs import Input
from tablectl.runtime.session import Session
from tablectl.sim import host
from tablectl.sim.dealer import SimDealer
from tablectl.sim.seat import DealerSeat

SHORT, LONG, TIMED, REOPENINGS = 200, 2000, 100, 21
HOUSE, PLAYERS, SEED = "club", 6, 1


class Game(DealerSeat):
    """A cash game, which times the box alone: not the simulators, and not the dealer."""

    def __init__(self, session: Session, hands: int) -> None:
        self.seconds, self.inputs = 0.0, 0
        super().__init__(session, HOUSE, SEED)
        self._dealer = SimDealer(self, SEED)
        self._dealer.set_up(PLAYERS)
        for _ in range(hands):
            self.play_hand()
        self.seconds, self.inputs = 0.0, 0

    def play_hand(self) -> None:
        self.press(*host.rebuys(self.view))
        self._dealer.start_hand()
        self._dealer.finish_hand()

    def _take(self, item: Input | None) -> None:
        began = time.perf_counter()
        super()._take(item)
        self.seconds += time.perf_counter() - began
        self.inputs += 1


def measure() -> list[Figure]:
    with folder_on_disk() as folder, ExitStack() as stack:
        folders = [folder / str(hands) for hands in (SHORT, LONG)]
        games = [
            stack.enter_context(Game(stack.enter_context(Session(data)), int(data.name))) for data in folders
        ]
        # In turn, so that both meet the same disk and the same load.
        reopenings = [[_reopen(data) for data in folders] for _ in range(REOPENINGS)]
        for game in games * TIMED:
            game.play_hand()
    # The two games deal different hands, so both are scaled to the same number of keys and scans.
    in_a_hand = sum(game.inputs for game in games) / (2 * TIMED)
    return [
        *_compared("a hand", [in_a_hand * game.seconds / game.inputs for game in games], 1.2),
        *_compared("reopening", [median(each) for each in zip(*reopenings, strict=True)], 1.2),
    ]


def _reopen(data: Path) -> float:
    """A copy of the folder while it is in use, as a crash would leave it."""
    copy = shutil.copytree(data, data.with_name("copy"))
    began = time.perf_counter()
    with Session(copy) as session:
        assert session.view()
        seconds = time.perf_counter() - began
    shutil.rmtree(copy)
    return seconds


def _compared(what: str, seconds: list[float], at_most: float) -> list[Figure]:
    short, long = seconds
    return [
        Figure(f"{what}, at {SHORT} hands", 1000 * short, "ms"),
        Figure(f"{what}, at {LONG:,} hands", 1000 * long, "ms"),
        Figure(f"{what}, ratio", long / short, "x", at_most),
    ]
