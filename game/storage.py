"""Where the user's files live, and how they are written."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_data_path

from dicemech.game.names import key_of

RESERVED_NAME = re.compile(r"con|prn|aux|nul|con(in|out)\$|(com|lpt)[\d¹²³]", re.IGNORECASE)  # on Windows
_LONGEST_STEM = 40
_DRAFT_PREFIX, _DRAFT_SUFFIX = ".writing-", ".draft"
_RETRY_SECONDS = (0.01, 0.05, 0.1, 0.25, 0.5, 1)
# A younger draft may belong to another process that is still writing it.
_ABANDONED_AFTER_SECONDS = 600


def data_folder() -> Path:
    """The user's maps, squads, saves and settings. It may not exist yet."""
    return Path(os.environ.get("DICEMECH_HOME") or user_data_path("dicemech", appauthor=False))


def file_stem(name: str) -> str:
    """What commands call a thing of this name. It is safe as a file's name on any system."""
    stem = "_".join(re.findall(r"[^\W_]+", key_of(name)))[:_LONGEST_STEM] or "unnamed"
    return f"{stem}_" if RESERVED_NAME.fullmatch(stem) else stem


def write_atomically(path: Path, data: bytes) -> None:
    """A kill or a full disk leaves the old file or the new one, never a part. Raises OSError."""
    with open_atomically(path) as file:
        file.write(data)


@contextmanager
def open_atomically(path: Path) -> Iterator[BinaryIO]:
    """`write_atomically`, for what is too large to hold."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Not `tempfile`: it makes files that only their owner may read, and on Windows it retries without end in
    # a folder that refuses writes.
    draft = path.parent / f"{_DRAFT_PREFIX}{os.urandom(8).hex()}{_DRAFT_SUFFIX}"
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        move(draft, path)
    except OSError as error:
        if error.filename == str(draft):
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
    _clear_abandoned_drafts(path.parent)


def move(source: Path, target: Path) -> None:
    """Windows refuses while another program has either open, as a virus scanner does for a moment."""
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(seconds)
    source.replace(target)


def _clear_abandoned_drafts(parent: Path) -> None:
    """Remove what killed writes left behind, and nothing else."""
    for draft in parent.glob(f"{_DRAFT_PREFIX}*"):
        with suppress(OSError):
            if draft.is_symlink() or time.time() - draft.stat().st_mtime < _ABANDONED_AFTER_SECONDS:
                continue
            if draft.suffix == _DRAFT_SUFFIX:
                draft.unlink()
            else:  # version 0.1 put each draft in a folder
                (draft / "draft").unlink(missing_ok=True)
                draft.rmdir()
