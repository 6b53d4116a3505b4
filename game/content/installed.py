"""The parts, items and abilities that ship, with those of the user's data folder and of packs added."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_PACK_PART_FILES, MAX_PACK_PIECES
from dicemech.game.names import quoted

from .catalogue import Catalogue, shipped_catalogue
from .document import Mistakes, Table, read_toml
from .pack_folders import readable_roots, root_of
from .search_path import Edition, Entry, files_in, parts_folder

_Files = list[Entry[Catalogue]]


@dataclass(frozen=True)
class Installed:
    """The pieces as they are before a ruleset or `--set` changes them."""

    edition: Edition
    shipped: Catalogue
    catalogue: Catalogue  # with the user's, and those of packs
    files: _Files  # the user's as they were loaded, then the broken ones, with those of packs

    @classmethod
    def read(cls, edition: Edition) -> "Installed":
        shipped = shipped_catalogue(edition.pieces)
        catalogue, loaded, broken = _load(shipped, files_in(parts_folder()), _with_parts_file)
        broken_in_packs = []
        for root in readable_roots():
            own, failed = read_pack_pieces(shipped, root)
            catalogue = _with_pack(catalogue, root, own)
            broken_in_packs += failed
        # One of the user's may extend a pack's.
        catalogue, late, broken = _load(catalogue, [each.path for each in broken], _with_parts_file)
        catalogue = catalogue.copy()
        for heading, section in catalogue.sections.items():
            ours = shipped.sections[heading].pieces
            section.personal = frozenset(section.pieces.keys() - ours.keys() - section.packed)
        return cls(edition, shipped, catalogue, [*loaded, *late, *broken, *broken_in_packs])

    def added_by(self, path: Path) -> Catalogue:
        """Only what a file of parts, items and abilities adds to those that ship or come before it."""
        before, root = self.shipped, root_of(path.parent)
        files = _load(before, files_in(root / "parts"), _with_pack_file)[1] if root else self.files
        for entry in files:
            if entry.path.resolve() == path.resolve():
                break
            before = entry.value or before
        added = _with_pack_file(before, path) if root else _with_parts_file(before, path)
        for heading, section in added.sections.items():
            for key, piece in before.sections[heading].pieces.items():
                if section.pieces[key] == piece:
                    del section.pieces[key]
        return added


def read_pack_pieces(shipped: Catalogue, root: Path) -> tuple[Catalogue, _Files]:
    """Only the pack's own, by their own keys, and its files that are broken."""
    paths = files_in(root / "parts")
    own, _, broken = _load(shipped, paths[:MAX_PACK_PART_FILES], _with_pack_file)
    for path in paths[MAX_PACK_PART_FILES:][:1]:
        broken.append(_broken(path, f"{path}: a pack has at most {MAX_PACK_PART_FILES} files of parts"))
    own = own.copy()
    for heading, section in own.sections.items():
        ours = shipped.sections[heading].pieces
        section.pieces = {key: piece for key, piece in section.pieces.items() if piece != ours.get(key)}
    return own, [replace(entry, pack=root.name) for entry in broken]


def seen_by(path: Path, catalogue: Catalogue) -> Catalogue:
    """What names mean in a file. One in a pack sees that pack's pieces and what ships, and no others."""
    root = root_of(path.parent)
    if root is None or root == catalogue.inside:
        return catalogue
    whole = _including(root, catalogue)
    parts, items, abilities = (section.seen_from(root.name) for section in whole.sections.values())
    return replace(whole, parts=parts, items=items, abilities=abilities, packs=(), inside=root)


def changed_by(path: Path, catalogue: Catalogue, table: Table, mistakes: Mistakes) -> Catalogue:
    """The whole catalogue after a file's definitions, which are read as that file sees it."""
    root = root_of(path.parent)
    if root is None:
        return catalogue.with_definitions(table, mistakes)
    whole = _including(root, catalogue).copy()
    changed = seen_by(path, whole).with_definitions(table, mistakes)
    for heading, section in whole.sections.items():
        keys, pieces = section.own_keys(root.name), changed.sections[heading].pieces
        section.pieces.update({keys.get(key, key): piece for key, piece in pieces.items()})
        section.personal -= pieces.keys() - keys.keys()
    return replace(whole, warnings=changed.warnings)


def _including(root: Path, catalogue: Catalogue) -> Catalogue:
    """A pack that is still being made is not installed."""
    if root in catalogue.packs:
        return catalogue
    own, broken = read_pack_pieces(shipped_catalogue(catalogue.edition), root)
    return replace(
        _with_pack(catalogue, root, own), warnings=(*catalogue.warnings, *(each.problem for each in broken))
    )


def _with_pack(catalogue: Catalogue, root: Path, own: Catalogue) -> Catalogue:
    others = tuple(each for each in catalogue.packs if each.name != root.name)
    catalogue = replace(catalogue.copy(), packs=(*others, Path(os.path.abspath(root))))  # noqa: PTH100
    for heading, section in catalogue.sections.items():
        # A pack that is being made takes the place of its installed copy.
        for key in section.own_keys(root.name).values():
            del section.pieces[key]
        added = {f"{root.name}:{key}": piece for key, piece in own.sections[heading].pieces.items()}
        section.pieces.update(added)
        section.packed = section.packed.union(added)
    return catalogue


def _load(
    catalogue: Catalogue, waiting: Sequence[Path], add: Callable[[Catalogue, Path], Catalogue]
) -> tuple[Catalogue, _Files, _Files]:
    """With every file that loads. Those files follow in their order, and then the broken ones."""
    loaded: _Files = []
    # A file may extend a piece from a file that sorts after it, so go round until no more load.
    while True:
        broken: _Files = []
        for path in waiting:
            try:
                catalogue = add(catalogue, path)
                loaded.append(Entry(path.stem, str(path), path, False, catalogue))
            except InputError as error:
                broken.append(_broken(path, str(error)))
        if len(broken) in (0, len(waiting)):
            return catalogue, loaded, broken
        waiting = [entry.path for entry in broken]


def _broken(path: Path, problem: str) -> Entry[Catalogue]:
    return Entry(path.stem, str(path), path, False, None, problem)


def _with_parts_file(catalogue: Catalogue, path: Path, may_hide: Catalogue | None = None) -> Catalogue:
    mistakes = Mistakes(str(path))
    extended = catalogue.with_file(read_toml(path), mistakes)
    # A stray file must not quietly change what every battle is played with.
    for heading, section in catalogue.sections.items():
        free = may_hide.sections[heading].pieces if may_hide else {}
        for key, piece in section.pieces.items():
            if extended.sections[heading].pieces[key] != piece and free.get(key) != piece:
                mistakes.add(
                    f"the {section.noun} {quoted(key)} exists; rename this, or change it in a ruleset"
                )
    mistakes.refuse_if_any()
    return extended


def _with_pack_file(catalogue: Catalogue, path: Path) -> Catalogue:
    """A pack may use a shipped name, for itself alone, so that it still loads if we later ship one of its."""
    shipped = shipped_catalogue(catalogue.edition)
    extended = _with_parts_file(catalogue, path, may_hide=shipped)
    if _size(extended) - _size(shipped) > MAX_PACK_PIECES:
        raise InputError(f"{path}: a pack has at most {MAX_PACK_PIECES} parts, items and abilities")
    return extended


def _size(catalogue: Catalogue) -> int:
    return sum(len(section.pieces) for section in catalogue.sections.values())
