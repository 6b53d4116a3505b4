"""Saves and replays, which are the same JSON file."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from dicemech.game.battle.controller import Battle
from dicemech.game.battle.record import MECHANICS, Record, decode_chain, encode_chain
from dicemech.game.battle.replay import verify
from dicemech.game.battle.setup import Setup
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_MAP_SIDE, MAX_MECHS_A_SIDE, MAX_SAVE_BYTES
from dicemech.game.storage import write_atomically

FORMAT = 1
HUMAN = "human"


class Save(Struct, frozen=True, kw_only=True):
    kind: Literal["dicemech save"] = "dicemech save"
    format: int = FORMAT
    seats: tuple[str, ...]  # for each side, HUMAN or a bot's spec
    map: str = ""  # the map's built-in name or path, for its art alone
    record: Record

    def safe_seats(self, stand_in: str) -> tuple[str, ...]:
        """The seats, less any that would import a user's own bot: opening a file never runs code."""
        return tuple(
            stand_in if seat.partition(":")[0].strip().lower() == "py" else seat for seat in self.seats
        )


class _Header(Struct):
    kind: str = ""
    format: int = 0


def encode_save(save: Save) -> bytes:
    return msgspec.json.encode(save, enc_hook=encode_chain)


def write_save(path: Path, save: Save) -> None:
    """Raises OSError, and leaves any old file whole."""
    write_atomically(path, encode_save(save))


def load_save(path: Path) -> Save:
    """Read a save and check it by playing it again. Raises InputError, and never changes the file."""
    save = read_save(path)
    try:
        _check(save)
    except (InputError, ValueError) as error:
        raise InputError(f"{path}: the save is damaged: {error}") from None
    except (LookupError, ArithmeticError):
        raise InputError(
            f"{path}: the save is damaged: its state does not fit its board and squads"
        ) from None
    return save


def read_save(path: Path) -> Save:
    """Quick, and not to be played: `load_save` checks that it makes sense."""
    text = _read(path)
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.kind != "dicemech save":
            raise InputError(f"{path}: this is not a Dicemech save")
        if header.format > FORMAT:
            raise _too_new(path)
        save = msgspec.json.decode(text, type=Save, dec_hook=decode_chain)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path}: the save is damaged: {error}") from None
    if save.record.mechanics > MECHANICS:
        raise _too_new(path)
    return save


def _too_new(path: Path) -> InputError:
    return InputError(f"{path}: this save is from a newer Dicemech: update the game to open it")


def _read(path: Path) -> str:
    try:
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


def _check(save: Save) -> None:
    record = save.record
    if save.format < 1 or record.mechanics < 1:
        raise ValueError("it has no version")
    if len(save.seats) != len(record.setup.sides):
        raise ValueError("it does not have one player for each side")
    _check_setup(record.setup)
    verify(record)
    Battle.resume(record).legal_actions()


def _check_setup(setup: Setup) -> None:
    board = setup.board
    if not (0 < board.width <= MAX_MAP_SIDE and 0 < board.height <= MAX_MAP_SIDE):
        raise ValueError(f"a board is at most {MAX_MAP_SIDE} cells each way")
    if len(board.terrain) != board.width * board.height:
        raise ValueError("its terrain does not fill its board")
    spawns = [cell for spawn in board.spawns for cell in spawn.cells]
    if not all(0 <= cell < len(board.terrain) for cell in (*spawns, *board.zone)):
        raise ValueError("a spawn or the zone is off the board")
    if len(set(spawns)) != len(spawns):
        raise ValueError("its spawns overlap")
    if any(len(side.squad.mechs) > MAX_MECHS_A_SIDE for side in setup.sides):
        raise ValueError(f"a side has at most {MAX_MECHS_A_SIDE} mechs")
    setup.starting_cells()
