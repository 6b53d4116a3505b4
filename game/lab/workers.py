"""Where battles are played: in this process, or in a pool of others."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from queue import LifoQueue
from typing import Any, TypeVar

import msgspec

from dicemech.game.battle.tagged import encode_value
from dicemech.game.worker.process import WorkerProcess
from dicemech.game.worker.watch import NO_FAULTS, Faults, Watch

from .batch import Batch
from .play import Job, Result, play_range

_T = TypeVar("_T")

# A task is long enough to hide the cost of sending it, and short enough to keep progress smooth.
_TASK_SECONDS = 0.15
_MOST_TASK_PAIRS = 50
_TASKS_AHEAD = 4  # for each worker

# A worker's task: `play(encoded, start, stop, watch)` gives the results of some battles, or campaigns.
Play = Callable[[bytes, int, int, Watch], list[Any]]
Answer = tuple[list[Any], float]  # with the seconds that it took
# Sends a task off, and returns what waits for its answer.
_Submit = Callable[[Play, bytes, int, int], Callable[[], Answer]]


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """Plays battles in this process."""

    def play(
        self, work: Iterable[tuple[Batch, int]], folder_format: int = 0
    ) -> Generator[list[Result], None, None]:
        """Each batch's battles from an index on, pair by pair and in order, however they are shared out."""
        task_pairs: dict[tuple[str, ...], int] = {}  # by the bots, whose speeds differ a thousandfold
        sent: deque[tuple[str, ...]] = deque()

        def tasks() -> Iterator[tuple[bytes, int, int]]:
            for batch, start in work:
                encoded = msgspec.json.encode(Job(batch, folder_format), enc_hook=encode_value)
                bots = batch.bots
                while start < batch.games:
                    stop = min(start + 2 * task_pairs.setdefault(bots, 1), batch.games)
                    sent.append(bots)
                    yield encoded, start, stop
                    start = stop

        for results, seconds in self.answers(play_range, tasks()):
            bots = sent.popleft()
            affordable = int(_TASK_SECONDS * len(results) / 2 / max(seconds, 1e-6))
            task_pairs[bots] = max(1, min(affordable, 2 * task_pairs[bots], _MOST_TASK_PAIRS))
            for start in range(0, len(results), 2):
                yield results[start : start + 2]

    def call(self, function: Callable[..., _T], *arguments: object, faults: Faults = NO_FAULTS) -> _T:
        """`function(*arguments, watch)` on this machine. Whatever makes a bot goes through here."""
        return function(*arguments, Watch(faults))

    def answers(self, play: Play, tasks: Iterator[tuple[bytes, int, int]]) -> Iterator[Answer]:
        """In the order of the tasks."""
        return (timed(self.call, play, *task) for task in tasks)


class Elsewhere(Workers):
    def __init__(self, submit: _Submit, count: Callable[[], int]) -> None:
        self._submit = submit
        self._count = count

    def answers(self, play: Play, tasks: Iterator[tuple[bytes, int, int]]) -> Iterator[Answer]:
        # Only a few tasks are out at once, so memory does not grow with the run.
        waiting: deque[Callable[[], Answer]] = deque()
        for task in tasks:
            waiting.append(self._submit(play, *task))
            while len(waiting) >= _TASKS_AHEAD * self._count():
                yield waiting.popleft()()
        while waiting:
            yield waiting.popleft()()


class _Pool(Elsewhere):
    """A thread waits on each process."""

    def __init__(self, jobs: int, bot_seconds: float) -> None:
        super().__init__(lambda *task: self._threads.submit(timed, self._run, *task).result, lambda: jobs)
        self._bot_seconds = bot_seconds
        self._threads = ThreadPoolExecutor(jobs)
        self._processes = [WorkerProcess(bot_seconds) for _ in range(jobs)]
        self._idle: LifoQueue[WorkerProcess] = LifoQueue()
        for process in self._processes:
            self._idle.put(process)

    def call(self, function: Callable[..., _T], *arguments: object, faults: Faults = NO_FAULTS) -> _T:
        if not self._bot_seconds:
            return super().call(function, *arguments, faults=faults)
        return self._threads.submit(self._run, function, *arguments, faults=faults).result()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        with ThreadPoolExecutor(len(self._processes)) as closers:
            list(closers.map(WorkerProcess.close, self._processes))
        self._threads.shutdown()

    def _run(self, function: Callable[..., _T], *arguments: object, faults: Faults = NO_FAULTS) -> _T:
        process = self._idle.get()
        try:
            return process.run(function, *arguments, faults=faults)
        finally:
            self._idle.put(process)


def timed(run: Callable[..., list[Any]], *arguments: object) -> Answer:
    """Time lost to a stuck bot counts, so that its battles are shared out in small tasks."""
    began = time.perf_counter()
    return run(*arguments), time.perf_counter() - began


@contextmanager
def local_workers(jobs: int, bot_seconds: float = 0) -> Iterator[Workers]:
    """With a limit on each call to a user's bot, none is ever made in this process. 0 is no limit.

    The processes last for the whole block, so that their caches stay warm from batch to batch.
    """
    if jobs == 1 and not bot_seconds:
        yield Workers()
        return
    with closing(_Pool(jobs, bot_seconds)) as pool:
        yield pool
