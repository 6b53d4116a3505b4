"""Reading and writing the file."""

import hashlib
from pathlib import Path
from typing import Any, Final

import msgspec
from msgspec import Struct

from dicemech.game.battle.record import Record, digest
from dicemech.game.battle.tagged import decode_value, encode_value
from dicemech.game.bot_spec import BotSpec
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_SAVE_BYTES, MAX_TEXT
from dicemech.game.storage import write_atomically

from ..file_type import expecting
from ..text import decode_text
from . import format_1
from .checks import check_history, check_position
from .format_1_state import format_1_digest
from .map_art import map_art
from .value_checks import check_texts

KIND: Final = "dicemech save"
FORMAT = 2
MAX_PATH = 4096
HUMAN = "human"

# Each takes a record of its format, as plain JSON, to the next format.
_UPGRADES = {1: format_1.upgrade_record}


class Save(Struct, frozen=True, kw_only=True):
    seats: tuple[str, ...]  # for each side, HUMAN or a bot's spec
    map: str = ""  # the map's built-in name or path, for its art alone
    map_art: str = ""  # the files of a pack's map, which are added when it is first written
    record: Record
    # These two tell of the file that it was read from, and are not written.
    format: int = FORMAT
    intact: bool = True  # whether a checksum shows that the record is as it was written

    def safe_seats(self, stand_in: str) -> tuple[str, ...]:
        """The seats, less any that would import a user's own bot: opening a file never runs code."""
        return tuple(stand_in if BotSpec.parse(seat).runs_code else seat for seat in self.seats)

    @property
    def digest(self) -> str:
        """The one that its row in a run folder has."""
        record = self.record
        if self.format == 1:
            return format_1_digest(record.snapshot)
        return digest(record.steps, record.snapshot.turn.outcome)


class _Header(Struct):
    kind: str = ""
    format: int = 0


class _File(_Header, kw_only=True):
    seats: tuple[str, ...]
    map: str = ""
    map_art: str = ""
    checksum: str = ""
    record: dict[str, Any]


def _checksum(record: object) -> str:
    """Of the values, so that an editor may lay the file out as it likes."""
    return hashlib.sha256(msgspec.json.encode(record, order="sorted")).hexdigest()


def encode_save(save: Save) -> bytes:
    record = msgspec.to_builtins(save.record, enc_hook=encode_value, str_keys=True)
    # A record that could not be vouched for is not vouched for by being copied.
    checksum = _checksum(record) if save.intact else ""
    art = save.map_art or map_art(save.map)
    file = _File(KIND, FORMAT, seats=save.seats, map=save.map, map_art=art, checksum=checksum, record=record)
    return msgspec.json.encode(file)


def write_save(path: Path, save: Save) -> None:
    """Raises OSError, and leaves any old file whole."""
    write_atomically(path, encode_save(save))


def load_save(path: Path) -> Save:
    """Read a save and check that every step makes sense. Raises InputError, and never changes the file."""
    with expecting("save", path):
        save = read_save(path)
    try:
        check_history(save.record)
    except ValueError as error:
        raise _damaged(path, error) from None
    return save


def read_save(path: Path) -> Save:
    """Quick, and checked only enough to list. Raises InputError."""
    data = _read(path)
    try:
        text = decode_text(data)
        # A newer save may hold anything, so its version is read first and alone.
        header = msgspec.json.decode(text, type=_Header)
        if header.kind != KIND:
            raise InputError(f"{path}: this is not a Dicemech save")
        if header.format > FORMAT:
            raise _newer(path)
        if header.format < 1:
            raise ValueError("it has no version")
        return _opened(msgspec.json.decode(text, type=_File), path)
    except (ValueError, RecursionError) as error:
        raise _damaged(path, error) from None


def _opened(file: _File, path: Path) -> Save:
    intact = bool(file.checksum) and file.checksum == _checksum(file.record)
    plain = file.record
    for version in range(file.format, FORMAT):
        plain = _UPGRADES[version](plain)
    try:
        record = msgspec.convert(plain, Record, dec_hook=decode_value, str_keys=True)
    except msgspec.ValidationError:
        # It is as it was written, so it names a component, an effect or an event that came after this game.
        if intact:
            raise _newer(path) from None
        raise
    if len(file.seats) != len(record.setup.sides):
        raise ValueError("it does not have one player for each side")
    check_texts(file.map, *file.seats, longest=MAX_PATH)
    check_position(record)
    return Save(
        seats=file.seats, map=file.map, map_art=file.map_art, record=record, format=file.format, intact=intact
    )


def _newer(path: Path) -> InputError:
    return InputError(f"{path}: this save is from a newer Dicemech: update the game to open it")


def _damaged(path: Path, cause: Exception) -> InputError:
    return InputError(f"{path}: the save is damaged: {str(cause)[:MAX_TEXT]}")


def _read(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError(f"{path}: this is a folder, not a save; a run keeps its own under replays/")
        if not path.is_file():
            raise InputError(f"{path}: there is no such file")
        if path.stat().st_size > MAX_SAVE_BYTES:
            raise InputError(f"{path}: a save is at most {MAX_SAVE_BYTES // 2**20} MB, and this is larger")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
