"""Telling what a file is from what it holds, whatever it is called."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.errors import InputError
from dicemech.game.names import folded, match, nearest, unknown

from .catalogue import SECTIONS, section_of, shipped_catalogue
from .document import Table, read_toml
from .pack_folders import FOLDERS, MANIFEST, pack_roots
from .search_path import CAMPAIGNS, MECHS, RULESETS, SCENARIOS, STANDARD, Edition
from .squads import MAIN_SLOTS

Kind = Literal[
    "map", "squad", "mech", "rules", "parts", "save", "scenario", "campaign", "campaign save", "pack"
]

_SNIFFED_BYTES = 4096
_SAVE_MARK = b'"dicemech save"'
_CAMPAIGN_MARK = b'"dicemech campaign"'
_ZIP_MARK = b"PK\x03\x04"
_NOUNS = {"rules": "ruleset", "campaign save": "campaign's save"}
# The keys that give a TOML file away.
_TELLING_KEYS: dict[str, Kind] = {
    **dict.fromkeys(("stages", "market", "pay"), "campaign"),
    **dict.fromkeys(("sides", "briefing", "map"), "scenario"),
    "mechs": "squad",
    **dict.fromkeys((*MAIN_SLOTS, "extras", "pilot"), "mech"),
    **{key: "rules" for key in Ruleset.__struct_fields__ if key not in ("name", *SECTIONS)},
}


def find_any(reference: str, edition: Edition = STANDARD) -> Path:
    """A file, or the map, squad, ruleset, mech, scenario, campaign or pack of this name."""
    if os.path.isfile(reference):  # noqa: PTH113 (pathlib's raises on a name that is too long)
        return Path(reference)
    search_paths = (edition.maps, edition.squads, RULESETS, edition.mechs, SCENARIOS, CAMPAIGNS)
    names = {
        file.stem: file for search_path in reversed(search_paths) for file in reversed(search_path.files())
    }
    if name := match(reference, names):
        return names[name]
    for search_path in search_paths:
        for full_name, file in search_path.packed_files().items():
            names.setdefault(full_name, file)
            names.setdefault(file.stem, file)
    if _is_pack(Path(reference)):
        return Path(reference)
    names = {root.name: root for root in pack_roots()} | names
    if name := match(reference, names):
        return names[name]
    if os.path.isdir(reference):  # noqa: PTH112
        raise InputError(f"{reference}: this is a folder, not a file")
    if not Path(reference).suffix and nearest(reference, names):
        raise InputError(unknown("file or name", reference, names))
    raise InputError(f"{reference}: there is no such file")


@contextmanager
def expecting(kind: Kind, path: Path) -> Iterator[None]:
    """When a file fails to load because it is plainly something else, say that and not its symptoms."""
    try:
        yield
    except InputError:
        found = _plain_kind(path)
        if found is None or found == kind:
            raise
        given, wanted = (_NOUNS.get(each, each) for each in (found, kind))
        advice = "; `dicemech pack add` adds it, and its files then go by their names" * (found == "pack")
        raise InputError(
            f"{path}: this looks like a {given}, and a {wanted} is needed here{advice}"
        ) from None


def _is_pack(path: Path) -> bool:
    """A zip, a folder that is laid out as a pack, or the manifest in one."""
    if os.path.isdir(path):  # noqa: PTH112
        return any(each.lower() in (MANIFEST, *FOLDERS) for each in _names_in(path))
    if path.name.lower() == MANIFEST and any(each.lower() in FOLDERS for each in _names_in(path.parent)):
        return not _told_kind(read_toml(path))
    return os.path.isfile(path) and (path.suffix.lower() == ".zip" or _start_of(path).startswith(_ZIP_MARK))  # noqa: PTH113


def _names_in(folder: Path) -> list[str]:
    try:
        return [path.name for path in folder.iterdir()]
    except OSError:
        return []


def kind_of(path: Path) -> Kind:
    if path.is_dir() or _is_pack(path):
        return "pack"
    ending = path.suffix.lower()
    if ending in (".tmx", ".tmj"):
        return "map"
    start = _start_of(path)
    if ending != ".toml" and start.startswith(b"<"):
        return "map"
    if ending == ".json" or (ending != ".toml" and start.startswith(b"{")):
        if _CAMPAIGN_MARK in start and _SAVE_MARK not in start:
            return "campaign save"
        is_tiled = any(key in start for key in (b'"layers"', b'"tilesets"', b'"tilewidth"', b'"orientation"'))
        return "map" if is_tiled and _SAVE_MARK not in start else "save"
    return _toml_kind(path)


def _plain_kind(path: Path) -> Kind | None:
    """Unlike `kind_of`, it makes no guesses about a broken file."""
    if not os.path.isfile(path):  # noqa: PTH113
        return None
    if path.suffix.lower() in (".tmx", ".tmj"):
        return "map"
    try:
        if _is_pack(path):
            return "pack"
        start = _start_of(path)
        if _CAMPAIGN_MARK in start and _SAVE_MARK not in start:
            return "campaign save"
        return "save" if _SAVE_MARK in start else _told_kind(read_toml(path))
    except InputError:
        return None


def _start_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_SNIFFED_BYTES).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None


def _told_kind(table: Table) -> Kind | None:
    typed = {folded(key) for key in table}
    return next((kind for key, kind in _TELLING_KEYS.items() if folded(key) in typed), None)


def _toml_kind(path: Path) -> Kind:
    table = read_toml(path)
    if kind := _told_kind(table):
        return kind
    typed = {folded(key): value for key, value in table.items()}
    if parent := typed.get("extends"):
        return "mech" if match(str(parent), [file.stem for file in MECHS.files()]) else "rules"
    for key in sorted(typed.keys() - {"name", "flavour", *SECTIONS})[:20]:
        if meant := nearest(key, _TELLING_KEYS):
            return _TELLING_KEYS[meant]
    if typed and typed.keys() <= set(SECTIONS) and all(isinstance(each, dict) for each in typed.values()):
        return "rules" if _changes_shipped_pieces(table) else "parts"
    if any(key in SECTIONS or section_of(key, value) for key, value in typed.items()):
        return "rules"
    raise InputError(
        f"{path}: this is not a squad, a mech or a ruleset: it has no mechs, parts or rules in it; "
        "`dicemech new squad PATH` writes one to start from"
    )


def _changes_shipped_pieces(table: Table) -> bool:
    """Which only a ruleset may do."""
    for heading, section in shipped_catalogue().sections.items():
        definitions = table.get(match(heading, table) or heading)
        if isinstance(definitions, dict) and any(section.key(name) for name in definitions):
            return True
    return False
