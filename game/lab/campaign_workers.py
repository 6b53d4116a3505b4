"""Where campaigns are played: in this process, in a pool of others, or on a Dask cluster."""

import pickle
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from queue import LifoQueue
from typing import Any

from dicemech.game.errors import InputError
from dicemech.game.worker.process import WorkerProcess
from dicemech.game.worker.watch import Watch

from .campaign_play import CampaignPlan, Played, play_campaigns
from .cluster import _SAME_CODE, _connect
from .code_check import source_hashes

_TASKS_AHEAD = 4  # for each worker
_CLUSTER_TASK = 10  # campaigns, to hide the start of a process


@dataclass(frozen=True)
class CampaignWorkers:
    submit: Callable[[bytes, int, int], Callable[[], list[Played]]]  # gives what waits for the answer
    count: int = 1
    task_size: int = 1

    def play(self, plan: CampaignPlan, start: int) -> Iterator[Played]:
        """The campaigns from an index on, in order, however they are shared out."""
        encoded, waiting = plan.encoded(), deque[Callable[[], list[Played]]]()
        for first in range(start, plan.games, self.task_size):
            waiting.append(self.submit(encoded, first, min(first + self.task_size, plan.games)))
            if len(waiting) >= _TASKS_AHEAD * self.count:
                yield from waiting.popleft()()
        for answer in waiting:
            yield from answer()


@contextmanager
def on_this_machine(jobs: int, bot_seconds: float) -> Iterator[CampaignWorkers]:
    if jobs == 1 and not bot_seconds:
        yield CampaignWorkers(
            lambda encoded, start, stop: partial(play_campaigns, encoded, start, stop, Watch())
        )
        return
    idle: LifoQueue[WorkerProcess] = LifoQueue()

    def run(*task: object) -> list[Played]:
        process = idle.get()
        try:
            return process.run(play_campaigns, *task)
        finally:
            idle.put(process)

    with ThreadPoolExecutor(jobs) as threads, ExitStack() as stack:
        for _ in range(jobs):
            idle.put(stack.enter_context(closing(WorkerProcess(bot_seconds))))
        stack.callback(threads.shutdown, wait=False, cancel_futures=True)
        yield CampaignWorkers(lambda *task: threads.submit(run, *task).result, jobs)


@contextmanager
def on_cluster(
    address: str, bots: tuple[str, ...], bot_seconds: float, warn: Callable[[str], None]
) -> Iterator[CampaignWorkers]:
    def ask(request: Callable[[], Any]) -> Any:
        try:
            return request()
        except Exception as error:  # Dask has many, by what it was doing at the time.
            cause = f"{error or type(error).__name__}".partition("\n")[0] or type(error).__name__
            raise InputError(f"--scheduler: the cluster at {address} could not finish: {cause}") from None

    def submit(*task: object) -> Callable[[], list[Played]]:
        pickled = pickle.dumps(_Task(bot_seconds, (bots, expected, *task)))
        future = ask(lambda: client.submit(pickle.loads, pickled, pure=False))
        return lambda: ask(future.result)

    with _connect(address) as client:
        with closing(WorkerProcess(bot_seconds)) as process:
            expected = process.run(_hashes, bots)
        if not (threads := sum(ask(client.nthreads).values())):
            warn(f"the cluster at {address} has no workers yet: waiting for one")
        yield CampaignWorkers(submit, max(threads, 8), _CLUSTER_TASK)


@dataclass(frozen=True)
class _Task:
    """Unpickling it plays it. Sent as a function, it would bring down a worker that cannot import it."""

    bot_seconds: float
    arguments: tuple[object, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return _in_new_process, (self.bot_seconds, *self.arguments)


def _in_new_process(bot_seconds: float, *task: object) -> list[Played]:
    with closing(WorkerProcess(bot_seconds)) as process:
        return process.run(_play_if_same, *task)


def _hashes(bots: tuple[str, ...], watch: Watch) -> dict[str, str]:
    """Called through this module, so that the campaign's own code is loaded and counted."""
    return source_hashes(bots, watch)


def _play_if_same(
    bots: tuple[str, ...], expected: dict[str, str], encoded: bytes, start: int, stop: int, watch: Watch
) -> list[Played]:
    for name, found in sorted(_hashes(bots, watch).items()):
        if expected.get(name, found) != found:
            raise InputError(f"a worker's {name} differs from this machine's: {_SAME_CODE}")
    return play_campaigns(encoded, start, stop, watch)
