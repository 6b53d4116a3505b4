"""What a worker process runs: it answers pickled tasks from `WorkerProcess`, one at a time."""

import faulthandler
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from mmap import mmap
from queue import SimpleQueue
from typing import BinaryIO

from dicemech.game.errors import InputError

from .watch import SHARED_BYTES, Watch

READY = b"dicemech worker ready\n"
# Added to a bot's limit, so that the parent is always the first to notice.
_GRACE_SECONDS = 10


def main(shared_name: str, bot_seconds: float) -> None:
    # A user's bot may print or read, and must not reach the pipes.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    faulthandler.enable()  # says on which line a bot crashed
    if sys.platform == "win32":
        shared = mmap(-1, SHARED_BYTES, tagname=shared_name)
    else:
        shared = mmap(int(shared_name), SHARED_BYTES)

    tasks: SimpleQueue[bytes | None] = SimpleQueue()
    busy = threading.Lock()
    threading.Thread(target=_listen, args=(requests, tasks, busy), daemon=True).start()
    if bot_seconds:
        threading.Thread(target=_leave_if_frozen, args=(bot_seconds + _GRACE_SECONDS,), daemon=True).start()
    _send(answers, READY)
    for task in iter(tasks.get, None):
        with busy:
            answer = _answer(task, shared)
        _send(answers, answer)


def _answer(task: bytes, shared: mmap) -> bytes:
    try:
        function, arguments, faults = pickle.loads(task)
        return pickle.dumps(function(*arguments, Watch(faults, shared)))
    except InputError as error:
        return pickle.dumps(error)
    except BaseException:
        traceback.print_exc()
        os._exit(1)


def _send(answers: BinaryIO, data: bytes) -> None:
    try:
        answers.write(data)
        answers.flush()
    except OSError:
        _leave()


def _listen(requests: BinaryIO, tasks: "SimpleQueue[bytes | None]", busy: threading.Lock) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            tasks.put(pickle.load(requests))
    # The parent has finished, or was killed. An orderly exit lets a bot finish writing its own files.
    if busy.acquire(blocking=False):
        tasks.put(None)
        time.sleep(_GRACE_SECONDS)
    _leave()


def _leave_if_frozen(seconds: float) -> None:
    """C code that keeps the GIL stops `_listen` too. This timer needs no GIL, so no orphan spins for ever."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    while True:
        faulthandler.dump_traceback_later(seconds, file=nowhere, exit=True)
        time.sleep(1)


def _leave() -> None:
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)  # with any processes that a bot started
    os._exit(1)
