"""The run folder: the plan, a row for each battle, and enough to carry on after a kill."""

import csv
import io
import os
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import BinaryIO

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct, structs

from dicemech.game.battle.record import decode_chain, encode_chain
from dicemech.game.errors import InputError
from dicemech.game.storage import write_atomically

from .batch import Batch
from .plan import FORMAT, Plan
from .play import Result, digest_of
from .tally import Tally
from .workers import Workers

PLAN, PROGRESS, GAMES, LOCK = "run.json", "progress.msgpack", "games.csv", ".lock"
GAMES_FOR_EXCEL = "games-excel.csv"
COLUMNS = (
    *("game", "pair", "seed", "batch", "map", "squad_a", "squad_b", "bot_a", "bot_b", "spawn_a"),
    *("first_initiative", "winner", "score_a", "ending", "rounds", "decisions", "digest", "error"),
)

_SECONDS_BETWEEN_SAVES = 1.0
_MAX_PLAN_BYTES = 256 * 2**20
_SPOT_CHECKS = 4
_SCORES = {"a": 1, None: 0.5, "b": 0}


class _Header(Struct):
    kind: str = ""
    format: int = 0


class _Progress(Struct):
    tallies: list[Tally]
    csv_bytes: int = 0  # the rows that the tallies hold; any later ones are played again
    csv_checksum: int = 0
    # Of the first batch's first battles, to notice a game or a bot that has changed since.
    # None for one in which a bot hung or crashed, which it may not do again.
    digests: list[str | None] = []


def as_text(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def read_plan(path: Path) -> Plan:
    file = path / PLAN
    try:
        if not file.is_file():
            raise InputError(f"{path}: this is not a run folder: it has no {PLAN}")
        if file.stat().st_size > _MAX_PLAN_BYTES:
            raise InputError(f"{file}: this is too large to be a run's plan")
        data = file.read_bytes()
        header = msgspec.json.decode(data, type=_Header)
        if header.kind != "dicemech run":
            raise InputError(f"{file}: this is not a Dicemech run")
        if header.format > FORMAT:
            raise InputError(f"{path}: this run is from a newer Dicemech: update the game to open it")
        return msgspec.json.decode(data, type=Plan, dec_hook=decode_chain)
    except OSError as error:
        raise InputError(f"{file}: cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file}: the run is damaged, or from another version: {error}") from None


class RunFolder:
    def __init__(self, path: Path, progress: _Progress, rows: BinaryIO, warn: Callable[[str], None]) -> None:
        self.path = path
        self.tallies = progress.tallies
        self._progress = progress
        self._rows = rows
        self._warn = cache(warn)  # each warning once
        self._next_save = time.monotonic() + _SECONDS_BETWEEN_SAVES
        self._unsaved = False
        self._whole = True  # false while a pair is half added, when Ctrl-C must not save

    def add(self, batch: Batch, tally: Tally, pair: Sequence[Result], first_game: int, seed: int) -> None:
        self._whole = False
        if not self._unsaved and self._rows.tell() != self._progress.csv_bytes:
            self._rows.truncate(self._rows.seek(self._progress.csv_bytes))
        if not self._progress.csv_bytes:
            self._write([COLUMNS])
        self._write([_row(batch, result, first_game, seed) for result in pair])
        tally.add(pair, first_game, seed)
        if first_game == 1 and tally.games <= _SPOT_CHECKS:
            self._progress.digests += [None if result.fault else result.digest for result in pair]
        self._whole = self._unsaved = True
        if time.monotonic() > self._next_save:
            self.save()

    def save(self) -> None:
        if self._whole and self._unsaved:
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
def open_run(
    path: Path, plan: Plan, workers: Workers, warn: Callable[[str], None] = lambda text: None
) -> Iterator[RunFolder]:
    """Start a run, or resume the same one. Raises InputError, and touches nothing, for any other folder."""
    try:
        _refuse_others(path, plan)
        path.mkdir(parents=True, exist_ok=True)
        with FileLock(path / LOCK, blocking=False):
            if not (path / PLAN).exists():
                write_atomically(path / PLAN, msgspec.json.encode(plan, enc_hook=encode_chain))
            progress = _read_progress(path, plan, workers)
            with (path / GAMES).open("ab") as rows:
                folder = RunFolder(path, progress, rows, warn)
                try:
                    yield folder
                finally:
                    folder.save()
    except Timeout:
        raise InputError(f"{path}: another run is writing to this folder now") from None
    except OSError as error:
        raise InputError(f"{error.filename or path}: cannot be written: {error.strerror}") from None


def _refuse_others(path: Path, plan: Plan) -> None:
    if path.exists() and not path.is_dir():
        raise InputError(f"{path}: this is a file, and --out needs a folder")
    if (path / PLAN).exists():
        if difference := _difference(read_plan(path), plan):
            raise InputError(
                f"{path}: this folder holds a different run ({difference}): choose another --out"
            )
        return
    for name in (GAMES, GAMES_FOR_EXCEL, PROGRESS, "summary.json", "report.html", "replays"):
        if (path / name).exists():
            raise InputError(f"{path}: this folder holds another run's {name}: choose another --out")


def _difference(old: Plan, new: Plan) -> str | None:
    if old.command != new.command:
        return f"it is from `{old.command}`"
    if old.stop_margin != new.stop_margin:
        return "it stops by another rule"
    if len(old.batches) != len(new.batches):
        return "it has other match-ups"
    nouns = {"a": "squad A", "b": "squad B", "bot_a": "bot A", "bot_b": "bot B", "games": "number of games"}
    for before, after in zip(old.batches, new.batches, strict=True):
        if before.arena.board != after.arena.board:
            return "its map differs"
        for field in structs.fields(Batch):
            if field.name != "arena" and getattr(before, field.name) != getattr(after, field.name):
                return f"its {nouns.get(field.name, field.name)} differs"
    return None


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
    for index, digest in enumerate(progress.digests):
        if digest is not None and workers.call(digest_of, plan.batches[0], index) != digest:
            raise InputError(
                f"{path}: this folder holds a different run (game {index + 1} now plays out differently, "
                "so the game or a bot has changed): choose another --out"
            )
    return progress


def _checksum(file: Path, length: int) -> int:
    checksum = 0
    if file.is_file():
        with file.open("rb") as stream:
            while block := stream.read(min(length, 2**16)):
                checksum, length = zlib.crc32(block, checksum), length - len(block)
    return checksum


def _row(batch: Batch, result: Result, first_game: int, seed: int) -> list[object]:
    game = first_game + result.index
    names = (batch.label, batch.arena.board.name, batch.a.name, batch.b.name, batch.bot_a, batch.bot_b)
    row: list[object] = [game, result.index // 2 + 1, seed, *map(as_text, names), result.index % 2 + 1]
    if result.error:
        return [*row, "", "error", "", "", "", "", "", as_text(result.error)]
    outcome = (result.first, result.winner or "draw", _SCORES[result.winner], result.ending)
    return [*row, *outcome, result.rounds, result.decisions, result.digest, ""]
