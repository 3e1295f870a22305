"""The night's hands, once the thread that reads them has caught up."""

from tablectl.runtime.replay_worker import ReplayWorker
from tests.support.live import TIMEOUT


def settle(worker, follow):
    """Twice, since work that was already under way puts off the next."""
    for _ in range(2):
        follow()
        if worker.thread:
            worker.thread.join(TIMEOUT)
    return worker.replays


def read_afresh(session):
    worker = ReplayWorker(session, lambda: None)
    return settle(worker, worker.follow)


def caught_up(served):
    return settle(served.gateway.replay_worker, lambda: served.jump(0))
