"""Standard streams that cannot stop a command: a reader may leave, or a disk may fill, at any line."""

import errno
import io
import os
from collections.abc import Callable
from typing import Any, TextIO

# Windows gives EINVAL for a pipe that its reader has closed.
_READER_LEFT = (errno.EPIPE, errno.EINVAL)


class SafeStream:
    """Drops whatever is written once a write has failed. `failure` says why, unless the reader just left."""

    def __init__(self, stream: TextIO | None) -> None:
        self.failure: OSError | None = None
        self._stream = stream or io.StringIO()  # a program may be started with none
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    def write(self, text: str) -> int:
        self._attempt(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def _attempt(self, operation: Callable[[], object]) -> None:
        try:
            operation()
        except OSError as error:
            if error.errno not in _READER_LEFT:
                self.failure = error
            # What is still in the buffer needs somewhere to go, or Python would complain as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
