"""Every battle of a run, whole, so that any can be shown after the bots or the rules have changed.

Battles repeat the same actions, events and changes. So a block of them holds each such piece once, and each
battle as a list of their numbers. That, compressed, is about a fortieth of their size as saves.
"""

import lzma
from itertools import islice
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from dicemech.game.battle.record import Step
from dicemech.game.battle.tagged import decode_value
from dicemech.game.errors import InputError
from dicemech.game.storage import write_atomically

from .play import Pieces

FOLDER = "battles"
FORMAT = 1

_BLOCK_BATTLES = 100
_BLOCK_PIECES = 500_000  # so that a block of huge battles fits in memory
_MAX_BLOCK_BYTES = 256 * 2**20


class _Header(Struct):
    format: int


class _Block(_Header):
    """Each list but the first has an entry for each battle. Like lies beside like, which packs better."""

    pieces: list[Raw]
    numbers: list[list[int]]
    sizes: list[list[int]]
    faces: list[list[int]]


def _blocks(run: Path) -> dict[int, Path]:
    """By the number of the first game in each."""
    return {int(file.stem): file for file in (run / FOLDER).glob("*.xz") if file.stem.isdecimal()}


class Archive:
    """Give it battles in order. Those that a resumed run plays again are replaced."""

    def __init__(self, run: Path) -> None:
        self._run = run
        self._first = 0
        self._battles: list[Pieces] = []
        self._pieces = 0

    def add(self, game: int, battle: Pieces) -> None:
        if not self._first:
            for first, file in _blocks(self._run).items():
                if first >= game:
                    file.unlink()
        full = len(self._battles) >= _BLOCK_BATTLES or self._pieces >= _BLOCK_PIECES
        # A batch that is decided early leaves a gap in the numbers.
        if full or game != self._first + len(self._battles):
            self.save()
            self._first, self._battles, self._pieces = game, [], 0
        self._battles.append(battle)
        self._pieces += len(battle.pieces)

    def save(self) -> None:
        """Raises OSError."""
        if not self._battles:
            return
        pieces = sorted({piece for battle in self._battles for piece in battle.pieces})
        number = {piece: place for place, piece in enumerate(pieces)}.__getitem__
        block = _Block(
            FORMAT,
            pieces=list(map(Raw, pieces)),
            numbers=[list(map(number, battle.pieces)) for battle in self._battles],
            sizes=[battle.sizes for battle in self._battles],
            faces=[battle.faces for battle in self._battles],
        )
        packed = lzma.compress(msgspec.msgpack.encode(block), preset=1)
        write_atomically(self._run / FOLDER / f"{self._first}.xz", packed)


def stored_steps(run: Path, game: int) -> tuple[Step, ...] | None:
    """None if the folder does not hold them. Raises InputError."""
    blocks = _blocks(run)
    first = max((first for first in blocks if first <= game), default=None)
    if first is None:
        return None
    file = blocks[first]
    try:
        if file.stat().st_size > _MAX_BLOCK_BYTES:
            raise ValueError("it is too large")
        data = lzma.LZMADecompressor(memlimit=_MAX_BLOCK_BYTES).decompress(
            file.read_bytes(), _MAX_BLOCK_BYTES
        )
        if msgspec.msgpack.decode(data, type=_Header).format > FORMAT:
            raise InputError(f"{run}: this run is from a newer Dicemech: update the game to open it")
        block = msgspec.msgpack.decode(data, type=_Block)
        return _steps(block, game - first) if game - first < len(block.numbers) else None
    except OSError as error:
        raise InputError(f"{file}: cannot be read: {error.strerror}") from None
    except (ValueError, LookupError, RecursionError, lzma.LZMAError) as error:
        raise InputError(
            f"{file}: this is damaged, or from a newer Dicemech ({error}): "
            "without it, its battles are played again"
        ) from None


def _steps(block: _Block, place: int) -> tuple[Step, ...]:
    pieces = (msgspec.msgpack.decode(block.pieces[number]) for number in block.numbers[place])
    sizes, faces = block.sizes[place], iter(block.faces[place])
    steps = []
    for rolled, events, changes in zip(sizes[::3], sizes[1::3], sizes[2::3], strict=True):
        (action,) = islice(pieces, 1)
        step = {
            "action": action,
            "faces": list(islice(faces, rolled)),
            "events": list(islice(pieces, events)),
        }
        steps.append(step | {"changes": list(islice(pieces, changes))})
    return msgspec.convert(steps, tuple[Step, ...], dec_hook=decode_value)
