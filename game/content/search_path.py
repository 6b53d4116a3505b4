"""Finding a file by its name or path, among what ships, what is in the user's data folder, and packs."""

import os
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from importlib import resources
from pathlib import Path, PureWindowsPath
from typing import Generic, TypeVar

from dicemech.game.errors import InputError
from dicemech.game.names import folded, key_of, match, quoted, unknown
from dicemech.game.storage import data_folder

from .document import read_toml
from .pack_folders import file_within, readable_roots, root_of

DATA = Path(__file__).parent / "data"
CLASSIC_DATA = DATA / "classic"

T = TypeVar("T")


@dataclass(frozen=True)
class Entry(Generic[T]):
    """One file in a listing: its value, or why it has none."""

    name: str  # the file's name without its ending
    reference: str  # what loads it: the name, or else the path or PACK:NAME if another file has that name
    path: Path
    built_in: bool
    value: T | None
    problem: str = ""
    pack: str = ""  # the name of the one that it came in


@dataclass(frozen=True)
class SearchPath:
    noun: str
    folder: str  # inside the user's data folder
    shipped: Path
    endings: tuple[str, ...] = (".toml",)
    fallback: Path | None = None  # more shipped files, for the names that `shipped` lacks

    @property
    def user_folder(self) -> Path:
        return data_folder() / self.folder

    def files(self) -> list[Path]:
        return [*self.shipped_files(), *files_in(self.user_folder, self.endings)]

    def shipped_files(self) -> list[Path]:
        files = files_in(self.shipped, self.endings)
        names = {file.stem for file in files}
        others = files_in(self.fallback, self.endings) if self.fallback else []
        return [*files, *(file for file in others if file.stem not in names)]

    def packed_files(self) -> dict[str, Path]:
        """Those of the installed packs, oldest first, each by its name as PACK:NAME."""
        return {f"{root.name}:{file.stem}": file for root in readable_roots() for file in self.files_of(root)}

    def files_of(self, pack: Path) -> list[Path]:
        return files_in(pack / self.folder, self.endings)

    def is_built_in(self, path: Path) -> bool:
        return path.parent in (self.shipped, self.fallback)

    def find(self, reference: str | Path, beside: Path | None = None, reading: Collection[Path] = ()) -> Path:
        """A built-in name comes first, then one of the user's, then a path, and then a name in a pack.

        `beside` is the folder of the file that gives the reference. `reading` are the files that led to it.
        """
        if beside and isinstance(reference, str) and (pack := root_of(beside)):
            return self._find_for(pack, reference, beside, reading)
        text, beside = str(reference), beside or Path()
        files = self.files()
        if isinstance(reference, str):
            for file in files:
                if folded(file.stem) == folded(text):
                    return file
        for typed in (text, text.replace("\\", "/"), *(text + ending for ending in self.endings)):
            # Unlike pathlib's, these two never raise, whatever was typed.
            path = beside / os.path.expanduser(typed) if "\0" not in typed else beside  # noqa: PTH111
            if os.path.isfile(path):  # noqa: PTH113
                return path
        for file in files:
            if folded(text) in (folded(file.name), folded(_name_inside(file))):
                return file
        packed = self.packed_files()
        for name, file in packed.items():
            if folded(text) in (folded(name), folded(file.stem), folded(file.name)):
                return file
        for file in packed.values():
            if folded(text) == folded(_name_inside(file)):
                return file
        if text and os.path.isdir(beside / text):  # noqa: PTH112
            raise InputError(f"{beside / text}: this is a folder, not a {self.noun} file")
        if isinstance(reference, Path) or Path(text).suffix or "/" in text or "\\" in text:
            raise InputError(f"{beside / text}: there is no such {self.noun} file")
        raise InputError(unknown(self.noun, text, [key_of(file.stem) for file in (*files, *packed.values())]))

    def _find_for(self, pack: Path, text: str, beside: Path, reading: Collection[Path]) -> Path:
        """A pack sees only its own files and what ships. Its own come first, whatever ships later."""
        own, shipped = self.files_of(pack), self.shipped_files()
        # So that its "warden" can extend ours.
        unread = [file for file in own if not any(map(file.samefile, reading))]
        files = [*unread, *shipped, *own]
        if name := match(text, [file.stem for file in files]):
            return next(file for file in files if file.stem == name)
        for typed in (text, *(text + ending for ending in self.endings)):
            if path := file_within(pack, beside, typed):
                return path
        for file in files:
            if folded(text) in (folded(file.name), folded(_name_inside(file))):
                return file
        if Path(text).suffix or "/" in text or "\\" in text:
            raise InputError(f"there is no {self.noun} file {quoted(text)} in the pack")
        raise InputError(unknown(self.noun, text, dict.fromkeys(key_of(file.stem) for file in files)))

    def entries(self, load: Callable[[Path], T]) -> list[Entry[T]]:
        """Built-in files first, and those of packs last. A broken one is listed with its reason."""
        entries: list[Entry[T]] = []
        in_full = {path: str(path) for path in self.files()}
        packed = {path: name for name, path in self.packed_files().items()}
        for path, full_name in (in_full | packed).items():
            taken = match(path.stem, [entry.name for entry in entries]) is not None
            reference = full_name if taken else path.stem
            pack = path.parent.parent.name if path in packed else ""
            try:
                value, problem = load(path), ""
            except InputError as error:
                value, problem = None, str(error)
            entries.append(Entry(path.stem, reference, path, self.is_built_in(path), value, problem, pack))
        return entries


def files_in(folder: Path, endings: tuple[str, ...] = (".toml",)) -> list[Path]:
    """Without the hidden and temporary files that editors leave. The folder need not exist."""
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (key_of(path.stem), path.name))
    except OSError:
        return []
    return [path for path in paths if path.suffix.lower() in endings and path.name[0] not in ".~"]


def _name_inside(file: Path) -> str:
    try:
        table = read_toml(file) if file.suffix.lower() == ".toml" else {}
    except InputError:
        return file.stem
    name = table.get(match("name", table) or "name")
    return name if isinstance(name, str) else file.stem


MAPS_FOLDER = Path(str(resources.files("dicemech.maps")))
MAPS = SearchPath("map", "maps", MAPS_FOLDER, (".tmx", ".tmj", ".json"))
SQUADS = SearchPath("squad", "squads", DATA / "squads")
MECHS = SearchPath("mech", "mechs", DATA / "mechs")
SCENARIOS = SearchPath("scenario", "scenarios", MAPS_FOLDER / "scenarios")
CAMPAIGNS = SearchPath("campaign", "campaigns", MAPS_FOLDER / "campaigns")
RULESETS = SearchPath("ruleset", "rules", DATA / "rules")


@dataclass(frozen=True)
class Edition:
    """The shipped content that names mean under a ruleset."""

    pieces: Path  # the folder of its parts, items and abilities
    maps: SearchPath
    squads: SearchPath
    mechs: SearchPath


STANDARD = Edition(DATA, MAPS, SQUADS, MECHS)
# A later map needs nothing that classic lacks, but a later mech may.
CLASSIC = Edition(
    CLASSIC_DATA,
    replace(MAPS, shipped=MAPS_FOLDER / "classic", fallback=MAPS_FOLDER),
    replace(SQUADS, shipped=CLASSIC_DATA / "squads"),
    replace(MECHS, shipped=CLASSIC_DATA / "mechs"),
)
EDITIONS = (STANDARD, CLASSIC)


def map_here(reference: str) -> str:
    """A shipped scenario's map goes by its path, which is another on each install."""
    written = PureWindowsPath(reference)  # takes either slash
    shipped = SCENARIOS.shipped / written.name
    moved = written.parent.name == SCENARIOS.shipped.name and not os.path.isfile(reference)  # noqa: PTH113
    return str(shipped) if moved and os.path.isfile(shipped) else reference  # noqa: PTH113


def parts_folder() -> Path:
    """Where the user's parts, items and abilities are, any number to a file."""
    return data_folder() / "parts"
