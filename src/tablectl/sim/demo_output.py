"""Shows the demo in a window, saves pictures of it, or both."""

import time
from pathlib import Path

from msgspec.structs import replace

from tablectl.model.blackjack_views import BlackjackView
from tablectl.model.views import TableView
from tablectl.runtime.odds import odds
from tablectl.ui.screens.display import Display
from tablectl.ui.screens.scene import Scene

_FAST_FRAME_SECONDS = 0.1


class WindowClosed(Exception):
    pass


class DemoOutput:
    def __init__(self, display: Display, pictures: Path | None, *, fast: bool) -> None:
        self._display, self._folder, self._fast = display, pictures, fast
        self._drawn_at = 0.0
        self.pictures: dict[str, list[Path]] = {}

    def watch(self, scene: Scene, seconds: float) -> None:
        moment = _moment(scene)
        if self._folder and moment and moment not in self.pictures:
            self._display.draw(with_odds(scene))
            self.pictures[moment] = self._display.save(self._folder, f"{len(self.pictures) + 1:02}-{moment}")
        start = time.monotonic()
        if self._fast and start - self._drawn_at < _FAST_FRAME_SECONDS:
            return
        self._display.draw(with_odds(scene))
        self._drawn_at = start
        end = start + (0 if self._fast else seconds)
        while True:
            self._display.wait(max(0, end - time.monotonic()))
            if self._display.closed:
                raise WindowClosed
            if time.monotonic() >= end:
                return


def with_odds(scene: Scene) -> Scene:
    """Adds the all-in odds to a scene. The demo's time is simulated, so it can wait for them."""
    return replace(scene, odds=odds(scene.race)) if scene.race else scene


def _moment(scene: Scene) -> str | None:
    """The name of the picture that this scene would make, if it is worth one."""
    if scene.view is None:
        return None
    table = scene.view.table
    if scene.view.clock.status == "waiting":
        return "seating" if len(table.seats) > 1 and len(scene.pad.choices) > 2 else None
    if table.blackjack:
        return _blackjack_moment(scene, table, table.blackjack)
    if table.race:
        return "odds"
    if table.phase in ("drawing", "declaring", "passing", "rolling"):
        return table.phase
    if table.phase == "confirm" and table.halves:
        return f"split-{table.halves[0]}"
    if table.phase == "betting" and table.board2:
        return "two-boards"
    if table.phase == "betting":
        facing_a_bet = table.turn and table.turn.to_call and not scene.pad.entry
        return table.street.lower().replace(" ", "-") if facing_a_bet and table.scans_seen else None
    if table.phase == "confirm":
        return "all-in" if any(seat.status == "all-in" for seat in table.seats) else "showdown"
    if table.phase == "ready":
        return "paid" if table.awards and table.board else None
    return table.phase if table.phase in ("break", "finished") else None


def _blackjack_moment(scene: Scene, table: TableView, own: BlackjackView) -> str | None:
    if scene.pad.choices:
        return "draw" if scene.view and scene.view.event.moves else None
    if table.phase == "wagering" and len(own.spots) > 1:
        return "playoff" if own.playoff else "elimination-hand" if own.elimination_hand else "bets"
    if table.phase == "playing":
        return "split" if len(own.spots) > len(table.live) else f"{own.stage}-hand"
    if table.phase == "ready":
        return "qualifier-over" if own.over else "paid" if own.spots else None
    return table.phase if table.phase in ("insurance", "confirm", "finished") else None
