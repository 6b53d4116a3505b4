"""Finding a file by its name or path, among what ships and what is in the user's data folder."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import resources
from pathlib import Path, PureWindowsPath
from typing import Generic, TypeVar

from dicemech.game.errors import InputError
from dicemech.game.names import folded, key_of, match, unknown
from dicemech.game.storage import data_folder

from .document import read_toml

DATA = Path(__file__).parent / "data"
CLASSIC_DATA = DATA / "classic"

T = TypeVar("T")


@dataclass(frozen=True)
class Entry(Generic[T]):
    """One file in a listing: its value, or why it has none."""

    name: str  # the file's name without its ending
    reference: str  # what loads it: the name, or the path when another file has that name
    path: Path
    built_in: bool
    value: T | None
    problem: str = ""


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

    def is_built_in(self, path: Path) -> bool:
        return path.parent in (self.shipped, self.fallback)

    def find(self, reference: str | Path, beside: Path = Path()) -> Path:
        """A built-in name comes first, then one of the user's, then a path, which starts from `beside`."""
        text = str(reference)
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
        if text and os.path.isdir(beside / text):  # noqa: PTH112
            raise InputError(f"{beside / text}: this is a folder, not a {self.noun} file")
        if isinstance(reference, Path) or Path(text).suffix or "/" in text or "\\" in text:
            raise InputError(f"{beside / text}: there is no such {self.noun} file")
        raise InputError(unknown(self.noun, text, [key_of(file.stem) for file in files]))

    def entries(self, load: Callable[[Path], T]) -> list[Entry[T]]:
        """Built-in files first. A broken one is listed with its reason."""
        entries: list[Entry[T]] = []
        for path in self.files():
            taken = match(path.stem, [entry.name for entry in entries]) is not None
            reference = str(path) if taken else path.stem
            try:
                value, problem = load(path), ""
            except InputError as error:
                value, problem = None, str(error)
            entries.append(Entry(path.stem, reference, path, self.is_built_in(path), value, problem))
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
