"""Making a pack's zip, and keeping packs in the data folder. One rename adds a pack, and one removes it."""

import os
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from filelock import FileLock, Timeout

from dicemech.game.content.pack_archive import read_contents, unzipped, write_files, zipped
from dicemech.game.content.pack_folders import ADDED, added_at, pack_roots, packs_folder
from dicemech.game.content.search_path import Entry, files_in
from dicemech.game.errors import InputError
from dicemech.game.names import match, unknown
from dicemech.game.storage import move, write_atomically

from .checks import Pack, checked, survey

# Hidden folders beside the packs. The last is followed by the name of the pack that is being replaced.
_ADDING, _REMOVING, _REPLACED = ".adding-", ".removing-", ".replaced-"
_LOCK_SECONDS = 20

IfTaken = Literal["ask", "keep both", "replace"]


class NameTaken(InputError):
    """Another pack has this one's name."""

    def __init__(self, old: Entry[Pack], new: Pack) -> None:
        super().__init__(f"a pack called {new.name} is installed already")
        self.old, self.new = old, new


class Added(NamedTuple):
    pack: Pack  # by the name that it has here
    path: Path
    outcome: Literal["added", "replaced", "unchanged"]


def make_pack(folder: Path, out: Path) -> Pack:
    """With no name in a manifest, the pack is named after `out`. Raises InputError."""
    if out.suffix.lower() != ".zip":
        raise InputError(f"{out}: a pack is a zip, so end its name with .zip")
    if not os.path.isdir(folder):  # noqa: PTH112
        raise InputError(f"{folder}: there is no such folder")
    pack, files = checked(folder, out.stem)
    data = zipped(files)
    unzipped(data, str(out))  # Its manifest and its headers count towards the limits.
    try:
        write_atomically(out, data)
    except OSError as error:
        raise InputError(f"{out}: cannot be written: {error.strerror}") from None
    return pack


def add_pack(source: Path, if_taken: IfTaken) -> Added:
    """Whole or not at all. Raises InputError, or NameTaken if told to ask."""
    pack, files = checked(source)
    with _changing():
        roots = {root.name: root for root in pack_roots()}
        if same := next((root for root in roots.values() if _holds(root, files, pack.name)), None):
            return Added(replace(pack, name=same.name), same, "unchanged")
        old = roots.get(match(pack.name, roots) or "")
        if old and if_taken == "ask":
            raise NameTaken(_entry(old), pack)
        if old and if_taken == "replace":
            _install(files, old, added_at(old))
            return Added(replace(pack, name=old.name), old, "replaced")
        names = (f"{pack.name}_{number}" if number > 1 else pack.name for number in count(1))
        root = packs_folder() / next(name for name in names if not match(name, roots))
        _install(files, root, b"")
        return Added(replace(pack, name=root.name), root, "added")


def remove_pack(root: Path) -> None:
    """One of `list_packs`. Raises InputError."""
    with _changing():
        move(root, _unused(_REMOVING))


def find_pack(name: str) -> Entry[Pack]:
    """By its name, or else by its title. Raises InputError."""
    entries = list_packs()
    titles = {entry.value.manifest.name: entry for entry in reversed(entries) if entry.value}
    by_name = {entry.name: entry for entry in entries}
    for known in (by_name, titles):
        if found := name if name in known else match(name, known):
            return known[found]
    raise InputError(unknown("pack", name, by_name) if entries else "no pack is installed")


def list_packs() -> list[Entry[Pack]]:
    """The oldest first. One that is broken, or is still a zip, is listed with its reason."""
    if any(packs_folder().glob(f"{_REPLACED}*")):
        with suppress(InputError), _changing():
            pass
    advice = "a zip is not read from here; add it with `dicemech pack add`, or drop it on the window"
    zips = files_in(packs_folder(), (".zip",))
    return [
        *map(_entry, pack_roots()),
        *(Entry[Pack](path.name, path.name, path, False, None, f"{path}: {advice}") for path in zips),
    ]


def _entry(root: Path) -> Entry[Pack]:
    try:
        pack, broken = survey(root, root.name)
    except InputError as error:
        return Entry(root.name, root.name, root, False, None, str(error))
    return Entry(root.name, root.name, root, False, replace(pack, name=root.name, warnings=broken))


def _holds(root: Path, files: Mapping[str, bytes], name: str) -> bool:
    with suppress(InputError):
        return root.name.startswith(name) and read_contents(root).files == files
    return False


def _install(files: Mapping[str, bytes], root: Path, when: bytes) -> None:
    if not when:
        # Later than every other, even if the clock has been put back.
        others = [int(stamp) + 1 for stamp in map(added_at, pack_roots()) if stamp.isdigit()]
        when = b"%020d" % max([time.time_ns(), *others])
    new, old = _unused(_ADDING), root.with_name(_REPLACED + root.name)
    write_files({**files, ADDED: when}, new)
    if root.exists():
        move(root, old)
    move(new, root)


def _unused(prefix: str) -> Path:
    return packs_folder() / f"{prefix}{os.urandom(4).hex()}"


@contextmanager
def _changing() -> Iterator[None]:
    folder = packs_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock", timeout=_LOCK_SECONDS):
            _tidy(folder)
            try:
                yield
            finally:
                _tidy(folder)
    except Timeout:
        raise InputError(f"{folder}: another Dicemech is changing the packs; try again") from None
    except OSError as error:
        raise InputError(
            f"{folder}: the packs are as they were, since this cannot be changed: {error.strerror or error}"
        ) from None


def _tidy(folder: Path) -> None:
    """Puts back a pack whose replacement never arrived, and deletes what is no longer wanted."""
    for path in list(folder.iterdir()):
        root = folder / path.name.removeprefix(_REPLACED)
        if root != path and not root.exists():
            move(path, root)
        elif path.name.startswith((_ADDING, _REMOVING, _REPLACED)):
            # What Windows holds open stays hidden, and goes next time.
            with suppress(OSError):
                if path.is_symlink() or path.is_file():
                    path.unlink()
                else:
                    # Renamed first, so that half of a replaced pack is never put back.
                    shutil.rmtree(path.replace(_unused(_REMOVING)))
