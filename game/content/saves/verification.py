"""Playing a save again under today's rules, which only `--verify` and `check` do."""

from pathlib import Path
from typing import NamedTuple

from dicemech.game.battle.replay import first_difference
from dicemech.game.errors import InputError

from .file import Save


class Verification(NamedTuple):
    steps: int  # from the first, that come out as stored
    difference: str = ""  # at the next one, which was played under other rules


def verify_save(save: Save, path: Path) -> Verification:
    """Raises InputError if it plays out differently, unless its checksum puts that down to the rules."""
    difference = first_difference(save.record)
    if difference is None:
        return Verification(len(save.record.steps))
    if save.intact:
        return Verification(*difference)
    raise InputError(
        f"{path}: the save does not verify: {difference.cause}; "
        "it has been changed since it was written, or was played under other rules"
    )
