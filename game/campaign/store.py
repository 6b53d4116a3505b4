"""Keeping a campaign on disk: a folder with its save, and a save of each battle that has begun.

A result is applied by the one write that replaces the campaign's save, so a kill leaves it applied or not.
If not, the finished battle is still there to be collected.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec.structs import replace

from dicemech.game.bot_spec import BotSpec
from dicemech.game.bots import DEFAULT_BOT, make_bot
from dicemech.game.content.saves import HUMAN, Save, load_save, write_save
from dicemech.game.content.search_path import Entry
from dicemech.game.errors import InputError
from dicemech.game.storage import data_folder, write_atomically

from .battles import is_next, with_result
from .progress import Progress
from .save_file import decode_progress, encode_progress, read_bytes

FOLDER = "campaign_saves"
FILE = "campaign.json"
_LOCK = ".lock"
_LOCK_SECONDS = 5


class StaleError(InputError):
    """Another window has played on. The file's `progress` is now what that one left."""


class CampaignFile:
    """Every method raises InputError if it cannot read or write, and then `progress` is what is on disk."""

    def __init__(self, path: Path) -> None:
        """Opens a save, or its folder, and writes nothing. Call `collect` next, to play on."""
        self.path = path / FILE if path.is_dir() else path
        self._data = b""
        self.reload()

    @classmethod
    def create(cls, progress: Progress) -> "CampaignFile":
        """In a new folder, so that no other campaign is touched."""
        parent, stem = data_folder() / FOLDER, f"{datetime.now():%Y-%m-%d %H.%M}"
        with _writing(parent):
            parent.mkdir(parents=True, exist_ok=True)
            for number in count(1):
                folder = parent / (f"{stem} ({number})" if number > 1 else stem)
                with suppress(FileExistsError):
                    folder.mkdir()
                    break
            write_atomically(folder / FILE, encode_progress(progress))
        return cls(folder / FILE)

    def reload(self) -> bool:
        """Whether the file had changed. A bot that is not built in gives its seat to the usual one."""
        data = read_bytes(self.path)
        if data == self._data and data:
            return False
        progress = decode_progress(data, self.path)
        first, second = (replace(each, seat=_safe_seat(each.seat)) for each in progress.players)
        self._data, self.progress = data, replace(progress, players=(first, second))
        return True

    def commit(self, progress: Progress) -> None:
        """Stores a choice. Raises StaleError, and writes nothing, if another window has changed the file."""
        if progress == self.progress:
            return
        if (progress.seed, progress.results) != (self.progress.seed, self.progress.results):
            raise ValueError("only `collect` changes the results")
        with self._locked():
            if self.reload():
                raise StaleError("This campaign has gone on in another window, so that choice was not made.")
            if self._battle_path.exists():
                raise StaleError("The battle has begun, so the forces cannot be changed.")
            self._write(progress)

    def collect(self, finished: Save | None = None) -> bool:
        """Applies the next battle's result, if it has ended, and says whether it did. Safe at any time.

        An ending in the battle's own file comes first. `finished` is for one that never reached the disk.
        """
        self.reload()
        if self.progress.phase != "battle" or not (finished or self._battle_path.exists()):
            return False
        with self._locked():
            self.reload()
            path, stored = self._battle_path, None
            with suppress(InputError):
                stored = load_save(path)
            save = next((each for each in (stored, finished) if each and self._has_ended(each)), None)
            if save is None:
                return False
            # A file that is damaged, newer or another battle's is left alone.
            if save is not stored and (
                is_next(self.progress, stored.record) if stored else not path.exists()
            ):
                write_save(path, save)
            self._write(with_result(self.progress, save.record))
        return True

    def replay_path(self, number: int) -> Path:
        """The ordinary save of a battle, counted from 0. The one in progress is kept there too."""
        return self.path.with_name(f"{self.path.stem}-battle-{number + 1}.json")

    @property
    def _battle_path(self) -> Path:
        return self.replay_path(len(self.progress.results))

    def _has_ended(self, save: Save) -> bool:
        return bool(save.record.snapshot.turn.outcome) and is_next(self.progress, save.record)

    def _write(self, progress: Progress) -> None:
        data = encode_progress(progress)
        write_atomically(self.path, data)
        self._data, self.progress = data, progress

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with _writing(self.path.parent), FileLock(self.path.with_name(_LOCK), timeout=_LOCK_SECONDS):
            yield


def saved_campaigns() -> list[Entry[CampaignFile]]:
    """Newest first. One that is damaged or newer is listed with its reason."""
    entries = []
    for path in sorted((data_folder() / FOLDER).glob(f"*/{FILE}"), key=_written_at, reverse=True):
        try:
            file, problem = CampaignFile(path), ""
        except InputError as error:
            file, problem = None, str(error)
        entries.append(Entry(path.parent.name, str(path), path, False, file, problem))
    return entries


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise InputError(f"The campaign could not be saved: another program is using {folder}.") from None
    except OSError as error:
        raise InputError(
            f"The campaign could not be saved: {error.strerror or error} (in {folder})."
        ) from None


def _written_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


def _safe_seat(seat: str) -> str:
    """Opening a file never runs code."""
    with suppress(InputError):
        if seat == HUMAN or (not BotSpec.parse(seat).runs_code and make_bot(seat)):
            return seat
    return DEFAULT_BOT
