"""The folder of a run of campaigns: its plan, and a line for each campaign, to carry on after a kill."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from dicemech.game.errors import InputError
from dicemech.game.storage import write_atomically

from .campaign_play import FORMAT, KIND, CampaignPlan, Played
from .folder import LOCK
from .plan_file import PLAN

LINES = "campaigns.log"
OUTPUTS = (LINES, "games.csv", "summary.json", "report.html", "replays")
_MAX_PLAN_BYTES = 64 * 2**20
_MAX_LINE_BYTES = 2**16
_NOUNS = {
    "games": "number of games",
    "bots": "choice of bots",
    "campaign": "campaign, rules or squads",
    "without": "--without",
}


class _Header(Struct):
    kind: str = ""
    format: int = 0


class CampaignFolder:
    def __init__(self, lines: BinaryIO) -> None:
        self._lines = lines

    def played(self) -> Iterator[Played]:
        """Up to the first line that is not whole. `add` carries on from there."""
        self._lines.seek(0)
        index = end = 0
        while (played := _read_line(self._lines.readline(_MAX_LINE_BYTES))) and played.index == index:
            index, end = index + 1, self._lines.tell()
            yield played
        self._lines.truncate(self._lines.seek(end))

    def add(self, played: Played) -> None:
        data = msgspec.json.encode(played)
        self._lines.write(b"%08x %s\n" % (zlib.crc32(data), data))
        self._lines.flush()


def _read_line(line: bytes) -> Played | None:
    checksum, _, data = line.removesuffix(b"\n").partition(b" ")
    if not line.endswith(b"\n") or checksum != b"%08x" % zlib.crc32(data):
        return None
    try:
        return msgspec.json.decode(data, type=Played)
    except ValueError:
        return None


@contextmanager
def open_campaign_run(
    path: Path, plan: CampaignPlan, play_again: Callable[[int], Played]
) -> Iterator[CampaignFolder]:
    """Start a run, or resume the same one. Raises InputError, and touches nothing, for any other folder."""
    try:
        _refuse_others(path, plan)
        path.mkdir(parents=True, exist_ok=True)
        with FileLock(path / LOCK, blocking=False):
            if not (path / PLAN).exists():
                write_atomically(path / PLAN, plan.encoded())
            with (path / LINES).open("a+b") as lines:
                folder = CampaignFolder(lines)
                _spot_check(path, folder, play_again)
                yield folder
    except Timeout:
        raise InputError(f"{path}: another run is writing to this folder now") from None
    except OSError as error:
        raise InputError(f"{error.filename or path}: cannot be written: {error.strerror}") from None


def holds_campaigns(path: Path) -> bool:
    return (path / LINES).is_file()


def _refuse_others(path: Path, plan: CampaignPlan) -> None:
    if path.exists() and not path.is_dir():
        raise InputError(f"{path}: this is a file, and --out needs a folder")
    if (path / PLAN).exists():
        if how := _difference(path / PLAN, plan):
            raise InputError(f"{path}: this folder holds a different run ({how}): choose another --out")
    elif name := next((name for name in OUTPUTS if (path / name).exists()), None):
        raise InputError(f"{path}: this folder holds another run's {name}: choose another --out")


def _difference(file: Path, plan: CampaignPlan) -> str | None:
    try:
        data = file.read_bytes() if file.stat().st_size <= _MAX_PLAN_BYTES else b"{}"
        header, stored = msgspec.json.decode(data, type=_Header), msgspec.json.decode(data)
    except (ValueError, RecursionError):
        return f"its {PLAN} is damaged"
    if header.kind != KIND:
        return "it is from another command"
    if header.format > FORMAT:
        return "it is from a newer Dicemech"
    for key, value in msgspec.json.decode(plan.encoded()).items():
        if stored.get(key) != value:
            return f"it differs in its {_NOUNS.get(key, key)}"
    return None


def _spot_check(path: Path, folder: CampaignFolder, play_again: Callable[[int], Played]) -> None:
    ends: dict[str, Played] = {}
    for played in folder.played():
        if not played.error:
            ends.setdefault("first", played)
            ends["last"] = played
    for played in ends.values():
        if play_again(played.index) != played:
            raise InputError(
                f"{path}: this folder holds a different run (game {played.index + 1} now plays out "
                "differently, so the game or a bot has changed): choose another --out"
            )
