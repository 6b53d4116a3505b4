"""The parts, items and abilities that mechs are built from."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import structs

from dicemech.game.battle.squad import Ability, Item, Part
from dicemech.game.limits import MAX_DEFINITIONS
from dicemech.game.names import did_you_mean, folded, key_of, match, title_of, unknown
from dicemech.rules import Chain

from .document import Mistakes, Table, known_keys, read_toml
from .fields import described, read_fields, take_text
from .search_path import DATA
from .squad_checks import idle_fields, part_defects, perk_defects

SECTIONS = ("parts", "items", "abilities")
_SINGULARS = dict(zip(("part", "item", "ability"), SECTIONS, strict=True))

Piece = TypeVar("Piece", Part, Item, Ability)


@dataclass
class Section(Generic[Piece]):
    """Pieces of one kind, by key."""

    kind: type[Piece]
    pieces: dict[str, Piece] = field(default_factory=dict)
    faulty: frozenset[Piece] = frozenset()  # already reported, so not again for what extends them

    def copy(self) -> "Section[Piece]":
        return Section(self.kind, dict(self.pieces), self.faulty)

    @property
    def noun(self) -> str:
        return self.kind.__name__.lower()

    def key(self, name: str) -> str | None:
        """The key of the piece that has this key or this name."""
        if key_of(name) in self.pieces:
            return key_of(name)
        by_name = (key for key, piece in self.pieces.items() if folded(piece.name) == folded(name))
        return match(name, self.pieces) or next(by_name, None)

    def find(self, name: str, mistakes: Mistakes) -> Piece | None:
        key = self.key(name)
        if key is None:
            mistakes.add(unknown(self.noun, name, self.pieces))
            return None
        return self.pieces[key]

    def read(self, value: object, mistakes: Mistakes) -> Piece:
        """A piece where a mech uses it: a name, or a table that changes one or spells one out."""
        if isinstance(value, str):
            return self.find(value, mistakes) or self._stand_in(value)
        if isinstance(value, dict):
            return self._build(value, None, None, mistakes)
        mistakes.add(f"needs a name in quotes, not {described(value)}")
        return self._stand_in(described(value))

    def define(self, name: str, table: Table, mistakes: Mistakes) -> None:
        """Adds a piece, or changes the one that already has this name."""
        key = self.key(name) or key_of(name)
        self.pieces[key] = self._build(table, name, self.pieces.get(key), mistakes)

    def _build(self, table: Table, key: str | None, base: Piece | None, mistakes: Mistakes) -> Piece:
        table = dict(table)
        before = len(mistakes.found)
        name = base.name if base else title_of(key or "")
        parent = take_text(table, "extends", mistakes)
        if parent is not None:
            base = self.find(parent, mistakes) or self._stand_in(parent)
        fields = read_fields(table, self.kind, mistakes, also=["extends"])
        if base is None:
            base = self._stand_in(self.noun)
            self._require_fields(table, key, mistakes)
            if "kind" not in fields:
                fields.pop("chain", None)  # so that it stays a stand-in, which fits any slot
        piece = structs.replace(base, **{"name": name or base.name, **fields})
        if isinstance(piece, Part):
            # A part that has changed its kind leaves the old kind's figures behind.
            inherited = {name: unset for name, unset in idle_fields(piece).items() if name not in fields}
            piece = structs.replace(piece, **inherited)
        if len(mistakes.found) == before and base not in self.faulty:
            mistakes.add(*(part_defects(piece) if isinstance(piece, Part) else perk_defects(piece)))
        if key and (len(mistakes.found) > before or base in self.faulty):
            self.faulty |= {piece}
        return piece

    def _require_fields(self, table: Table, key: str | None, mistakes: Mistakes) -> None:
        needed = [each.name for each in structs.fields(self.kind) if each.required]
        missing = [name for name in needed if not match(name, table) and not (key and name == "name")]
        if missing:
            cause = f'a new {self.noun} needs {" and ".join(missing)}, or extends = "another {self.noun}"'
            mistakes.add(cause + did_you_mean(key or "", self.pieces))

    def _stand_in(self, name: str) -> Piece:
        """Takes the place of a piece that could not be read, so that the rest can be checked."""
        blank: dict[str, Any] = {"kind": "sensor", "chain": Chain()} if self.kind is Part else {"fits": ()}
        return self.kind(name=name, **blank)


@dataclass(frozen=True)
class Catalogue:
    parts: Section[Part]
    items: Section[Item]
    abilities: Section[Ability]

    @property
    def sections(self) -> dict[str, Section[Any]]:
        return {"parts": self.parts, "items": self.items, "abilities": self.abilities}

    def copy(self) -> "Catalogue":
        return Catalogue(self.parts.copy(), self.items.copy(), self.abilities.copy())

    def with_definitions(self, table: Table, mistakes: Mistakes) -> "Catalogue":
        """A copy with the table's `[parts.x]`, `[items.x]` and `[abilities.x]`, which it takes out."""
        extended = self.copy()
        for key, definitions in list(table.items()):
            heading = section_of(key, definitions)
            if heading is None:
                continue
            del table[key]
            section = extended.sections[heading]
            if not isinstance(definitions, dict):
                mistakes.at(heading).add(f"give each its own heading, such as [{heading}.my_{section.noun}]")
            elif len(definitions) > MAX_DEFINITIONS:
                mistakes.at(heading).add(f"more than the limit of {MAX_DEFINITIONS} in one file")
            else:
                _define_all(section, definitions, heading, mistakes)
        return extended

    def with_file(self, table: Table, mistakes: Mistakes) -> "Catalogue":
        """The same for a file that may hold nothing else."""
        extended = self.with_definitions(table, mistakes)
        for heading in known_keys(table, SECTIONS, mistakes):
            mistakes.at(heading).add(f"give each its own heading, such as [{heading}.NAME]")
        return extended


def section_of(key: str, value: object) -> str | None:
    """`items = false` is a switch and `items = []` a mech's, but `[items.scope]` defines an item.

    TOML cannot hold both, so the heading may also be `[item.scope]`.
    """
    heading = match(key, SECTIONS) or _SINGULARS.get(folded(key))
    return heading if heading == "parts" or isinstance(value, dict) else None


def _define_all(section: Section[Any], definitions: Table, heading: str, mistakes: Mistakes) -> None:
    for name, table in definitions.items():
        place = mistakes.at(f"{heading}.{name}")
        if isinstance(table, dict):
            section.define(name, table, place)
        else:
            place.add(f"needs a table of its figures, not {described(table)}")


@cache
def shipped_catalogue(folder: Path = DATA) -> Catalogue:
    catalogue = Catalogue(Section(Part), Section(Item), Section(Ability))
    for heading in SECTIONS:
        path = folder / f"{heading}.toml"
        mistakes = Mistakes(str(path))
        catalogue = catalogue.with_file(read_toml(path), mistakes)
        mistakes.refuse_if_any()
    return catalogue
