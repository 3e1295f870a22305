"""All-in odds for the overlays. No table's are worked out twice, and none that nobody is watching."""

import threading
from collections.abc import Callable

from tablectl.model.views import TableView
from tablectl.runtime.odds_worker import OddsWorker
from tablectl.ui.screens.scene import Odds


class TableOdds:
    def __init__(self, ready: Callable[[], None]) -> None:
        self._ready = ready
        # The one that serves this box's own wall, if it has one.
        self.walls: OddsWorker | None = None
        self._workers: dict[int, OddsWorker] = {}

    def of(self, table: TableView) -> Odds | None:
        """Never waits: None until they are known, when `ready` is called. For the web app's thread."""
        if not (race := table.race):
            return None
        if self.walls and self.walls.race == race:
            return self.walls.odds_of(race)
        if not (worker := self._workers.get(table.number)):
            worker = OddsWorker(self._ready)
            # Replaced, and not changed, since the state thread reads it.
            self._workers = self._workers | {table.number: worker}
            threading.Thread(target=worker.run, name="odds", daemon=True).start()
        worker.work_on(race)
        return worker.odds_of(race)

    def stand_back(self) -> None:
        for worker in self._workers.values():
            worker.stand_back()

    def stop(self) -> None:
        for worker in self._workers.values():
            worker.stop()
