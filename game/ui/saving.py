"""Where battles are kept: autosaves, named saves and the replays of finished battles."""

import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Literal
from urllib.parse import quote, unquote

from dicemech.game.content.saves import Save, read_save, write_save
from dicemech.game.content.search_path import files_in
from dicemech.game.errors import InputError
from dicemech.game.storage import data_folder
from dicemech.game.ui.tally import count_result

Folder = Literal["autosaves", "saves", "replays"]

# What some file system refuses or hides. Escaping keeps the name as it was typed.
_UNSAFE = re.compile(r'[<>:"/\\|?*%\x00-\x1f]')
_UNSAFE_START = re.compile(r"[.~]|(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def kept(folder: Folder) -> list[Path]:
    """The files in one of the folders, newest first."""
    return sorted(files_in(data_folder() / folder, (".json",)), key=written_at, reverse=True)


def written_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


def written_on(path: Path) -> str:
    return f"{datetime.fromtimestamp(written_at(path)):%d %b %Y, %H:%M}"


def named_path(name: str) -> Path:
    stem = _UNSAFE.sub(lambda unsafe: quote(unsafe[0], safe=""), name.strip())
    if _UNSAFE_START.match(stem):
        stem = f"%{ord(stem[0]):02X}{stem[1:]}"
    return data_folder() / "saves" / f"{stem}.json"


def name_of(path: Path) -> str:
    return unquote(path.stem)


def why_unwritten(error: OSError) -> str:
    return f"{error.strerror or error} (in {data_folder()})."


class Autosave:
    """Keeps one battle on disk. Call `store` after every action, `update` every frame and `close` at the end.

    Each battle has a file of its own, so starting one never touches another, or a damaged or newer file.
    A battle that is opened where its autosave left off carries on in that file. A finished one
    moves to the replays, and joins the tally. `report` hears of a failed write, once until one works.
    """

    def __init__(self, opening: Save, report: Callable[[str], object]) -> None:
        self._opening = opening
        self._report = report
        self._path: Path | None = None
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="autosave")
        self._writing: Future[None] | None = None
        self.failing = False  # The battle on screen is not on disk.

    @property
    def busy(self) -> bool:
        """`store` would wait. A bot can hold its next action until this is false."""
        return self._writing is not None and not self._writing.done()

    def ready_within(self, seconds: float) -> bool:
        """Give the write that is under way this long to end."""
        return self._writing is None or bool(wait([self._writing], seconds).done)

    def store(self, save: Save) -> None:
        """Write in the background. The write before must end first, so a kill loses one action at most."""
        self._finish_writing()
        self._writing = self._writer.submit(self._write, save)

    def update(self) -> None:
        if not self.busy:
            self._finish_writing()

    def close(self) -> None:
        self._finish_writing()
        self._writer.shutdown()

    def _finish_writing(self) -> None:
        writing, self._writing = self._writing, None
        if writing is None:
            return
        try:
            writing.result()
            self.failing = False
        except OSError as error:
            if not self.failing:
                self._report(f"The battle could not be saved, but you can play on. {why_unwritten(error)}")
            self.failing = True

    def _write(self, save: Save) -> None:
        old = self._path or self._resumed_file()
        folder: Folder = "replays" if save.record.snapshot.turn.outcome else "autosaves"
        path = old if old and old.parent.name == folder else _unused_path(folder, save)
        write_save(path, save)
        self._path = path
        with suppress(InputError):  # The results screen says what is wrong with the tally's file.
            count_result(save)
        if old and old != path:
            old.unlink(missing_ok=True)

    def _resumed_file(self) -> Path | None:
        record = self._opening.record
        for path in kept("autosaves"):
            with suppress(InputError):
                if _seed_label(self._opening) in path.stem and read_save(path).record == record:
                    return path
        return None


def _seed_label(save: Save) -> str:
    return f"seed {str(save.record.seed)[:20]}"


def _unused_path(folder: Folder, save: Save) -> Path:
    stem = f"{datetime.now():%Y-%m-%d %H.%M} {_seed_label(save)}"
    names = (f"{stem} ({number}).json" if number > 1 else f"{stem}.json" for number in count(1))
    return next(path for name in names if not (path := data_folder() / folder / name).exists())
