"""The run folder: the plan, a row for each battle, and enough to carry on after a kill."""

import csv
import io
import os
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from dicemech.game.errors import InputError
from dicemech.game.storage import write_atomically

from .archive import FOLDER, Archive
from .batch import Batch
from .plan import OtherRunError, Plan
from .plan_file import PLAN, difference, read_plan, write_plan
from .play import Job, Result, digest_of
from .rows import GAMES, columns_for, read_rows, row_for
from .tally import Tally
from .workers import Workers

PROGRESS, LOCK = "progress.msgpack", ".lock"
GAMES_FOR_EXCEL, FIGURES = "games-excel.csv", "figures.csv"
OUTPUTS = (GAMES, GAMES_FOR_EXCEL, FIGURES, PROGRESS, "summary.json", "report.html", "replays", FOLDER)
# The plans of runs that begin with battles of their own, by command. Its run.json comes after them.
EARLIER_PLANS = {"balance search": "search.json", "balance tune": "tune.json"}

_SECONDS_BETWEEN_SAVES = 1.0
_SPOT_CHECKS = 4  # from the start, and as many again from all through the run


class _Progress(Struct):
    tallies: list[Tally]
    csv_bytes: int = 0  # the rows that the tallies hold; any later ones are played again
    csv_checksum: int = 0
    # Of the first batch's first battles, to notice a game or a bot that has changed since.
    # None for one in which a bot hung or crashed, which it may not do again.
    digests: list[str | None] = []


class RunFolder:
    def __init__(
        self, path: Path, plan: Plan, progress: _Progress, rows: BinaryIO, warn: Callable[[str], None]
    ) -> None:
        self.path = path
        self.format = plan.format
        self._columns = columns_for(plan.batches)
        self._archive = Archive(path)
        self.tallies = progress.tallies
        self._progress = progress
        self._rows = rows
        self._warn = cache(warn)  # each warning once
        self._next_save = time.monotonic() + _SECONDS_BETWEEN_SAVES
        self._unsaved = False
        self._whole = True  # false while a pair is half added, when Ctrl-C must not save

    def add(self, batch: Batch, tally: Tally, pair: Sequence[Result], first_game: int) -> None:
        self._whole = False
        if not self._unsaved and self._rows.tell() != self._progress.csv_bytes:
            self._rows.truncate(self._rows.seek(self._progress.csv_bytes))
        if not self._progress.csv_bytes:
            self._write([self._columns])
        self._write([row_for(batch, result, first_game, self._columns) for result in pair])
        for result in pair:
            assert result.steps is not None
            self._archive.add(first_game + result.index, result.steps)
        tally.add(batch, pair, first_game)
        if first_game == 1 and tally.games <= _SPOT_CHECKS:
            self._progress.digests += [None if result.fault else result.digest for result in pair]
        self._whole = self._unsaved = True
        if time.monotonic() > self._next_save:
            self.save()

    def save(self) -> None:
        if self._whole and self._unsaved:
            self._archive.save()
            began = time.monotonic()
            self._rows.flush()
            os.fsync(self._rows.fileno())
            try:
                write_atomically(self.path / PROGRESS, msgspec.msgpack.encode(self._progress))
                self._unsaved = False
            except PermissionError as error:
                self._warn(
                    f"{self.path / PROGRESS}: cannot be written: {error.strerror}: another program may have "
                    "it open. The run goes on, but a resume may play some battles again"
                )
            # A large study or a slow disk saves less often, to keep saving under 2% of the time.
            self._next_save = began + max(_SECONDS_BETWEEN_SAVES, 50 * (time.monotonic() - began))

    def _write(self, rows: Sequence[Sequence[object]]) -> None:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(rows)
        data = text.getvalue().encode(errors="replace")
        self._rows.write(data)
        self._progress.csv_bytes += len(data)
        self._progress.csv_checksum = zlib.crc32(data, self._progress.csv_checksum)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turns whatever keeps a run from its folder into an InputError."""
    try:
        if path.exists() and not path.is_dir():
            raise InputError(f"{path}: this is a file, and --out needs a folder")
        yield
    except Timeout:
        raise InputError(f"{path}: another run is writing to this folder now") from None
    except OSError as error:
        raise InputError(f"{error.filename or path}: cannot be written: {error.strerror}") from None


@contextmanager
def open_run(
    path: Path, plan: Plan, workers: Workers, warn: Callable[[str], None] = lambda text: None
) -> Iterator[RunFolder]:
    """Start a run, or resume the same one. Raises InputError, and touches nothing, for any other folder."""
    with writing_to(path):
        _refuse_others(path, plan)
        path.mkdir(parents=True, exist_ok=True)
        with FileLock(path / LOCK, blocking=False):
            if not (path / PLAN).exists():
                write_plan(path, plan)
            # An older folder keeps its format, so that all its rows have one kind of digest.
            stored = read_plan(path)
            progress = _read_progress(path, stored, workers)
            with (path / GAMES).open("ab") as rows:
                folder = RunFolder(path, stored, progress, rows, warn)
                try:
                    yield folder
                finally:
                    folder.save()


def _refuse_others(path: Path, plan: Plan) -> None:
    if (path / PLAN).exists():
        if how := difference(read_plan(path), plan):
            raise OtherRunError(f"{path}: this folder holds a different run ({how}): choose another --out")
        return
    for name in (*OUTPUTS, *(name for command, name in EARLIER_PLANS.items() if command != plan.command)):
        if (path / name).exists():
            raise InputError(f"{path}: this folder holds another run's {name}: choose another --out")


def _read_progress(path: Path, plan: Plan, workers: Workers) -> _Progress:
    file = path / PROGRESS
    if not file.exists():
        return _Progress([Tally() for _ in plan.batches])
    try:
        progress = msgspec.msgpack.decode(file.read_bytes(), type=_Progress)
        if len(progress.tallies) != len(plan.batches):
            raise ValueError("it is from another run")
    except ValueError as error:
        raise InputError(f"{file}: this is damaged ({error}): delete it to play the run again") from None
    if _checksum(path / GAMES, progress.csv_bytes) != progress.csv_checksum:
        raise InputError(
            f"{path / GAMES}: this has been changed since the run wrote it: "
            f"choose another --out, or delete {PROGRESS} to play the run again and replace it"
        )
    for game, digest in _spot_checks(path, progress).items():
        batch, index = plan.locate(game)
        if workers.call(digest_of, Job(batch, plan.format), index) != digest:
            raise OtherRunError(
                f"{path}: this folder holds a different run (game {game} now plays out differently, "
                "so the game or a bot has changed): choose another --out"
            )
    return progress


def _spot_checks(path: Path, progress: _Progress) -> dict[int, str]:
    """Some games that are played, with their digests."""
    checks = {game: digest for game, digest in enumerate(progress.digests, 1) if digest is not None}
    if played := sum(tally.games for tally in progress.tallies):
        spacing = -(-played // _SPOT_CHECKS)
        for place, row in enumerate(islice(read_rows(path), played), 1):
            if row["digest"] and (played - place) % spacing == 0:
                checks[int(row["game"])] = row["digest"]
    return checks


def _checksum(file: Path, length: int) -> int:
    checksum = 0
    if file.is_file():
        with file.open("rb") as stream:
            while block := stream.read(min(length, 2**16)):
                checksum, length = zlib.crc32(block, checksum), length - len(block)
    return checksum
