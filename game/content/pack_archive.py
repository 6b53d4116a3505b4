"""A pack's files, out of a zip or a folder and into one. Limits are checked before anything is unpacked."""

import io
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_PACK_BYTES, MAX_PACK_ENTRIES, MAX_PACK_FILES, MAX_PACK_PATH
from dicemech.game.names import quoted
from dicemech.game.storage import RESERVED_NAME

from .pack_folders import FOLDERS, MANIFEST, loosely

_NOTES = (".txt", ".md")
_TILED = (".tmx", ".tmj", ".json", ".tsx", ".tsj", ".xml", ".tx", ".tj")
_IMAGES = (".png", ".svg", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".tga")
_ENDINGS = (".toml", *_TILED, *_IMAGES, *_NOTES)
_LITTER = ("__macosx", "thumbs.db", "desktop.ini")
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*\\\x00-\x1f\ud800-\udfff]|[. ]$')
_UTF_8, _ENCRYPTED = 0x800, 0x1  # flags of a zip's entry
_MOST_WRAPPERS = 5
_ENTRY_MARK = b"PK\x01\x02"
_MEGABYTES = MAX_PACK_BYTES // 2**20
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)


class Contents(NamedTuple):
    files: dict[str, bytes]  # by their paths inside the pack, with forward slashes
    left_out: list[str]  # what is no part of a pack


class _Member(NamedTuple):
    path: tuple[str, ...]
    size: int
    read: Callable[[], bytes]


def read_contents(source: Path) -> Contents:
    """Of a zip or a folder. Raises InputError, and writes nothing."""
    try:
        if source.is_dir():
            return _contents(_in_folder(source), str(source))
        if not source.is_file():
            raise InputError(f"{source}: there is no such file or folder")
        with source.open("rb") as file:
            return unzipped(file.read(MAX_PACK_BYTES + 1), str(source))
    except OSError as error:
        raise InputError(f"{error.filename or source}: cannot be read: {error.strerror}") from None


def unzipped(data: bytes, source: str) -> Contents:
    if len(data) > MAX_PACK_BYTES:
        raise InputError(f"{source}: the zip is larger than the limit of {_MEGABYTES} MB")
    if not data.startswith(b"PK"):
        raise InputError(f"{source}: this is not a pack, which is a zip or a folder")
    # Opening a zip lists all of its entries, so they are counted first.
    if data.count(_ENTRY_MARK) > MAX_PACK_ENTRIES:
        raise _too_many_entries(source)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _contents(list(_in_zip(archive, source)), source)
    except _ZIP_ERRORS:
        raise InputError(f"{source}: the zip is damaged or cut short; get it again") from None


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same zip."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return data.getvalue()


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    """For those of a `Contents`, whose paths are safe. Raises OSError."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("xb") as file:
            file.write(data)


def _in_zip(archive: zipfile.ZipFile, source: str) -> Iterator[_Member]:
    def read(entry: zipfile.ZipInfo) -> bytes:
        if entry.flag_bits & _ENCRYPTED:
            raise InputError(f"{source}: the zip has a password; make it again without one")
        # Only these two can be unpacked a little at a time.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{source}: the zip has an unusual compression; make it again with Deflate")
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)

    for entry in archive.infolist():
        name = entry.filename.replace("\\", "/")  # as PowerShell writes them
        if not entry.flag_bits & _UTF_8:
            with suppress(UnicodeError):  # macOS writes UTF-8, and does not say so
                name = name.encode("cp437").decode()
        path = PurePosixPath(name).parts
        if PureWindowsPath(name).anchor or ".." in path:
            raise InputError(f"{source}: {quoted(name)} would be unpacked outside the pack")
        if path and not name.endswith("/") and not any(map(_is_litter, path)):
            if stat.S_ISLNK(entry.external_attr >> 16):
                raise _link(source, name)
            yield _Member(path, entry.file_size, partial(read, entry))


def _in_folder(top: Path) -> list[_Member]:
    members, waiting, seen = [], [top], 0
    while waiting:
        folder = waiting.pop()
        paths = sorted(path for path in folder.iterdir() if not _is_litter(path.name))
        if (seen := seen + len(paths)) > MAX_PACK_ENTRIES:
            raise _too_many_entries(str(top))
        at_the_top = folder == top and any(path.name.lower() in FOLDERS for path in paths)
        for path in paths:
            inside = path.relative_to(top)
            if at_the_top and path.name.lower() not in FOLDERS and path.is_dir():
                members.append(_Member(inside.parts, 0, bytes))  # such as saves, which are left out unread
            elif path.is_symlink():
                raise _link(str(top), inside.as_posix())
            elif path.is_dir():
                waiting.append(path)
            elif path.is_file():
                members.append(_Member(inside.parts, path.stat().st_size, path.read_bytes))
    return members


def _contents(members: Sequence[_Member], source: str) -> Contents:
    wrapper = _wrapper(members, source)
    kept: dict[str, _Member] = {}
    left_out = []
    for member in members:
        path = member.path[len(wrapper) :] if member.path[: len(wrapper)] == wrapper else ()
        if name := _name_in_pack(path):
            _check_name(name, source)
            if name in kept:
                raise InputError(f"{source}: it holds {quoted(name)} twice")
            kept[name] = member
        else:
            left_out.append("/".join(path or member.path))
    if len(kept) > MAX_PACK_FILES:
        raise InputError(f"{source}: it has {len(kept):,} files, and the limit is {MAX_PACK_FILES:,}")
    if sum(member.size for member in kept.values()) > MAX_PACK_BYTES:
        raise InputError(f"{source}: unpacked, it is larger than the limit of {_MEGABYTES} MB")
    _check_clashes(list(kept), source)
    return Contents({name: member.read() for name, member in kept.items()}, left_out)


def _wrapper(members: Sequence[_Member], source: str) -> tuple[str, ...]:
    """The folders round the pack, such as the one that Windows and macOS add when they zip a folder."""
    tops = {
        member.path[:depth]
        for member in members
        for depth, name in enumerate(member.path[:-1][:_MOST_WRAPPERS])
        if name.lower() in FOLDERS
    }
    manifests = {member.path[:-1] for member in members if _name_in_pack(member.path[-1:]) == MANIFEST}
    # With no manifest, a wrapper called "maps" is told by the folder inside it that has the files.
    direct = {
        member.path[:-2] for member in members if member.path[1:] and member.path[-2].lower() in FOLDERS
    }
    found = tops & manifests or direct or tops
    if not found:
        raise InputError(f"{source}: this is not a pack: it has none of the folders {', '.join(FOLDERS)}")
    first, *others = sorted(found, key=lambda path: (len(path), path))
    for other in others:
        if other[: len(first)] != first:
            one, two = (quoted("/".join(each)) for each in (first, other))
            raise InputError(f"{source}: it holds several packs, such as {one} and {two}; take one at a time")
    return first


def _name_in_pack(path: tuple[str, ...]) -> str:
    """Empty for a file that is left out."""
    if not path:
        return ""
    first, *rest = (unicodedata.normalize("NFC", part) for part in path)
    ending = PurePosixPath(path[-1]).suffix.lower()
    if rest:
        return "/".join([first.lower(), *rest]) if first.lower() in FOLDERS and ending in _ENDINGS else ""
    if first.lower() in (MANIFEST, f"{MANIFEST}.txt"):  # as Notepad saves it
        return MANIFEST
    return first if ending in _NOTES or first.lower() in ("readme", "license", "licence") else ""


def _check_name(name: str, source: str) -> None:
    if len(name) > MAX_PACK_PATH:
        raise InputError(f"{source}: the path {quoted(name)} is past the limit of {MAX_PACK_PATH} characters")
    for part in name.split("/"):
        if _NOT_ON_WINDOWS.search(part) or RESERVED_NAME.fullmatch(part.partition(".")[0].rstrip()):
            raise InputError(f"{source}: Windows cannot have a file called {quoted(name)}; rename it")


def _check_clashes(names: Sequence[str], source: str) -> None:
    folders = sorted({str(folder) for name in names for folder in PurePosixPath(name).parents})
    seen: dict[str, str] = {}
    for name in (*folders, *names):
        if other := seen.get(loosely(name)):
            raise InputError(
                f"{source}: {quoted(other)} and {quoted(name)} are one name on Windows and macOS; rename one"
            )
        seen[loosely(name)] = name


def _is_litter(name: str) -> bool:
    return name[0] in ".~" or name.lower() in _LITTER


def _link(source: str, name: str) -> InputError:
    return InputError(f"{source}: {quoted(name)} is a link; put the file itself in the pack")


def _too_many_entries(source: str) -> InputError:
    return InputError(f"{source}: it has more than the limit of {MAX_PACK_ENTRIES:,} files and folders")
