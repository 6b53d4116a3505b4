"""A pack's map as a save carries it, so that the board looks the same on a machine without the pack."""

import atexit
import base64
import os
import shutil
import tempfile
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_CARRIED_MAP_BYTES

from ..pack_archive import unzipped, write_files, zipped
from ..pack_folders import MANIFEST, file_within, root_of
from ..search_path import MAPS


def map_art(reference: str | Path) -> str:
    """The map's path inside its pack, a space, and a zip of its files in base 64.

    It is empty for a map that is gone, too large, or in no pack.
    """
    with suppress(InputError, OSError):
        path = Path(os.path.abspath(MAPS.find(reference)))  # noqa: PTH100 (without "..", as its root is)
        if root := root_of(path.parent):
            return _packed(path, root, path.stat().st_mtime_ns)
    return ""


@lru_cache(maxsize=32)
def _packed(path: Path, root: Path, _written_at: int) -> str:
    from ..tiled.document import files_of  # slow to import

    paths = files_of(path)
    if sum(each.stat().st_size for each in paths) > MAX_CARRIED_MAP_BYTES:
        return ""
    files = {each.relative_to(root).as_posix(): each.read_bytes() for each in paths}
    return f"{next(iter(files))} {base64.b64encode(zipped({MANIFEST: b'', **files})).decode()}"


@cache
def unpacked_map(art: str) -> Path:
    """In a temporary folder, which is a pack like any other. Raises InputError, OSError or ValueError."""
    name, _, encoded = art.rpartition(" ")
    files = unzipped(base64.b64decode(encoded), "the save's map").files
    root = Path(tempfile.mkdtemp(prefix="dicemech-map-"))
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    write_files({**files, MANIFEST: b""}, root)
    if path := file_within(root, root, name):
        return path
    raise ValueError(name)
