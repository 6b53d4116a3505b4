"""run.json: the plan that a run folder holds."""

from pathlib import Path

import msgspec
from msgspec import Struct, structs

from dicemech.game.battle.tagged import decode_value, encode_value
from dicemech.game.content.saves.format_1 import upgrade_values
from dicemech.game.errors import InputError
from dicemech.game.storage import write_atomically

from .batch import Batch
from .plan import FORMAT, Plan

PLAN = "run.json"
_MAX_PLAN_BYTES = 256 * 2**20
_NOUNS = {
    "a": "squad A",
    "b": "squad B",
    "bot_a": "bot A",
    "bot_b": "bot B",
    "games": "number of games",
    "fixed_spawns": "--spawns",
    "others": "third or fourth side",
    "sides": "scenario's line-up",
}


class _Header(Struct):
    kind: str = ""
    format: int = 0


def write_plan(path: Path, plan: Plan) -> None:
    write_atomically(path / PLAN, msgspec.json.encode(plan, enc_hook=encode_value))


def read_plan(path: Path) -> Plan:
    """It keeps the folder's own `format`. Raises InputError."""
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
        plain = msgspec.json.decode(data)
        return msgspec.convert(
            upgrade_values(plain) if header.format == 1 else plain, Plan, dec_hook=decode_value
        )
    except OSError as error:
        raise InputError(f"{file}: cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file}: the run is damaged, or from another version: {error}") from None


def difference(old: Plan, new: Plan) -> str | None:
    if old.command != new.command:
        return f"it is from `{old.command}`"
    if old.stop_margin != new.stop_margin:
        return "it stops by another rule"
    if len(old.batches) != len(new.batches):
        return "it has other match-ups"
    for before, after in zip(old.batches, new.batches, strict=True):
        if before.scenario != after.scenario:
            return "its scenario differs"
        if len(before.others) != len(after.others):
            return "its number of sides differs"
        if before.arena.board != after.arena.board:
            return "its map differs"
        # What was once called standard may now be asked for as classic.
        renamed = structs.replace(after.ruleset, name=before.ruleset.name)
        after = structs.replace(after, arena=before.arena, ruleset=renamed)
        for field in Batch.__struct_fields__:
            if getattr(before, field) != getattr(after, field):
                return f"its {_NOUNS.get(field, field)} differs"
    return None
