"""Silence for C libraries that look for devices."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_STANDARD_ERROR = 2


@contextmanager
def standard_error_muted() -> Iterator[None]:
    """With no sound card or display, ALSA and Wayland complain straight to the descriptor."""
    try:
        original = os.dup(_STANDARD_ERROR)
    except OSError:  # There is none, as under pythonw.
        yield
        return
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        yield
    finally:
        os.dup2(original, _STANDARD_ERROR)
        os.close(original)
