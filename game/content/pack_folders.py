"""Where packs lie on disk, and the rule that a pack's files name nothing outside it."""

import os
import unicodedata
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from dicemech.game.errors import InputError
from dicemech.game.names import quoted
from dicemech.game.storage import data_folder

from .document import read_toml

MANIFEST = "pack.toml"
ADDED = ".added"  # in an installed pack: when it first came, as digits that sort
CONTENT_FOLDERS = ("parts", "mechs", "squads", "rules", "maps", "scenarios", "campaigns")
FOLDERS = (*CONTENT_FOLDERS, "art", "tilesets")


def packs_folder() -> Path:
    return data_folder() / "packs"


def pack_roots() -> list[Path]:
    """Every installed pack, the oldest first, so that adding one never changes what a name means."""
    try:
        roots = [path for path in packs_folder().iterdir() if path.name[0] != "." and path.is_dir()]
    except OSError:
        return []
    return sorted(roots, key=lambda root: (added_at(root) or b"last", root.name))


def readable_roots() -> list[Path]:
    """Without those whose manifest is damaged, or from a newer game."""
    roots = []
    for root in pack_roots():
        with suppress(InputError):
            if (root / MANIFEST).exists():
                read_toml(root / MANIFEST)
            roots.append(root)
    return roots


def added_at(root: Path) -> bytes:
    try:
        return (root / ADDED).read_bytes()
    except OSError:
        return b""


def root_of(folder: Path) -> Path | None:
    """The pack that this folder is part of: an installed one, or any with a manifest."""
    folder, home = _plain(folder), _plain(data_folder())
    for each in (folder, *folder.parents):
        if each.parent == home / "packs":
            return each
    for each in (folder, *folder.parents):
        if each.name.lower() in FOLDERS and each.parent != home and os.path.isfile(each.parent / MANIFEST):  # noqa: PTH113
            return each.parent
    return None


def file_within(root: Path, folder: Path, reference: str) -> Path | None:
    """The file that a pack names from one of its folders, in any letter case. Raises InputError."""
    outside = InputError(
        f"{quoted(reference)} is outside the pack; copy it in, and give its path from the file that names it"
    )
    # Judged by its text first, since on Windows even looking at a network path calls that host.
    wanted = _plain(folder / reference.replace("\\", "/").replace("\0", "?"))
    if PureWindowsPath(reference).anchor or not wanted.is_relative_to(root):
        raise outside
    path = root
    try:
        for part in wanted.relative_to(root).parts:
            path = {loosely(each.name): each for each in path.iterdir()}[loosely(part)]
    except (OSError, KeyError):
        return None
    if not path.resolve().is_relative_to(root.resolve()):
        raise outside
    return path if path.is_file() and root_of(path.parent) == root else None


def loosely(name: str) -> str:
    """Equal for the names that Windows and macOS take for one file."""
    return unicodedata.normalize("NFC", name).casefold()


def _plain(path: Path) -> Path:
    """Absolute and without "..", whatever links lie on the way."""
    return Path(os.path.abspath(path))  # noqa: PTH100
