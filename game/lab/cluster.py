"""Playing on a Dask cluster."""

import logging
import os
import pickle
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from cachetools.func import ttl_cache

from dicemech.game.errors import InputError
from dicemech.game.worker.process import WorkerProcess

from .code_check import play_if_same, source_hashes
from .workers import Answer, Elsewhere, Play, Workers, timed

_CONNECT_SECONDS = 10
_IDLE_SECONDS = 60
_SAME_CODE = "every worker needs the same Dicemech and bots as this machine"


class _Task(NamedTuple):
    """Unpickling it plays it. Sent as a function, it would bring down a worker that cannot import it."""

    arguments: tuple[object, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return _play, self.arguments


@contextmanager
def dask_workers(
    address: str, specs: tuple[str, ...], bot_seconds: float, warn: Callable[[str], None]
) -> Iterator[Workers]:
    """For battles between the bots in `specs`. The scheduler hands a lost worker's tasks to another."""
    client = _connect(address)
    run = os.urandom(16).hex()

    @ttl_cache(ttl=2)
    def count() -> int:
        return max(sum(client.nthreads().values()), 1)

    def ask(request: Callable[[], Any]) -> Any:
        try:
            return request()
        except InputError as error:
            raise InputError(f"--scheduler: {error}") from None
        except Exception as error:
            # Dask has many errors for a lost scheduler, by what it was doing at the time.
            if client.status != "running" or isinstance(error, CancelledError | OSError):
                raise InputError(f"--scheduler: the scheduler at {address} has stopped answering") from None
            cause = f"{type(error).__name__}: {error}".splitlines()[0]
            raise InputError(
                f"--scheduler: the cluster at {address} could not finish ({cause}): {_SAME_CODE}"
            ) from None

    @cache
    def expected(play: Play) -> dict[str, str]:
        with closing(WorkerProcess(bot_seconds)) as process:
            return process.run(source_hashes, specs, play)

    def submit(play: Play, *task: object) -> Callable[[], Answer]:
        pickled = pickle.dumps(_Task((run, bot_seconds, specs, expected(play), play, task)))
        future = ask(lambda: client.submit(pickle.loads, pickled, key=f"dicemech-{os.urandom(16).hex()}"))
        return lambda: ask(future.result)

    with client:
        if not ask(client.nthreads):
            warn(f"the cluster at {address} has no workers yet: waiting for one")
        yield Elsewhere(submit, lambda: ask(count))


def _connect(address: str) -> Any:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise InputError(
            "--scheduler needs Dask, which a standalone build lacks: pip install distributed"
        ) from None
    # Dask logs a traceback for each failure, and every one that matters reaches us as an error too.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        # A client that is given a malformed address hangs as it is collected.
        distributed.comm.get_address_host_port(address)
    except (ValueError, NotImplementedError):
        raise InputError(f"--scheduler: {address!r} is not an address like tcp://127.0.0.1:8786") from None
    try:
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"--scheduler: no Dask scheduler answers at {address}: {error}") from None


# On a worker: the processes that wait for more of their run's tasks, each with the timer that will close it.
_idle: dict[WorkerProcess, tuple[str, threading.Timer]] = {}
_idle_lock = threading.Lock()


def _play(run: str, bot_seconds: float, *task: object) -> Answer:
    """A Dask task. Each run gets new processes, so nothing that the worker loaded earlier can sway it."""
    process = _take_idle(run) or WorkerProcess(bot_seconds)
    try:
        return timed(process.run, play_if_same, *task)
    except InputError as error:
        address = import_module("distributed").get_worker().address
        raise InputError(f"the worker at {address} cannot play: {error}") from None
    finally:
        timer = threading.Timer(_IDLE_SECONDS, _close_idle, (process,))
        timer.daemon = True
        with _idle_lock:
            _idle[process] = (run, timer)
            timer.start()


def _take_idle(run: str) -> WorkerProcess | None:
    with _idle_lock:
        process = next((process for process, (owner, _) in _idle.items() if owner == run), None)
        if process:
            _idle.pop(process)[1].cancel()
        return process


def _close_idle(process: WorkerProcess) -> None:
    with _idle_lock:
        still_idle = _idle.pop(process, None)
    if still_idle:
        process.close()
