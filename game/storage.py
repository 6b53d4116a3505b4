"""Where the user's files live, and how they are written."""

import os
import tempfile
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """The user's maps, squads, saves and settings. It may not exist yet."""
    return Path(os.environ.get("DICEMECH_HOME") or user_data_path("dicemech", appauthor=False))


def write_atomically(path: Path, data: bytes) -> None:
    """A kill or a full disk leaves the old file or the new one, never a part. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # A folder rather than a temporary file, so that the result gets the user's usual permissions.
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as folder:
        draft = Path(folder, "draft")
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
