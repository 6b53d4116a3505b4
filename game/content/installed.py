"""The parts, items and abilities that ship, with those in the user's data folder added."""

from dataclasses import dataclass
from pathlib import Path

from dicemech.game.errors import InputError
from dicemech.game.names import quoted

from .catalogue import Catalogue, shipped_catalogue
from .document import Mistakes, read_toml
from .search_path import Edition, Entry, files_in, parts_folder


@dataclass(frozen=True)
class Installed:
    """The pieces as they are before a ruleset or `--set` changes them."""

    edition: Edition
    shipped: Catalogue
    catalogue: Catalogue  # with the user's
    files: list[Entry[Catalogue]]  # the user's as they were loaded, then the broken ones

    @classmethod
    def read(cls, edition: Edition) -> "Installed":
        shipped = catalogue = shipped_catalogue(edition.pieces)
        loaded: list[Entry[Catalogue]] = []
        waiting = files_in(parts_folder())
        # A file may extend a piece from a file that sorts after it, so go round until no more load.
        while True:
            broken: list[Entry[Catalogue]] = []
            for path in waiting:
                try:
                    catalogue = _with_parts_file(catalogue, path)
                    loaded.append(Entry(path.stem, str(path), path, False, catalogue))
                except InputError as error:
                    broken.append(Entry(path.stem, str(path), path, False, None, str(error)))
            if len(broken) in (0, len(waiting)):
                return cls(edition, shipped, catalogue, [*loaded, *broken])
            waiting = [entry.path for entry in broken]

    def added_by(self, path: Path) -> Catalogue:
        """Only what a file of parts, items and abilities adds to those that ship or come before it."""
        before = self.shipped
        for entry in self.files:
            if entry.path.resolve() == path.resolve():
                break
            before = entry.value or before
        added = _with_parts_file(before, path)
        for heading, section in added.sections.items():
            for key in before.sections[heading].pieces:
                del section.pieces[key]
        return added


def _with_parts_file(catalogue: Catalogue, path: Path) -> Catalogue:
    mistakes = Mistakes(str(path))
    extended = catalogue.with_file(read_toml(path), mistakes)
    # A stray file must not quietly change what every battle is played with.
    for heading, section in catalogue.sections.items():
        for key, piece in section.pieces.items():
            if extended.sections[heading].pieces[key] != piece:
                mistakes.add(
                    f"the {section.noun} {quoted(key)} exists; rename this, or change it in a ruleset"
                )
    mistakes.refuse_if_any()
    return extended
