"""Reading every file of a pack as the game will, and naming all of its mistakes at once."""

import os
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from dicemech.game.campaign import load_campaign
from dicemech.game.content.catalogue import shipped_catalogue
from dicemech.game.content.document import Mistakes
from dicemech.game.content.file_type import expecting, kind_of
from dicemech.game.content.installed import read_pack_pieces
from dicemech.game.content.library import Library
from dicemech.game.content.pack_archive import Contents, read_contents, write_files
from dicemech.game.content.pack_folders import MANIFEST
from dicemech.game.content.scenarios import load_scenario
from dicemech.game.content.search_path import CAMPAIGNS, MAPS, MECHS, RULESETS, SCENARIOS, SQUADS
from dicemech.game.content.squad_checks import problems
from dicemech.game.errors import InputError
from dicemech.game.names import match, quoted
from dicemech.game.narration import count, listed
from dicemech.game.storage import file_stem

from .manifest import Manifest, manifest_toml, read_manifest

_SEARCH_PATHS = (MECHS, SQUADS, RULESETS, MAPS, SCENARIOS, CAMPAIGNS)
_NOUNS = {"parts": "part", "items": "item", "abilities": "ability"}
_NOUNS |= {each.folder: each.noun for each in _SEARCH_PATHS}
_MOST_LEFT_OUT = 8
_MOST_RULESETS_TRIED = 8


@dataclass(frozen=True)
class Pack:
    name: str  # what commands call it
    manifest: Manifest
    holds: dict[str, list[str]]  # the names of its things, by the kinds that `list` takes
    warnings: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        return f"{self.manifest.name} {self.manifest.version}".strip()

    @property
    def summary(self) -> str:
        counts = (
            count(len(names), _NOUNS[kind], _plural(kind)) for kind, names in self.holds.items() if names
        )
        return listed(counts)


def _plural(kind: str) -> str:
    return "rulesets" if kind == RULESETS.folder else kind


def survey(root: Path, unnamed: str) -> tuple[Pack, list[str]]:
    """What a folder holds, and what is wrong with its parts. Its other files are not opened."""
    manifest, warnings = read_manifest(root, unnamed)
    own, broken = read_pack_pieces(shipped_catalogue(), root)
    holds = {heading: list(section.pieces) for heading, section in own.sections.items()}
    holds |= {each.folder: [file.stem for file in each.files_of(root)] for each in _SEARCH_PATHS}
    pack = Pack(file_stem(manifest.name), manifest, holds, [*warnings, *own.warnings])
    return pack, [entry.problem for entry in broken]


def check_pack(source: Path) -> Pack:
    """A zip, a folder, or the manifest in one. Raises InputError."""
    return checked(source)[0]


def checked(source: Path, unnamed: str = "") -> tuple[Pack, dict[str, bytes]]:
    """The pack and its files, which always have a manifest. Raises InputError."""
    if source.name.lower() == MANIFEST:
        source = source.parent
    contents = read_contents(source)
    try:
        with tempfile.TemporaryDirectory(prefix="dicemech-pack-", ignore_cleanup_errors=True) as folder:
            root = Path(folder).resolve()
            write_files({MANIFEST: b"", **contents.files}, root)
            pack = _check(root, contents, source, unnamed or source.resolve().name.removesuffix(".zip"))
    except OSError as error:
        raise InputError(f"{source}: cannot be unpacked to be checked: {error.strerror}") from None
    return pack, {MANIFEST: manifest_toml(pack.manifest), **contents.files}


def _check(root: Path, contents: Contents, source: Path, unnamed: str) -> Pack:
    def inside(message: str) -> str:
        return message.replace(f"{root}{os.sep}", "")

    mistakes = Mistakes(str(source))
    try:
        pack, found = survey(root, unnamed)
    except InputError as error:
        raise InputError(f"{source}: {inside(str(error))}") from None
    if not found and not any(pack.holds.values()):
        found.append("it has no parts, mechs, squads, rulesets, maps, scenarios or campaigns")
    reader = _Reader(root)
    others = reader.mistakes()
    if found and others:
        found.append("a file of parts defines nothing until it is mended, which may be the cause of the rest")
    found += others
    mistakes.add(*(inside(each).replace("\n", "\n  ") for each in found))
    mistakes.refuse_if_any()
    warnings = [each for each in (*pack.warnings, *reader.warnings) if str(root) in each]
    pack.warnings[:] = dict.fromkeys([*map(inside, warnings), *_shipped_names(pack), *_left_out(contents)])
    return pack


def _shipped_names(pack: Pack) -> list[str]:
    shipped = {heading: list(section.pieces) for heading, section in shipped_catalogue().sections.items()}
    shipped |= {each.folder: [file.stem for file in each.shipped_files()] for each in _SEARCH_PATHS}
    return [
        f"the game's own {_NOUNS[kind]} {quoted(name)} is kept, and the pack's goes by {pack.name}:{name}"
        for kind, names in pack.holds.items()
        for name in names
        if match(name, shipped[kind])
    ]


def _left_out(contents: Contents) -> list[str]:
    names = list(map(quoted, contents.left_out))
    if len(names) > _MOST_LEFT_OUT:
        names[_MOST_LEFT_OUT:] = [f"{len(names) - _MOST_LEFT_OUT} more"]
    return [f"left out, as no part of a pack: {listed(names)}"] if names else []


class _Reader:
    """A file is sound if it loads under the standard rules, or under a ruleset of its own pack."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self.warnings: list[str] = []

    def mistakes(self) -> list[str]:
        found, libraries = [], [Library.open(warn=self.warnings.append)]
        for path in RULESETS.files_of(self._root):
            try:
                libraries.append(Library.open(path, warn=self.warnings.append))
            except InputError as error:
                found.append(str(error))
        del libraries[1 + _MOST_RULESETS_TRIED :]
        loaders: dict[str, Callable[[Path, Library], object]] = {
            "mech": self._mech,
            "squad": self._squad,
            "scenario": self._scenario,
            "campaign": self._campaign,
        }
        for search_path in (MECHS, SQUADS, SCENARIOS, CAMPAIGNS):
            for path in search_path.files_of(self._root):
                mistake = _first_mistake(partial(loaders[search_path.noun], path), libraries)
                # A squad may name a mech that lies beside it, and so may the others.
                kind = _kind_or_none(path) if mistake else None
                if kind in loaders and not _first_mistake(partial(loaders[kind], path), libraries):
                    self.warnings.append(f"{path}: the menus offer this {kind} only if it is in {kind}s/")
                else:
                    found += mistake
        maps = MAPS.files_of(self._root)
        tilesets = {each for path in maps for each in _drawn_from(path)}  # which may be .json, as a map may
        for path in maps:
            found += [] if path in tilesets else _first_mistake(partial(self._map, path), libraries[:1])
        return found

    def _mech(self, path: Path, library: Library) -> None:
        mistakes = Mistakes(str(path))
        design = library.reader.mech_file(path, mistakes)
        mistakes.refuse_if_any()
        assert design is not None
        self._warn(path, library, mistakes.warnings, problems(design, library.ruleset))

    def _squad(self, path: Path, library: Library) -> None:
        """Its size and price are only warned of, since a scenario or a ruleset may allow more."""
        mistakes = Mistakes(str(path))
        with expecting("squad", path):
            squad, _ = library.reader.squad_file(path, mistakes)
            mistakes.refuse_if_any()
        self._warn(path, library, mistakes.warnings, problems(squad, library.ruleset))

    def _warn(self, path: Path, library: Library, warnings: Sequence[str], broken: Sequence[str]) -> None:
        self.warnings += warnings
        self.warnings += [f"{path}: under {library.ruleset.name} rules, {each}" for each in broken]

    def _scenario(self, path: Path, library: Library) -> None:
        self.warnings += load_scenario(library, path).warnings

    def _campaign(self, path: Path, library: Library) -> None:
        load_campaign(library, path)

    def _map(self, path: Path, library: Library) -> None:
        self.warnings += library.map(path).warnings


def _first_mistake(load: Callable[[Library], object], libraries: Sequence[Library]) -> list[str]:
    """None if it loads under any."""
    found = []
    for library in libraries:
        try:
            load(library)
            return []
        except InputError as error:
            found.append(str(error))
    return found[:1]


def _kind_or_none(path: Path) -> str | None:
    with suppress(InputError):
        return kind_of(path)
    return None


def _drawn_from(path: Path) -> list[Path]:
    from dicemech.game.content.tiled.document import files_of  # slow to import

    with suppress(InputError):
        return files_of(path)[1:]
    return []
