"""Where battles are played: in this process, in a pool of others, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import TYPE_CHECKING

import msgspec
from cachetools.func import ttl_cache

from dicemech.game.battle.record import encode_chain
from dicemech.game.errors import InputError

from .batch import Batch
from .play import Result, play_range, playing

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

# A task is long enough to hide the cost of sending it, and short enough to keep progress smooth.
_TASK_SECONDS = 0.15
_MOST_TASK_PAIRS = 50
_TASKS_AHEAD = 4  # for each worker
_CONNECT_SECONDS = 10

_Answer = tuple[list[Result], float]
_Submit = Callable[[bytes, int, int], Future[_Answer]]


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """Plays battles in this process."""

    def play(self, work: Iterable[tuple[Batch, int]]) -> Generator[list[Result], None, None]:
        """Each batch's battles from an index on, pair by pair and in order, however they are shared out."""
        task_pairs: dict[tuple[str, str], int] = {}  # by the bots, whose speeds differ a thousandfold
        sent: deque[tuple[str, str]] = deque()

        def tasks() -> Iterator[tuple[bytes, int, int]]:
            for batch, start in work:
                encoded, bots = msgspec.json.encode(batch, enc_hook=encode_chain), (batch.bot_a, batch.bot_b)
                while start < batch.games:
                    stop = min(start + 2 * task_pairs.setdefault(bots, 1), batch.games)
                    sent.append(bots)
                    yield encoded, start, stop
                    start = stop

        for results, seconds in self._answers(tasks()):
            bots = sent.popleft()
            affordable = int(_TASK_SECONDS * len(results) / 2 / max(seconds, 1e-6))
            task_pairs[bots] = max(1, min(affordable, 2 * task_pairs[bots], _MOST_TASK_PAIRS))
            for start in range(0, len(results), 2):
                yield results[start : start + 2]

    def _answers(self, tasks: Iterator[tuple[bytes, int, int]]) -> Iterator[_Answer]:
        return (play_range(*task) for task in tasks)


class _Elsewhere(Workers):
    def __init__(self, submit: _Submit, count: Callable[[], int]) -> None:
        self._submit = submit
        self._count = count

    def _answers(self, tasks: Iterator[tuple[bytes, int, int]]) -> Iterator[_Answer]:
        # Only a few tasks are out at once, so memory does not grow with the run.
        waiting: deque[Future[_Answer]] = deque()
        for task in tasks:
            waiting.append(self._submit(*task))
            while len(waiting) >= _TASKS_AHEAD * self._count():
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


@contextmanager
def local_workers(jobs: int) -> Iterator[Workers]:
    """The processes last for the whole block, so that their caches stay warm from batch to batch."""
    if jobs == 1:
        yield Workers()
        return
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # Spawned on every system: a fork would copy pygame, and the progress bar's thread in mid-stride.
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (lifeline,))

    def submit(encoded: bytes, start: int, stop: int) -> Future[_Answer]:
        with _ctrl_c_held_back():
            return pool.submit(play_range, encoded, start, stop)

    try:
        yield _Elsewhere(submit, lambda: jobs)
    except BrokenProcessPool:
        raise InputError(
            "a worker process died, perhaps from lack of memory or a bot that ends its process: "
            "try fewer --jobs"
        ) from None
    finally:
        # Idle workers leave at once. Cutting the lifeline stops any that are deep in unwanted battles.
        cut = threading.Timer(0.2, held_end.close)
        cut.start()
        pool.shutdown(cancel_futures=True)
        cut.cancel()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker started meanwhile inherits the mask, so Ctrl-C cannot catch it half loaded."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: "Connection") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, args=(lifeline,), daemon=True).start()


def _leave_with_parent(lifeline: "Connection") -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    # Between tasks it may be sending an answer, and half of one would hang the pool.
    if not playing.locked():
        time.sleep(0.5)
    os._exit(0)


@contextmanager
def dask_workers(address: str, warn: Callable[[str], None]) -> Iterator[Workers]:
    """The scheduler hands a lost worker's tasks to another."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise InputError("--scheduler needs Dask: pip install 'dicemech[dask]'") from None
    try:
        # A client that is given a malformed address hangs as it is collected.
        distributed.comm.get_address_host_port(address)
    except (ValueError, NotImplementedError):
        raise InputError(f"--scheduler: {address!r} is not an address like tcp://127.0.0.1:8786") from None
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"--scheduler: no Dask scheduler answers at {address}: {error}") from None

    @ttl_cache(ttl=2)
    def count() -> int:
        return max(len(client.nthreads()), 1)

    def submit(encoded: bytes, start: int, stop: int) -> Future[_Answer]:
        future: Future[_Answer] = client.submit(play_range, encoded, start, stop, pure=False)
        return future

    with client:
        if not client.nthreads():
            warn(f"the cluster at {address} has no workers yet: waiting for one")
        try:
            yield _Elsewhere(submit, count)
        except (distributed.KilledWorker, CancelledError, ImportError) as error:
            raise InputError(
                f"--scheduler: the cluster at {address} could not finish ({error}); "
                "each worker needs this version of Dicemech installed"
            ) from None
