"""Telling whether two machines would play a battle with the same code."""

import hashlib
import sys
from collections.abc import Mapping
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from dicemech.game.bot_spec import BotSpec
from dicemech.game.errors import InputError
from dicemech.game.worker.watch import Watch

from .play import try_bots
from .workers import Play

_NAMES_SHOWN = 3
_hashes: dict[str, str] = {}


def source_hashes(specs: tuple[str, ...], play: Play, watch: Watch) -> dict[str, str]:
    """By module: the game's, the bots', and whatever the bots import besides installed libraries.

    Only a fresh process is sure to be running what its files say. Passing `play` loads its code.
    """
    if not _hashes:
        before = set(sys.modules)
        try_bots(specs, watch)
        users = [spec for spec in map(BotSpec.parse, specs) if spec.runs_code]
        packages = {"dicemech", *(spec.name.partition(".")[0] for spec in users)}
        for name, module in list(sys.modules.items()):
            file, package = Path(getattr(module, "__file__", None) or ""), name.partition(".")[0]
            library = package in sys.stdlib_module_names or {"site-packages", "dist-packages"} & {*file.parts}
            ours = package in packages or not (name in before or library or name.startswith("_sysconfig"))
            if file.name.endswith(tuple(EXTENSION_SUFFIXES)):
                # Compiled or not, the same source plays the same battles.
                file = file.with_name(f"{name.rpartition('.')[2]}.py")
            if ours and file.suffix == ".py" and file.is_file():
                # Git may have checked it out with Windows's line endings.
                _hashes[name] = hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]
    return _hashes


def play_if_same(
    specs: tuple[str, ...],
    expected: Mapping[str, str],
    play: Play,
    task: tuple[bytes, int, int],
    watch: Watch,
) -> list[Any]:
    """Raises InputError, and plays nothing, unless this process has the expected code."""
    found = source_hashes(specs, play, watch)
    if names := sorted(name for name in found.keys() & expected.keys() if found[name] != expected[name]):
        more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
        raise InputError(f"its code differs from this machine's, in {', '.join(names[:_NAMES_SHOWN])}{more}")
    return play(*task, watch)
