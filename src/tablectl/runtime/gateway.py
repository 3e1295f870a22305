"""Lets other threads run jobs on the state thread, and read the latest saved state."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar

from tablectl.model.club_wall import Look
from tablectl.model.refusal import Refusal, SetupError
from tablectl.model.season_views import SeasonView
from tablectl.rules.night import Night
from tablectl.runtime.decks.live_decks import LiveDecks
from tablectl.runtime.faults import log_fault
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.replay_worker import ReplayWorker
from tablectl.runtime.room.network import Network
from tablectl.runtime.season_worker import SeasonWorker
from tablectl.runtime.table_odds import TableOdds
from tablectl.runtime.table_setup import TableSetup

T = TypeVar("T")


class Job(NamedTuple):
    job: Callable[[NightRunner], Any]
    answer: Future[Any]


class Latest(NamedTuple):
    night: Night | None
    # The monotonic time at which the night's own time was zero.
    zero: float
    not_saving: str
    not_mirroring: str | None = None
    journal: str = ""
    season: SeasonView | None = None
    look: Look = Look()


class StateGateway:
    def __init__(
        self,
        runner: NightRunner,
        post: Callable[[Job], object],
        network: Network | None = None,
        setup: TableSetup | None = None,
    ) -> None:
        """A floor with no table of its own has no `setup`."""
        self.setup, self.decks = setup, LiveDecks(runner, setup) if setup else None
        self.broadcasts = runner.broadcasts
        self._runner, self._post, self.network = runner, post, network
        self.has_table, self.season_worker = runner.has_table, SeasonWorker(runner.session)
        self.replay_worker = ReplayWorker(runner.session, self.season_worker.rest)
        # Called on the state thread and others, so it must not block.
        self.on_change: Callable[[], None] = lambda: None
        self.odds = TableOdds(lambda: self.on_change())
        self.publish()

    def ask(self, job: Callable[[NightRunner], T]) -> Future[T]:
        """From any thread. The answer comes once what the job did is saved, and is in `latest`."""
        answer: Future[T] = Future()
        self._post(Job(job, answer))
        return answer

    def publish(self) -> None:
        """Makes a state visible to other threads. Call it on the state thread."""
        session = self._runner.session
        self.latest = Latest(
            session.night,
            self._runner.zero,
            session.not_saving,
            session.not_mirroring,
            session.journal_id,
            session.season,
            self._runner.club.look,
        )
        self.season_worker.follow()
        self.broadcasts.follow()
        self.replay_worker.follow()
        self.on_change()

    def serve(self, job: Job) -> None:
        """Runs what other threads have asked for. Call it on the state thread."""
        if not job.answer.set_running_or_notify_cancel():
            return
        result, failure = None, None
        try:
            self._runner.keep_time(idle=False)
            result = job.job(self._runner)
        except Refusal as refusal:
            failure = refusal
        except SetupError as error:
            failure = Refusal("unusable", str(error))
        except Exception as error:
            log_fault("a job", error)
            failure = Refusal("fault", "A fault in tablectl lost that. Check the page, and try again.")
        self.publish()
        if failure:
            job.answer.set_exception(failure)
        else:
            job.answer.set_result(result)
