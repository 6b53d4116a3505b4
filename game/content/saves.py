"""Saves and replays, which are the same JSON file."""

from pathlib import Path
from typing import Final, Literal

import msgspec
from msgspec import Struct

from dicemech.game.battle.record import MECHANICS, Record, decode_chain, encode_chain
from dicemech.game.battle.replay import verify
from dicemech.game.bot_spec import BotSpec
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_SAVE_BYTES, MAX_TEXT
from dicemech.game.storage import write_atomically

from .file_type import expecting
from .save_checks import check_history, check_position, check_texts

KIND: Final = "dicemech save"
FORMAT = 1
MAX_PATH = 4096
HUMAN = "human"


class Save(Struct, frozen=True, kw_only=True):
    kind: Literal["dicemech save"] = KIND
    format: int = FORMAT
    seats: tuple[str, ...]  # for each side, HUMAN or a bot's spec
    map: str = ""  # the map's built-in name or path, for its art alone
    record: Record

    def safe_seats(self, stand_in: str) -> tuple[str, ...]:
        """The seats, less any that would import a user's own bot: opening a file never runs code."""
        return tuple(stand_in if BotSpec.parse(seat).runs_code else seat for seat in self.seats)


class _Header(Struct):
    kind: str = ""
    format: int = 0


class _RecordAge(Struct):
    mechanics: int


class _Age(Struct):
    record: _RecordAge


def encode_save(save: Save) -> bytes:
    return msgspec.json.encode(save, enc_hook=encode_chain)


def write_save(path: Path, save: Save) -> None:
    """Raises OSError, and leaves any old file whole."""
    write_atomically(path, encode_save(save))


def load_save(path: Path) -> Save:
    """Read a save and check it by playing it again. Raises InputError, and never changes the file."""
    with expecting("save", path):
        save = read_save(path)
    try:
        save.record.setup.starting_cells()
        check_history(save.record)
        verify(save.record)
    except (InputError, ValueError) as error:
        raise _damaged(path, error) from None
    return save


def read_save(path: Path) -> Save:
    """Quick, and checked only enough to list. Raises InputError."""
    text = _read(path)
    try:
        # A newer save may hold anything, so its versions are read first and alone.
        header = msgspec.json.decode(text, type=_Header)
        if header.kind != KIND:
            raise InputError(f"{path}: this is not a Dicemech save")
        if header.format > FORMAT or msgspec.json.decode(text, type=_Age).record.mechanics > MECHANICS:
            raise InputError(f"{path}: this save is from a newer Dicemech: update the game to open it")
        save = msgspec.json.decode(text, type=Save, dec_hook=decode_chain)
        if header.format < 1 or save.record.mechanics < 1:
            raise ValueError("it has no version")
        if len(save.seats) != len(save.record.setup.sides):
            raise ValueError("it does not have one player for each side")
        check_texts(save.map, *save.seats, longest=MAX_PATH)
        check_position(save.record)
    except (ValueError, RecursionError) as error:
        raise _damaged(path, error) from None
    return save


def _damaged(path: Path, cause: Exception) -> InputError:
    return InputError(f"{path}: the save is damaged: {str(cause)[:MAX_TEXT]}")


def _read(path: Path) -> str:
    try:
        if path.is_dir():
            raise InputError(f"{path}: this is a folder, not a save; a run keeps its own under replays/")
        if not path.is_file():
            raise InputError(f"{path}: there is no such file")
        if path.stat().st_size > MAX_SAVE_BYTES:
            raise InputError(f"{path}: a save is at most {MAX_SAVE_BYTES // 2**20} MB, and this is larger")
        data = path.read_bytes()
        # An editor may have saved it again with a byte-order mark.
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: this is not a Dicemech save, or is damaged: it is not text") from None
