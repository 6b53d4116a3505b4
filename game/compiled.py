"""Which modules mypyc compiles, and whether this process runs them so. It imports nothing of the game."""

import hashlib
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, ModuleSpec, SourceFileLoader
from importlib.util import find_spec
from pathlib import Path

# None of these may define a Struct, whose options mypyc drops, or a class that users derive from.
_BY_PACKAGE = {
    "battle": "context displacement grid ground impact loadout mech progress referee roll_terms routes sight "
    "state weapon wear world",
    "battle.systems": "activations arrivals attack cargo checks condition harm held_shots movement outcomes "
    "rounds scoring stunts support targeting",
    "bots": "chances core_actions effects evaluator footing move_scorer part_worth prospect shots tactics "
    "threat ties travel worth",
}
MODULES = [f"{package}.{name}" for package, names in _BY_PACKAGE.items() for name in names.split()]
# The build adds this module, which holds the fingerprint of what it compiled.
BUILT = "dicemech.game.built"
SWITCH = "DICEMECH_COMPILED"


def sources() -> list[Path]:
    return [Path(__file__).parent / f"{module.replace('.', '/')}.py" for module in MODULES]


def fingerprint() -> str:
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources())).hexdigest()


class _SourceFinder:
    """Passes over compiled files, which Python would prefer."""

    def __init__(self, spared: set[str]) -> None:
        self._spared = spared

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if path and name.startswith("dicemech.game.") and name not in self._spared:
            return FileFinder(next(iter(path)), (SourceFileLoader, SOURCE_SUFFIXES)).find_spec(name)
        return None


def choose() -> bool:
    """Whether compiled modules will run. They will not once their source has been edited."""
    if find_spec(BUILT) is None:
        return False
    wanted = os.environ.get(SWITCH) != "0" and fingerprint() == import_module(BUILT).FINGERPRINT
    sys.meta_path.insert(0, _SourceFinder({f"dicemech.game.{module}" for module in MODULES if wanted}))
    return wanted
