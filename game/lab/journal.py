"""The folder of a run that is not a fixed list of battles: its plan, and a line for each result."""

import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import BinaryIO, Generic, TypeVar

import msgspec
from filelock import FileLock
from msgspec import Struct

from dicemech.game.errors import InputError
from dicemech.game.storage import write_atomically

from .folder import LOCK, writing_to

_T = TypeVar("_T")

_MAX_PLAN_BYTES = 64 * 2**20
_MAX_LINE_BYTES = 2**16


class _Header(Struct):
    kind: str = ""
    format: int = 0


@dataclass(frozen=True)
class Layout(Generic[_T]):
    plan: str  # the names of its two files
    lines: str
    line: type[_T]
    outputs: tuple[str, ...]  # a folder that has any of these, and no such plan, is another run's
    nouns: Mapping[str, str]  # for the plan's keys, where they are not plain words
    in_place: Callable[[_T, int], bool] = lambda value, number: (
        True
    )  # whether it can be the line of that number


class Journal(Generic[_T]):
    def __init__(self, lines: BinaryIO, layout: Layout[_T]) -> None:
        self._lines, self._layout = lines, layout

    def read(self) -> Iterator[_T]:
        """Up to the first line that is not whole. `add` carries on from there."""
        end = self._lines.seek(0)
        for number in count():
            value = self._decoded(self._lines.readline(_MAX_LINE_BYTES))
            if value is None or not self._layout.in_place(value, number):
                break
            end = self._lines.tell()
            yield value
        self._lines.truncate(self._lines.seek(end))

    def add(self, value: _T) -> None:
        data = msgspec.json.encode(value)
        self._lines.write(b"%08x %s\n" % (zlib.crc32(data), data))
        self._lines.flush()

    def _decoded(self, line: bytes) -> _T | None:
        checksum, _, data = line.removesuffix(b"\n").partition(b" ")
        if not line.endswith(b"\n") or checksum != b"%08x" % zlib.crc32(data):
            return None
        try:
            return msgspec.json.decode(data, type=self._layout.line)
        except ValueError:
            return None


@contextmanager
def open_journal(path: Path, layout: Layout[_T], plan: bytes) -> Iterator[Journal[_T]]:
    """Start a run, or resume the same one. Raises InputError, and touches nothing, for any other folder.

    `plan` is a JSON object with a `kind` and a `format`.
    """
    with writing_to(path):
        if (path / layout.plan).exists():
            if how := _difference(path / layout.plan, plan, layout.nouns):
                raise other_run(path, how)
        elif name := next((name for name in layout.outputs if (path / name).exists()), None):
            raise InputError(f"{path}: this folder holds another run's {name}: choose another --out")
        path.mkdir(parents=True, exist_ok=True)
        with FileLock(path / LOCK, blocking=False):
            if not (path / layout.plan).exists():
                write_atomically(path / layout.plan, plan)
            with (path / layout.lines).open("a+b") as lines:
                yield Journal(lines, layout)


def other_run(path: Path, how: str) -> InputError:
    return InputError(f"{path}: this folder holds a different run ({how}): choose another --out")


def _difference(file: Path, plan: bytes, nouns: Mapping[str, str]) -> str | None:
    if file.stat().st_size > _MAX_PLAN_BYTES:
        return f"its {file.name} is too large"
    try:
        data = file.read_bytes()
        header, stored = msgspec.json.decode(data, type=_Header), msgspec.json.decode(data)
    except (ValueError, RecursionError):
        return f"its {file.name} is damaged"
    wanted = msgspec.json.decode(plan)
    if header.kind != wanted["kind"]:
        return "it is from another command"
    if header.format > wanted["format"]:
        return "it is from a newer Dicemech"
    differing = (key for key, value in wanted.items() if stored.get(key) != value)
    return next((f"it differs in its {nouns.get(key, key)}" for key in differing), None)
