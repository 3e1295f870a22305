"""How other threads reach the one that owns the night: errands go in, and finished states come out."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar

from tablectl.live.faults import log_fault
from tablectl.live.keeper import Keeper
from tablectl.live.network import Network
from tablectl.night import Night
from tablectl.refusal import Refusal, SetupError

T = TypeVar("T")


class Errand(NamedTuple):
    job: Callable[[Keeper], Any]
    answer: Future[Any]


class Latest(NamedTuple):
    night: Night | None
    # The monotonic time at which the night's own time was zero.
    zero: float
    not_saving: str
    not_mirroring: str | None = None


class Hatch:
    def __init__(
        self, keeper: Keeper, post: Callable[[Errand], None], network: Network | None = None
    ) -> None:
        self._keeper, self._post, self.network = keeper, post, network
        self.has_table = keeper.has_table
        # Called on the owner's thread, so it must not block.
        self.on_change: Callable[[], None] = lambda: None
        self.publish()

    def ask(self, job: Callable[[Keeper], T]) -> Future[T]:
        """From any thread. The answer comes once what the job did is saved, and is in `latest`."""
        answer: Future[T] = Future()
        self._post(Errand(job, answer))
        return answer

    def publish(self) -> None:
        """On the owner's thread."""
        session = self._keeper.session
        self.latest = Latest(session.night, self._keeper.zero, session.not_saving, session.not_mirroring)
        self.on_change()

    def serve(self, errand: Errand) -> None:
        """On the owner's thread."""
        if not errand.answer.set_running_or_notify_cancel():
            return
        result, failure = None, None
        try:
            self._keeper.keep_time(idle=False)
            result = errand.job(self._keeper)
        except Refusal as refusal:
            failure = refusal
        except SetupError as error:
            failure = Refusal("unusable", str(error))
        except Exception as error:
            log_fault("an errand", error)
            failure = Refusal("fault", "A fault in tablectl lost that. Check the page, and try again.")
        self.publish()
        if failure:
            errand.answer.set_exception(failure)
        else:
            errand.answer.set_result(result)
