"""A worker process that is replaced when a user's bot hangs it or brings it down.

A pool from `multiprocessing` cannot lose one worker and carry on, nor be started by a Dask worker, and on
Windows it holds at most 61.
"""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from mmap import mmap
from typing import IO, Any, NamedTuple, TypeVar, cast

from dicemech.game.errors import InputError

from . import process_main
from .watch import NO_FAULTS, SHARED_BYTES, Call, Fault, Faults, read_call

_T = TypeVar("_T")

_TICK_SECONDS = 0.1
_EXIT_SECONDS = 10
_PROGRAM = f"""
import sys
shared_name, bot_seconds, *sys.path[:] = sys.argv[1:]
del sys.argv[1:]
from {process_main.__name__} import main
main(shared_name, float(bot_seconds))
"""


class _Lost(NamedTuple):
    call: Call
    timed_out: bool
    status: int


class WorkerProcess:
    """It starts when first needed. One thread may `run` tasks on it, and any other may `close` it."""

    def __init__(self, bot_seconds: float) -> None:
        self._bot_seconds = bot_seconds
        self._lock = threading.Lock()
        self._child: _Child | None = None
        self._closed = False

    def run(self, function: Callable[..., _T], *arguments: object, faults: Faults = NO_FAULTS) -> _T:
        """`function(*arguments, watch)`. If a bot fails, it is run again with a watch that stops there."""
        faults = dict(faults)
        died_in: set[int | None] = set()
        while isinstance(answer := self._ask(pickle.dumps((function, arguments, faults))), _Lost):
            call, timed_out, status = answer
            place = call.battle if call.number else None
            # One death may be no fault of the bot's: the system may have been short of memory.
            if not timed_out and place not in died_in:
                died_in.add(place)
                continue
            if place is None or (place in faults and faults[place].number <= call.number):
                raise InputError(
                    f"a worker process died twice ({_describe(status)}): if memory is short, try fewer --jobs"
                )
            cause = (
                f"took more than {self._bot_seconds:g} s (--bot-seconds)"
                if timed_out
                else f"ended its process ({_describe(status)})"
            )
            faults[place] = Fault(call.number, f"{call.subject} {cause}", timed_out)
        if isinstance(answer, InputError):
            raise answer
        return cast(_T, answer)

    def run_once(self, function: Callable[..., _T], *arguments: object) -> _T:
        """For a task that builds on earlier ones, and so cannot be run again in another process."""
        answer = self._ask(pickle.dumps((function, arguments, {})))
        if isinstance(answer, _Lost):
            raise InputError(f"its process ended ({_describe(answer.status)})")
        if isinstance(answer, InputError):
            raise answer
        return cast(_T, answer)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if self._child:
            self._child.close()

    def _ask(self, task: bytes) -> object:
        with self._lock:
            if self._closed:
                raise CancelledError
            if self._child is None or self._child.lost:
                self._child = _Child(self._bot_seconds)
            answer = self._child.ask(task)
        return answer()


class _Child:
    """One life of the process."""

    def __init__(self, bot_seconds: float) -> None:
        self.lost = False
        self._bot_seconds = bot_seconds
        self._busy = self._ready = False
        try:
            self._process, self._shared = _start(bot_seconds)
        except OSError as error:
            raise InputError(
                f"a worker process cannot be started: {error.strerror}: try fewer --jobs"
            ) from None
        self._requests = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        # The pipes block, so another thread waits on them while the caller's keeps the time.
        self._talker = ThreadPoolExecutor(1)

    def ask(self, task: bytes) -> Callable[[], object]:
        """Send a task. What is returned waits for its answer, or for a `_Lost`."""
        self._busy = True
        self._shared[:] = bytes(SHARED_BYTES)
        answer = self._talker.submit(self._exchange, task)

        def wait() -> object:
            # Counting ticks leaves out any time for which the machine slept.
            call, ticks = read_call(self._shared), 0
            while self._process.poll() is None:
                try:
                    result = answer.result(_TICK_SECONDS)
                except TimeoutError:
                    before, call = call, read_call(self._shared)
                    ticks = ticks + 1 if call.running and call == before else 0
                    if self._bot_seconds and ticks * _TICK_SECONDS >= self._bot_seconds:
                        return _Lost(call, True, self._kill())
                except (EOFError, OSError, pickle.UnpicklingError):
                    with suppress(subprocess.TimeoutExpired):
                        self._process.wait(_EXIT_SECONDS)
                    break
                else:
                    self._busy = False
                    return result
            return _Lost(read_call(self._shared), False, self._kill())

        return wait

    def close(self) -> None:
        if not self._busy:
            self._requests.close()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_EXIT_SECONDS)
        self._kill()

    def _exchange(self, task: bytes) -> Any:
        # Python may have printed something of its own as it started.
        self._ready = self._ready or any(line.endswith(process_main.READY) for line in self._answers)
        pickle.dump(task, self._requests)
        self._requests.flush()
        return pickle.load(self._answers)

    def _kill(self) -> int:
        if not self.lost:
            self.lost = True
            with suppress(OSError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)  # with any processes that a bot started
            self._talker.submit(self._close_pipes)
            self._talker.shutdown(wait=False)
        return self._process.wait()

    def _close_pipes(self) -> None:
        self._answers.close()
        with suppress(OSError):
            self._requests.close()


def _start(bot_seconds: float) -> tuple["subprocess.Popen[bytes]", mmap]:
    """In a group of its own, so that Ctrl-C reaches only the parent."""

    def spawn(shared_name: str, **options: Any) -> "subprocess.Popen[bytes]":
        command = [sys.executable, "-c", _PROGRAM, shared_name, str(bot_seconds), *map(str, sys.path)]
        errors = None if sys.__stderr__ else subprocess.DEVNULL
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, **options
        )

    if sys.platform == "win32":
        name = f"dicemech-{os.urandom(16).hex()}"
        shared = mmap(-1, SHARED_BYTES, tagname=name)
        return spawn(name, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP), shared
    import fcntl

    with tempfile.TemporaryFile(buffering=0) as file:
        file.write(bytes(SHARED_BYTES))
        shared = mmap(file.fileno(), SHARED_BYTES)
        # If a standard stream is closed the file gets its number, which the child needs for itself.
        with os.fdopen(fcntl.fcntl(file, fcntl.F_DUPFD_CLOEXEC, 3), "rb") as copy:
            return spawn(str(copy.fileno()), pass_fds=[copy.fileno()], start_new_session=True), shared


def _describe(status: int) -> str:
    if status < 0:
        return f"signal {-status}: {signal.strsignal(-status)}"
    # Windows's codes for a crash are known by their hexadecimal.
    return f"exit status {status}" if status < 256 else f"exit status 0x{status:X}"
