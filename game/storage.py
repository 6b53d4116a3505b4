"""Where the user's files live, and how they are written."""

import os
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

_DRAFT_FOLDER = ".writing-"
_DRAFT = "draft"
# A younger draft may belong to another process that is still writing it.
_ABANDONED_AFTER_SECONDS = 600


def data_folder() -> Path:
    """The user's maps, squads, saves and settings. It may not exist yet."""
    return Path(os.environ.get("DICEMECH_HOME") or user_data_path("dicemech", appauthor=False))


def write_atomically(path: Path, data: bytes) -> None:
    """A kill or a full disk leaves the old file or the new one, never a part. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # A folder rather than a temporary file, so that the result gets the user's usual permissions.
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=_DRAFT_FOLDER) as folder:
        draft = Path(folder, _DRAFT)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    _clear_abandoned_drafts(path.parent)


def _clear_abandoned_drafts(parent: Path) -> None:
    """Remove what killed writes left behind, and nothing else."""
    for folder in parent.glob(f"{_DRAFT_FOLDER}*"):
        with suppress(OSError):
            if not folder.is_symlink() and time.time() - folder.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                (folder / _DRAFT).unlink(missing_ok=True)
                folder.rmdir()
